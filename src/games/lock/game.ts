import {
  CELL_NAMES,
  CELLS,
  dim,
  formatKeys,
  nine,
  pick,
  SILENCE,
  WHITE,
  type Change,
  type Frame,
  type Game,
  type Look,
  type Nine,
  type RoundView,
  type Stage,
  type Tune,
} from 'ninelight/game';
import {
  isOpen,
  justPressed,
  lockRules,
  restLeft,
  restMs,
  startOf,
  type LockPosition,
} from './rules.ts';

const DEALT_LENGTH = 4;
const BACKLIGHT = 0.45;

const stage: Stage<LockPosition> = {
  suits: ({ deadKeys }) => CELLS.length - deadKeys.length > 1,
  deal(random, deadKeys = []) {
    const keys = CELLS.filter((cell) => !deadKeys.includes(cell));
    return { position: startOf(Array.from({ length: DEALT_LENGTH }, () => pick(keys, random))) };
  },
};

/** A backlit keypad, on which a pressed key goes out for a moment. A rest counts down on it. */
function look(position: LockPosition): Nine<Look> {
  const left = restLeft(position);
  if (left > 0) return nine((cell) => (cell < left ? 'half' : 'dark'));
  const pressed = isOpen(position) ? undefined : justPressed(position);
  return nine((cell) => (cell === pressed ? 'dark' : 'lit'));
}

/** In colour the pressed key shines instead. */
function lights(still: Frame, view: RoundView<LockPosition>): Frame | undefined {
  const { position, end, effects, palette } = view;
  if (effects === 'off' || restLeft(position) > 0) return undefined;
  if (end) return end.result === 'won' ? nine(() => palette.good) : undefined;
  return nine((cell) => (cell === justPressed(position) ? WHITE : dim(still[cell], BACKLIGHT)));
}

/** Every key has the same note, so that nobody can overhear the sequence. */
function sound({ from, to, move }: Change<LockPosition>): Tune {
  if (move) return restLeft(to) > 0 ? [{ hz: 147, ms: 500 }] : [{ hz: 1319, ms: 50 }];
  return restLeft(from) > 0 && restLeft(to) === 0 ? [{ hz: 880, ms: 150 }] : SILENCE;
}

function prompt({ position, say }: RoundView<LockPosition>): string {
  if (restLeft(position) === 0) return say('lock.enter');
  return say('lock.rest', { seconds: restMs(position) / 1000 });
}

function announce(view: RoundView<LockPosition>): string {
  const { change } = view;
  if (!change || restLeft(change.from) > 0 !== restLeft(change.to) > 0) return prompt(view);
  const pressed = change.move?.[0];
  return pressed === undefined ? '' : CELL_NAMES[pressed];
}

/** It has no `examples`: players would take a pictured key for a clue. */
export const lock: Game<LockPosition> = {
  id: 'lock',
  secret: true,
  rules: lockRules,
  look,
  // No key is reported dead for lack of use: the report would give away part of the sequence.
  keys: () => [],
  modes: [{ id: 'classic', stages: [stage] }],
  pieces: { half: { name: 'lock.resting' } },
  words: {
    prompt,
    announce,
    ending: ({ end, say }) => (end?.result === 'won' ? say('lock.open') : undefined),
  },
  lights,
  sound,
  tunes: {
    start: [{ hz: 880, ms: 150 }],
    win: [
      { hz: 0, ms: 120 },
      { hz: 196, ms: 40 },
      { hz: 0, ms: 60 },
      { hz: 262, ms: 40 },
      { hz: 0, ms: 160 },
      { hz: 1047, ms: 120 },
      { hz: 1568, ms: 420 },
    ],
  },
  solve: ({ sequence }) => ({
    words: `press ${formatKeys(sequence)}`,
    json: { presses: sequence.map((cell) => CELL_NAMES[cell]) },
  }),
  texts: {
    'game.lock': 'Lock',
    'game.lock.rule1': 'Press the secret sequence of keys to open the lock.',
    'game.lock.rule2': 'Only the last keys count, so after a slip just begin again.',
    'lock.enter': 'Enter the sequence.',
    'lock.rest': 'Too many tries. Wait {seconds} s.',
    'lock.resting': 'waiting',
    'lock.open': 'The lock is open!',
  },
  translations: () => import('./languages.ts'),
};
