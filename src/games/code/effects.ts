import {
  B2,
  BLACK,
  dim,
  nine,
  PALETTES,
  WHITE,
  type Cell,
  type Change,
  type Frame,
  type Look,
  type Nine,
  type RoundView,
  type Tune,
} from 'ninelight/game';
import { answerTo, GUESSES, outcome, type Answer, type CodePosition } from './rules.ts';

/** An answer is counted out, a light and a note at a time. */
const COUNT_MS = 240;
const GLOW = 0.2;

/** The answer to the latest guess, until the next one is begun. */
export function answerShown({ code, guesses, entered }: CodePosition): Answer | undefined {
  const guess = guesses.at(-1);
  return guess && entered.length === 0 ? answerTo(guess, code) : undefined;
}

function numbered(keys: readonly Cell[]): Nine<Look> {
  return nine((cell) =>
    keys.includes(cell) ? { look: 'lit', label: String(keys.indexOf(cell) + 1) } : 'dark',
  );
}

/** An answer fills the cells from A1 on, so it says how many keys, and never which. */
export function look(position: CodePosition, palette = PALETTES.standard): Nine<Look> {
  const end = outcome(position);
  if (end && (position.dealt || end.result === 'won')) return numbered(position.code);
  const answer = answerShown(position);
  if (!answer) return numbered(position.entered);
  const found = answer.right + answer.misplaced;
  return nine((cell): Look => {
    if (cell < answer.right)
      return { look: palette.good, name: 'code.right', shape: 'disc', symbol: '*' };
    if (cell < found) return { look: 'half', name: 'code.misplaced', shape: 'ring', symbol: 'o' };
    if (found > 0 || cell !== B2) return 'dark';
    return { look: palette.bad, name: 'code.none', shape: 'cross', symbol: 'x' };
  });
}

export function lights(still: Frame, view: RoundView<CodePosition>): Frame | undefined {
  const { position, change, end, effects, moment, palette } = view;
  if (end || effects === 'off') return undefined;
  const { code, guesses, entered } = position;
  if (answerShown(position)) {
    if (effects !== 'full' || !change || change.from.guesses.length === guesses.length)
      return still;
    const isCounted = (cell: Cell): boolean =>
      moment.reached(change.atMs + COUNT_MS * (cell < code.length ? cell + 1 : 1));
    if (isCounted(0)) return nine((cell) => (isCounted(cell) ? still[cell] : BLACK));
    return nine((cell) => (guesses.at(-1)?.includes(cell) ? dim(WHITE, 0.6) : BLACK));
  }
  // With no screen to list the guesses, the keys that an answer of "none" ruled out stay dark.
  const ruledOut = guesses.filter((guess) => !guess.some((key) => code.includes(key))).flat();
  const glow = dim(guesses.length === GUESSES - 1 ? palette.bad : WHITE, GLOW);
  return nine((cell) => (entered.includes(cell) || ruledOut.includes(cell) ? still[cell] : glow));
}

/** A high note for each key in the right place, a low one for each misplaced, and a buzz for none. */
export function sound({ from, to }: Change<CodePosition>): Tune | undefined {
  if (to.entered.length < from.entered.length && to.guesses.length === from.guesses.length)
    return [{ hz: 330, ms: 60 }];
  const answer = answerShown(to);
  if (!answer || outcome(to)) return undefined;
  const { right, misplaced } = answer;
  const pitches = Array.from({ length: right + misplaced }, (_, n) => (n < right ? 1568 : 523));
  const pause = { hz: 0, ms: COUNT_MS / 2 };
  const counted = pitches.flatMap((hz) => [pause, { hz, ms: COUNT_MS / 2 }]);
  return [
    { hz: 880, ms: COUNT_MS / 2 },
    ...(counted.length > 0 ? counted : [pause, { hz: 165, ms: 300 }]),
  ];
}
