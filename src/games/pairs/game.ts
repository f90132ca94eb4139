import {
  A1,
  A2,
  B3,
  CELL_NAMES,
  dim,
  nine,
  PALETTES,
  shuffled,
  WHITE,
  type Change,
  type Frame,
  type Game,
  type Look,
  type Nine,
  type Palette,
  type RoundView,
  type Stage,
  type Tune,
  type Words,
} from 'ninelight/game';
import { isComplete, PACK, rules, startOf, type PairsPosition } from './rules.ts';

/** A card can be told by its colour, its shape or its note. */
const FACES = [
  { tint: 'white', shape: 'star', symbol: '*', hz: 262 },
  { tint: 'red', shape: 'disc', symbol: '@', hz: 523 },
  { tint: 'yellow', shape: 'crown', symbol: 'W', hz: 659 },
  { tint: 'green', shape: 'cross', symbol: 'X', hz: 784 },
  { tint: 'blue', shape: 'diamond', symbol: 'V', hz: 1047 },
] as const;

const BACK_GLOW = 0.12;
/** Dimmer than the cards of this turn, so that those stand out. */
const FOUND_GLOW = 0.5;
const MATCH_MS = 700;

const stage: Stage<PairsPosition> = {
  suits: ({ deadKeys, colour }) => colour && deadKeys.length <= 1,
  deal(random, [dead] = []) {
    const cards = shuffled(PACK.slice(1), random);
    // The odd one need never be turned, so it can lie under a dead key.
    cards.splice(dead ?? random(PACK.length), 0, 0);
    return { position: startOf(nine((cell) => cards[cell] ?? 0)) };
  },
};

function look(position: PairsPosition, palette: Palette = PALETTES.standard): Nine<Look> {
  const { cards, found, turned } = position;
  return nine((cell) => {
    if (!isComplete(position) && !found.includes(cell) && !turned.includes(cell)) return 'dark';
    const { tint, shape, symbol } = FACES[cards[cell]];
    return { look: palette.tints[tint], shape, symbol, name: `pairs.${shape}` };
  });
}

function isMatch({ from, to }: Change<PairsPosition>): boolean {
  return to.found.length > from.found.length;
}

/** A new pair shines for a moment, and then settles among the found ones. */
function lights(still: Frame, view: RoundView<PairsPosition>): Frame | undefined {
  const { position, change, moment, effects, end } = view;
  if (effects === 'off') return still;
  if (end) return moment.reached(end.atMs + MATCH_MS) ? undefined : still;
  const shines = change && isMatch(change) && !moment.reached(change.atMs + MATCH_MS);
  const bright = shines ? position.found.slice(-2) : position.turned;
  return nine((cell) => {
    if (bright.includes(cell)) return still[cell];
    return position.found.includes(cell) ? dim(still[cell], FOUND_GLOW) : dim(WHITE, BACK_GLOW);
  });
}

function sound(change: Change<PairsPosition>): Tune | undefined {
  if (!change.move) return undefined;
  const { hz } = FACES[change.to.cards[change.move[0]]];
  if (!isMatch(change)) return [{ hz, ms: 160 }];
  return [1, 1.5, 2].map((ratio) => ({ hz: Math.round(hz * ratio), ms: 90 }));
}

const words: Words<PairsPosition> = {
  prompt({ position: { turned, cards }, change, say }) {
    if (change && isMatch(change)) return say('pairs.match');
    if (turned.some((cell) => cards[cell] === 0)) return say('pairs.odd');
    return say(['pairs.first', 'pairs.second'][turned.length] ?? 'pairs.differ');
  },
  announce({ change, say }) {
    if (!change?.move) return '';
    const [cell] = change.move;
    const state = say(`pairs.${FACES[change.to.cards[cell]].shape}`);
    const card = `${say('cell.label', { cell: CELL_NAMES[cell], state })}.`;
    if (isMatch(change)) return `${card} ${say('pairs.match')}`;
    return change.to.turned.length === 2 ? `${card} ${say('pairs.differ')}` : card;
  },
  ending: ({ position: { turns, forgot }, end, say }) =>
    end?.result === 'won' ? say(forgot ? 'pairs.won' : 'pairs.flawless', { turns }) : undefined,
};

export const pairs: Game<PairsPosition> = {
  id: 'pairs',
  secret: true,
  rules,
  look,
  modes: [{ id: 'classic', ranking: 'turns', stages: [stage] }],
  pieces: { dark: { name: 'pairs.down' } },
  words,
  lights,
  sound,
  examples: [
    { position: '123/401/234', move: [A1], text: 'pairs.example.turn' },
    { position: '123/401/234 turns 0 up A1', move: [B3], text: 'pairs.example.match' },
    { position: '123/401/234 turns 0 up A1', move: [A2], text: 'pairs.example.differ' },
  ],
  translations: () => import('./languages.ts'),
  texts: {
    'game.pairs': 'Pairs',
    'game.pairs.rule1': 'Turn two cards. A pair stays up; others turn back.',
    'game.pairs.rule2': 'Find all four pairs in the fewest turns. One card has no partner.',
    'pairs.example.turn': 'A press turns a card',
    'pairs.example.match': 'A pair stays up',
    'pairs.example.differ': 'These two turn back',
    'pairs.down': 'face down',
    'pairs.star': 'star, the odd one',
    'pairs.disc': 'disc',
    'pairs.crown': 'crown',
    'pairs.cross': 'cross',
    'pairs.diamond': 'diamond',
    'pairs.first': 'Turn a card.',
    'pairs.second': 'Where is its partner?',
    'pairs.odd': 'The star has no partner. Turn another card.',
    'pairs.match': 'A pair!',
    'pairs.differ': 'No pair. Remember them.',
    'pairs.won': 'All four pairs in {turns} turns!',
    'pairs.flawless': 'All four pairs in {turns} turns, and you forgot nothing!',
  },
};
