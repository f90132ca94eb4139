import {
  B2,
  CELL_NAMES,
  CELLS,
  cellsExcept,
  formatKeys,
  pick,
  pressSolution,
  type Cell,
  type Game,
  type Stage,
  type Words,
} from 'ninelight/game';
import { lights, look, sound } from './effects.ts';
import {
  goalOf,
  LONGEST,
  nextKey,
  phaseOf,
  scoreOf,
  startOf,
  type EchoPosition,
} from './position.ts';
import { echoRules } from './rules.ts';

/** No cell comes again within two steps, so that quick fingers cannot make it flash. */
export const NO_REPEAT_STEPS = 2;

const stage: Stage<EchoPosition> = {
  suits: ({ deadKeys }) => CELLS.length - deadKeys.length > NO_REPEAT_STEPS + 1,
  // A seed must deal the same sequence in every release.
  deal(random, deadKeys = []) {
    const sequence: Cell[] = [];
    while (sequence.length < LONGEST) {
      sequence.push(pick(cellsExcept([...deadKeys, ...sequence.slice(-NO_REPEAT_STEPS)]), random));
    }
    return { position: startOf(sequence) };
  },
};

function keysLeft({ sequence, repeated, length }: EchoPosition): Cell[] {
  return sequence.slice(repeated, length);
}

const words: Words<EchoPosition> = {
  prompt({ position, say }) {
    const { length, repeated } = position;
    if (phaseOf(position) === 'repeat') return say('echo.repeat', { done: repeated, length });
    const praised = phaseOf(position) === 'wait' && length > 1;
    if (!praised) return say('echo.watch');
    return say(scoreOf(position) === goalOf(position) ? 'echo.goal' : 'echo.right');
  },
  // The whole sequence is spoken at the start, since a screen reader cannot keep pace.
  announce({ change, say }) {
    if (!change || phaseOf(change.from) === phaseOf(change.to)) return '';
    if (phaseOf(change.to) === 'watch')
      return formatKeys(keysLeft(change.to)).replaceAll(' ', ', ');
    return phaseOf(change.to) === 'repeat' ? say('echo.your_turn') : '';
  },
  ending({ position, end, say }) {
    const [score, goal, key] = [scoreOf(position), goalOf(position), nextKey(position)];
    if (!position.failure || key === undefined) {
      return phaseOf(position) === 'over' ? say('echo.complete', { score }) : undefined;
    }
    const result = say(end?.result === 'won' ? 'echo.won' : 'echo.lost', { score, goal });
    return `${say(`echo.${position.failure}`, { cell: CELL_NAMES[key] })} ${result}`;
  },
};

export const echo: Game<EchoPosition> = {
  id: 'echo',
  rules: echoRules,
  look,
  modes: [{ id: 'classic', ranking: 'score', stages: [stage] }],
  pieces: { lit: { shape: 'ring' } },
  words,
  lights,
  sound,
  tunes: {
    start: [
      { hz: 784, ms: 60 },
      { hz: 0, ms: 60 },
      { hz: 784, ms: 60 },
    ],
  },
  solve: (position) =>
    pressSolution(phaseOf(position) === 'over' ? [] : keysLeft(position), 'the round is over'),
  examples: [{ position: '000/000/000 repeat 0/2 57', move: [B2], text: 'echo.example' }],
  translations: () => import('./languages.ts'),
  texts: {
    'game.echo': 'Echo',
    'game.echo.rule1': 'Watch the keys light up, then press them in the same order.',
    'game.echo.rule2': 'Each time there is one more. Repeat eight to win.',
    'echo.example': 'Each key has its own colour and note',
    'echo.watch': 'Watch and listen…',
    'echo.your_turn': 'Your turn.',
    'echo.repeat': 'Your turn: {done} of {length}.',
    'echo.right': 'Right! Now one more…',
    'echo.goal': 'That is the goal! How far can you go?',
    'echo.wrong': 'It was {cell}.',
    'echo.late': 'Too slow: it was {cell}.',
    'echo.won': 'You repeated {score}. Well done!',
    'echo.lost': 'You repeated {score}; the goal is {goal}.',
    'echo.complete': 'You repeated all {score}!',
  },
};
