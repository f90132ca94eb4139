import {
  CELL_NAMES,
  CELLS,
  cellsExcept,
  dim,
  nine,
  pick,
  pressSolution,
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
  lockoutLeft,
  lockoutMs,
  lockRules,
  startOf,
  type LockPosition,
} from './rules.ts';

const DEALT_LENGTH = 4;
const BACKLIGHT = 0.45;

const stage: Stage<LockPosition> = {
  suits: ({ deadKeys }) => CELLS.length - deadKeys.length > 1,
  deal(random, deadKeys = []) {
    const keys = cellsExcept(deadKeys);
    return { position: startOf(Array.from({ length: DEALT_LENGTH }, () => pick(keys, random))) };
  },
};

/** A backlit keypad, on which a pressed key goes out for a moment. A lockout counts down on it. */
function look(position: LockPosition): Nine<Look> {
  const left = lockoutLeft(position);
  if (left > 0) return nine((cell) => (cell < left ? 'half' : 'dark'));
  const pressed = isOpen(position) ? undefined : justPressed(position);
  return nine((cell) => (cell === pressed ? 'dark' : 'lit'));
}

/** In colour the pressed key shines instead. */
function lights(still: Frame, view: RoundView<LockPosition>): Frame | undefined {
  const { position, end, effects, palette } = view;
  if (effects === 'off' || lockoutLeft(position) > 0) return undefined;
  if (end) return end.result === 'won' ? nine(() => palette.good) : undefined;
  return nine((cell) => (cell === justPressed(position) ? WHITE : dim(still[cell], BACKLIGHT)));
}

/** Every key has the same note, so that nobody can overhear the sequence. */
function sound({ from, to, move }: Change<LockPosition>): Tune {
  if (move) return lockoutLeft(to) > 0 ? [{ hz: 147, ms: 500 }] : [{ hz: 1319, ms: 50 }];
  return lockoutLeft(from) > 0 && lockoutLeft(to) === 0 ? [{ hz: 880, ms: 150 }] : SILENCE;
}

function prompt({ position, say }: RoundView<LockPosition>): string {
  if (lockoutLeft(position) === 0) return say('lock.enter');
  return say('lock.lockout', { seconds: lockoutMs(position) / 1000 });
}

function announce(view: RoundView<LockPosition>): string {
  const { change } = view;
  if (!change || lockoutLeft(change.from) > 0 !== lockoutLeft(change.to) > 0) return prompt(view);
  const pressed = change.move?.[0];
  return pressed === undefined ? '' : CELL_NAMES[pressed];
}

/** It has no `examples`: players would take a pictured key for a clue. */
export const lock: Game<LockPosition> = {
  id: 'lock',
  secret: true,
  rules: lockRules,
  look,
  keys: ({ sequence }) => sequence,
  modes: [{ id: 'classic', stages: [stage] }],
  pieces: { half: { name: 'lock.waiting' } },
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
  solve: ({ sequence }) => pressSolution(sequence),
  texts: {
    'game.lock': 'Lock',
    'game.lock.rule1': 'Press the secret sequence of keys to open the lock.',
    'game.lock.rule2': 'Only the last keys count, so after a slip just begin again.',
    'lock.enter': 'Enter the sequence.',
    'lock.lockout': 'Too many tries. Wait {seconds} s.',
    'lock.waiting': 'waiting',
    'lock.open': 'The lock is open!',
  },
  translations: () => import('./languages.ts'),
};
