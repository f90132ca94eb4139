import {
  A1,
  C3,
  CELLS,
  cellsExcept,
  formatKeys,
  pressSolution,
  shuffled,
  type Game,
  type RoundView,
  type Stage,
} from 'ninelight/game';
import { answerShown, lights, look, sound } from './effects.ts';
import { answerTo, codeRules, GUESSES, startOf, type CodePosition } from './rules.ts';

/** With fewer keys there is little to find out. */
const FEWEST_KEYS = 6;

function stage(length: number): Stage<CodePosition> {
  return {
    suits: ({ deadKeys }) => CELLS.length - deadKeys.length >= FEWEST_KEYS,
    deal: (random, deadKeys = []) => ({
      position: startOf(shuffled(cellsExcept(deadKeys), random).slice(0, length), true),
    }),
  };
}

function prompt({ position, say }: RoundView<CodePosition>): string {
  const { code, guesses, entered } = position;
  const answer = answerShown(position);
  const left = code.length - entered.length;
  const next = say('code.enter', { guess: guesses.length + 1, of: GUESSES, left });
  return answer ? `${say('code.answer', answer)}\n${next}` : next;
}

function announce(view: RoundView<CodePosition>): string {
  const { position, end } = view;
  return end ? '' : formatKeys(position.entered) || prompt(view).replace('\n', ' ');
}

function ending({ position, end, say }: RoundView<CodePosition>): string | undefined {
  const { code, dealt, guesses } = position;
  const score = codeRules.score(position);
  if (end?.result === 'won') return say('code.won', { guess: guesses.length, score });
  if (guesses.length < GUESSES) return undefined;
  return dealt ? say('code.shown', { keys: formatKeys(code) }) : say('code.lost');
}

export const code: Game<CodePosition> = {
  id: 'code',
  secret: true,
  undo: false,
  rules: codeRules,
  look,
  modes: [{ id: 'classic', campaign: true, stages: [stage(3), stage(4)] }],
  panel: ({ position, say }) =>
    position.guesses.map((guess) =>
      say('code.row', { keys: formatKeys(guess), ...answerTo(guess, position.code) }),
    ),
  panelRows: GUESSES,
  words: { prompt, announce, ending },
  lights,
  sound,
  tunes: {
    start: [
      { hz: 440, ms: 110 },
      { hz: 523, ms: 110 },
      { hz: 622, ms: 220 },
    ],
  },
  solve: (position) => pressSolution(position.code),
  examples: [
    { position: 'B1 C3 A3 after B1 C2', move: [C3], text: 'code.example.answer' },
    { position: 'B1 C3 A3 after C1 C2', move: [A1], text: 'code.example.none' },
  ],
  texts: {
    'game.code': 'Code Breaker',
    'game.code.rule1': 'Find the hidden keys and their order in eight guesses. No key comes twice.',
    'game.code.rule2': 'The lights tell how many were right or misplaced, but not which.',
    'code.example.answer': 'One key is right, and one is misplaced',
    'code.example.none': 'None of these is in the code',
    'code.enter': 'Guess {guess} of {of}: press {left, plural, one {# key} other {# keys}}.',
    'code.answer': '{right} right, {misplaced} misplaced.',
    'code.row': '{keys}: {right} right, {misplaced} misplaced',
    'code.right': 'one key right',
    'code.misplaced': 'one key misplaced',
    'code.none': 'no key found',
    'code.won': 'Cracked with guess {guess}! You scored {score}.',
    'code.lost': 'No guesses left.',
    'code.shown': 'No guesses left. It was {keys}.',
  },
  translations: () => import('./languages.ts'),
};
