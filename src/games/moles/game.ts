import {
  A1,
  A2,
  A3,
  B2,
  C3,
  CELL_NAMES,
  CELLS,
  type Game,
  type Stage,
  type Words,
} from 'ninelight/game';
import { lights, look, newMole, sound } from './effects.ts';
import { GOAL, MOST_AT_ONCE, ROUND_MS, startOf, type MolesPosition } from './position.ts';
import { molesRules } from './rules.ts';

function stage(hard: boolean): Stage<MolesPosition> {
  return {
    topic: hard ? 'traps' : undefined,
    // Only colour tells a trap from a mole.
    suits: ({ deadKeys, colour }) =>
      (colour || !hard) && CELLS.length - deadKeys.length > MOST_AT_ONCE,
    deal: (random, deadKeys = []) => ({
      position: startOf(random(1_000_000_000), deadKeys, [], hard),
      rules: { timeLimitMs: ROUND_MS, ...(hard && { hard }) },
    }),
  };
}

const words: Words<MolesPosition> = {
  prompt: ({ position, say }) =>
    say(position.score < GOAL ? 'moles.prompt' : 'moles.goal', { goal: GOAL }),
  announce({ change }) {
    const mole = change && newMole(change);
    return mole && !mole.trap ? CELL_NAMES[mole.cell] : '';
  },
  ending: ({ position: { score }, end, say }) =>
    say(end?.result === 'won' ? 'moles.won' : 'moles.lost', { score, goal: GOAL }),
};

export const moles: Game<MolesPosition> = {
  id: 'moles',
  rules: molesRules,
  look,
  modes: [
    { id: 'classic', key: { cell: B2, tint: 'blue' }, ranking: 'score', stages: [stage(false)] },
    {
      id: 'hard',
      key: { cell: A3, tint: 'red' },
      ranking: 'score',
      stages: [stage(true)],
      examples: [
        { position: '010/000/00x score 0 seed 1', move: [A2], text: 'moles.example.hit' },
        { position: '010/000/00x score 3 seed 1', move: [C3], text: 'moles.example.trap' },
      ],
    },
  ],
  pieces: { lit: { name: 'moles.mole', shape: 'face', symbol: '@' } },
  words,
  lights,
  sound,
  examples: [
    { position: '010/000/001 score 0 seed 1', move: [A2], text: 'moles.example.hit' },
    { position: '010/000/001 score 1 seed 1', move: [A1], text: 'moles.example.miss' },
  ],
  translations: () => import('./languages.ts'),
  texts: {
    'game.moles': 'Moles',
    'game.moles.rule1': 'Hit each mole while it is lit. They come faster and faster.',
    'game.moles.rule2': 'A press on a dark key costs a point. Score 20 to win.',
    'mode.hard': 'Hard',
    'stage.traps.rule1': 'Hit the yellow moles, and never a trap: it costs three points.',
    'moles.mole': 'mole',
    'moles.trap': 'trap',
    'moles.example.trap': 'A trap costs three',
    'moles.example.hit': 'A hit scores one',
    'moles.example.miss': 'A miss costs one',
    'moles.prompt': 'Hit the moles! The goal is {goal}.',
    'moles.goal': 'That is the goal. Keep going!',
    'moles.won': 'You scored {score}. Well done!',
    'moles.lost': 'You scored {score}; the goal is {goal}.',
  },
};
