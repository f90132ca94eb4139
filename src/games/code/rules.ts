import {
  accept,
  CELL_NAMES,
  cellsExcept,
  EVERY_KEY,
  formatKeys,
  keyMoves,
  parseKeys,
  reject,
  withCleanText,
  type Cell,
  type Move,
  type Outcome,
  type Parsed,
  type Rules,
} from 'ninelight/game';

export const GUESSES = 8;
const POINTS_PER_KEY = 25;
const ADVICE = 'Write three or four different keys, as in "A1 C3 B2".';

type Keys = readonly Cell[];

/** How many keys of a guess are in the right place, and how many in a wrong one. */
export type Answer = Readonly<Record<'right' | 'misplaced', number>>;

export interface CodePosition {
  readonly code: Keys;
  /** A code that someone chose may be played again, so only a dealt one is shown after a loss. */
  readonly dealt: boolean;
  readonly guesses: readonly Keys[];
  /** The guess so far. */
  readonly entered: Keys;
}

export function startOf(code: Keys, dealt: boolean): CodePosition {
  return { code, dealt, guesses: [], entered: [] };
}

export function answerTo(guess: Keys, code: Keys): Answer {
  const right = guess.filter((key, place) => key === code[place]).length;
  return { right, misplaced: guess.filter((key) => code.includes(key)).length - right };
}

export function outcome({ code, guesses }: CodePosition): Outcome | undefined {
  if (answerTo(guesses.at(-1) ?? [], code).right === code.length) return { result: 'won' };
  return guesses.length < GUESSES ? undefined : { result: 'lost' };
}

/** No key comes twice in a code, so a second press takes a key back. */
function play(position: CodePosition, move: Move): CodePosition | undefined {
  if (move.length !== 1 || outcome(position)) return undefined;
  const { code, guesses, entered } = position;
  const [key] = move;
  if (entered.includes(key)) return { ...position, entered: entered.filter((one) => one !== key) };
  const guess = [...entered, key];
  if (guess.length < code.length) return { ...position, entered: guess };
  return { ...position, guesses: [...guesses, guess], entered: [] };
}

/** Uses only the answers, as a player must: any guess that fits them all is a good one. */
function best(position: CodePosition): readonly Move[] {
  if (outcome(position)) return [];
  const { code, guesses, entered } = position;
  const answers = guesses.map((guess) => ({ guess, ...answerTo(guess, code) }));
  const canFit = (start: Keys): boolean =>
    answers.every(({ guess, right, misplaced }) => {
      const soFar = answerTo(start, guess);
      const missing = right + misplaced - soFar.right - soFar.misplaced;
      return (
        soFar.right <= right &&
        soFar.misplaced <= misplaced &&
        missing <= code.length - start.length
      );
    }) &&
    (start.length === code.length || cellsExcept(start).some((key) => canFit([...start, key])));
  const keys = cellsExcept(entered).filter((key) => canFit([...entered, key]));
  return keyMoves(keys.length > 0 ? keys : entered.slice(-1));
}

function parse(text: string): Parsed<CodePosition> {
  const [, written = '', dealt, after = ''] =
    /^(.*?)(\bdealt\s*)?(?:\bafter\b(.*))?$/is.exec(text) ?? [];
  const [code, presses] = [parseKeys(written, ADVICE), parseKeys(after, ADVICE)];
  if (!code.ok) return code;
  if (!presses.ok) return presses;
  const { length } = code.value;
  if (length < 3 || length > 4) return reject(`A code has 3 or 4 keys, not ${length}. ${ADVICE}`);
  const twice = code.value.find((key, place) => code.value.indexOf(key) < place);
  if (twice !== undefined) return reject(`${CELL_NAMES[twice]} comes twice. ${ADVICE}`);
  const position = presses.value.reduce<CodePosition | undefined>(
    (from, key) => from && play(from, [key]),
    startOf(code.value, dealt !== undefined),
  );
  return position ? accept(position) : reject('The guesses go on after the end of the game.');
}

function format({ code, dealt, guesses, entered }: CodePosition): string {
  const presses = [...guesses, entered].map(formatKeys).filter(Boolean).join(', ');
  return [formatKeys(code), dealt && 'dealt', presses && `after ${presses}`]
    .filter(Boolean)
    .join(' ');
}

export const codeRules = {
  parse: withCleanText(parse),
  format,
  moves: (position) => (outcome(position) ? [] : EVERY_KEY),
  play,
  outcome,
  best,
  score(position) {
    const { code, guesses } = position;
    const won = outcome(position)?.result === 'won';
    return won ? POINTS_PER_KEY * code.length * (GUESSES + 1 - guesses.length) : 0;
  },
} satisfies Rules<CodePosition>;
