// A game that one press wins, with the score of the key's number.
import { nine } from 'ninelight/game';

export default {
  id: 'tap',
  ranking: 'score',
  deal: () => ({ score: 0 }),
  rules: {
    play: (_, [key]) => ({ score: key + 1 }),
    outcome: ({ score }) => (score > 0 ? { result: 'won' } : undefined),
    score: ({ score }) => score,
  },
  look: ({ score }) => nine(() => (score > 0 ? 'dark' : 'lit')),
};
