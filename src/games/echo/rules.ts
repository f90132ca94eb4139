import {
  EVERY_KEY,
  firstAfter,
  withCleanText,
  type Move,
  type Outcome,
  type Rules,
} from 'ninelight/game';
import { formatEcho, parseEcho } from './notation.ts';
import {
  deadlineOf,
  goalOf,
  nextKey,
  PAUSE_MS,
  phaseOf,
  PRESS_LIT_MS,
  scoreOf,
  showingOf,
  type EchoPosition,
} from './position.ts';

function moves(position: EchoPosition): readonly Move[] {
  const phase = phaseOf(position);
  return phase === 'wait' || phase === 'repeat' ? EVERY_KEY : [];
}

function play(position: EchoPosition, move: Move): EchoPosition | undefined {
  if (move.length !== 1 || moves(position).length === 0) return undefined;
  const { now, length, repeated } = position;
  // An extra press is no mistake. It only delays the next showing.
  if (phaseOf(position) === 'wait') return { ...position, showAt: now + PAUSE_MS };
  const pressed = { cell: move[0], at: now };
  if (move[0] !== nextKey(position)) return { ...position, pressed, failure: 'wrong' };
  if (repeated + 1 < length) return { ...position, pressed, repeated: repeated + 1 };
  return { ...position, pressed, repeated: 0, length: length + 1, showAt: now + PAUSE_MS };
}

function outcome(position: EchoPosition): Outcome | undefined {
  if (phaseOf(position) !== 'over') return undefined;
  return { result: scoreOf(position) >= goalOf(position) ? 'won' : 'lost' };
}

function nextChange(position: EchoPosition): number {
  if (phaseOf(position) === 'over') return Infinity;
  const { now, pressed } = position;
  return firstAfter(now, [
    ...showingOf(position).flatMap(({ at, until }) => [at, until]),
    pressed ? pressed.at + PRESS_LIT_MS : Infinity,
    deadlineOf(position),
  ]);
}

function advance(position: EchoPosition, now: number): EchoPosition {
  if (phaseOf(position) === 'over') return position;
  return { ...position, now, failure: now >= deadlineOf(position) ? 'late' : null };
}

export const echoRules = {
  parse: withCleanText(parseEcho),
  format: formatEcho,
  moves,
  play,
  outcome,
  best(position) {
    const key = nextKey(position);
    return key !== undefined && phaseOf(position) === 'repeat' ? [[key]] : [];
  },
  score: scoreOf,
  nextChange,
  advance,
} satisfies Rules<EchoPosition>;
