import { menuItems } from '../arcade/menus.ts';
import { endingOf } from '../arcade/result.ts';
import { changedAt, type End, type Round } from '../arcade/round.ts';
import { TIMING } from '../arcade/timing.ts';
import type { Move } from '../kit/rules.ts';
import { CELLS, nine, RING, type Cell, type Nine } from '../grid/cell.ts';
import { pictureOf, type Picture } from './picture.ts';
import { idleWarningSince, lastSecondsSince, suggestion, type View } from './view.ts';
import { kindOf, looksOf } from './faces.ts';

// A lamp that is only on or off blinks in patterns in place of colours. No lamp has two patterns
// at once, which keeps each within three flashes a second.

/** Whether a lamp is on in each step, counted from `since`. The steps repeat. */
interface Rhythm {
  readonly stepMs: number;
  readonly steps: string;
  readonly since: number;
}

type Lamp = boolean | Rhythm;

/** The second side, and a third state. Mostly on, so that a position can be read at a glance. */
export const SLOW = { stepMs: 300, steps: '1110' };
/** A selection, or what ended the round. Off first, so that it shows at once. */
export const FAST = { stepMs: 250, steps: '01' };
/** A hint inverts its lamp twice, and then shows the cell's own state. */
const HINT_ON_DARK = { stepMs: 150, steps: '1010000000' };
const HINT_ON_LIT = { stepMs: 150, steps: '0101111111' };
/** A menu's keys blink together, so that it is not mistaken for a position. */
export const WINK = { stepMs: 125, steps: '11111110' };
/** In the last seconds, every steady lamp is briefly inverted. */
export const TICK = { stepMs: 100, steps: '1000000000' };

/** The idle warning runs round the edge, inverting each lamp as it passes. */
const RUN_STEP_MS = 150;
/** A refusal turns all lamps off, for long enough that mashing cannot break the flash limit. */
export const ALL_OFF_MS = 600;
const PRESS_MS = 450;
/** The pattern left on after each ending. A draw avoids the middle row, which is a winning line. */
export const ENDING_PATTERNS = {
  win: '111101111',
  perfect: '111101111',
  loss: '101010101',
  draw: '111000111',
};

/** The key that turns the menu's pages blinks the page's number, and then pauses. */
function counting(count: number): Omit<Rhythm, 'since'> {
  return { stepMs: 250, steps: `00${'10'.repeat(count)}00` };
}

function positionLamps(view: View, round: Round, position = round.position): Nine<Lamp> {
  const looks = looksOf(view, round.game, position);
  return nine((cell) => {
    const kind = kindOf(looks[cell]);
    return kind === 'red' || kind === 'half'
      ? { ...SLOW, since: changedAt(round) }
      : kind !== 'dark';
  });
}

function blinking(lamps: Nine<Lamp>, cells: Move, since: number): Nine<Lamp> {
  return nine((cell) => (cells.includes(cell) ? { ...FAST, since } : lamps[cell]));
}

/** The winning line, or what was left lit, blinks. Then the ending's pattern stays on. */
function endingLamps(view: View, round: Round, end: End): Nine<Lamp> {
  const lamps = positionLamps(view, round);
  if (view.style.effects === 'off') return lamps;
  const cells = end.line ?? CELLS.filter((cell) => lamps[cell]);
  if (cells.length > 0 && !view.moment.reached(end.at + TIMING.ending)) {
    return nine((cell) => cells.includes(cell) && { ...FAST, since: end.at - FAST.stepMs });
  }
  // Between two people, the line alone says who has won.
  if (end.line && round.opponent === 'human')
    return nine((cell) => cells.includes(cell) && lamps[cell]);
  return nine((cell) => ENDING_PATTERNS[endingOf(round, end)][cell] === '1');
}

function playLamps(view: View, round: Round, hidden: boolean): Nine<Lamp> {
  const { change, selected } = round;
  const pressed = hidden && change && !view.moment.reached(change.at + PRESS_MS) && change.move;
  const lamps = hidden
    ? nine((cell) => (pressed || []).some((key) => key === cell))
    : positionLamps(view, round);
  const hint = suggestion(round);
  const hinted = nine((cell): Lamp => {
    if (!hint?.move.includes(cell)) return lamps[cell];
    return { ...(lamps[cell] && !hidden ? HINT_ON_LIT : HINT_ON_DARK), since: hint.at };
  });
  return selected ? blinking(hinted, [selected.cell], selected.at) : hinted;
}

function pictureLamps(view: View, picture: Picture, isIdle: boolean): Nine<Lamp> {
  if (picture.kind === 'review') {
    const { round, position, move } = picture;
    return blinking(positionLamps(view, round, position), move, changedAt(round));
  }
  if (picture.kind === 'position') {
    const { round, hidden } = picture;
    return round.end ? endingLamps(view, round, round.end) : playLamps(view, round, hidden);
  }
  const menu = view.state.initials ? null : view.state.menu;
  return nine((cell) => {
    const { symbol } = picture.faces[cell];
    if (symbol === ' ') return false;
    const page = menu && menuItems(view.state, menu).find((item) => item.cell === cell)?.pageNumber;
    if (page && !isIdle) return { ...counting(page), since: view.state.lastInputAt };
    // Keys stop blinking during the idle warning, since it only inverts steady lamps.
    if (picture.kind === 'keys') return isIdle || { ...WINK, since: view.state.lastInputAt };
    // Cells that count levels above nine blink.
    return symbol !== '@' || { ...FAST, since: 0 };
  });
}

function isOn({ moment }: View, { stepMs, steps, since }: Rhythm): boolean {
  return steps[moment.beat(since, stepMs) % steps.length] === '1';
}

/** The steady lamps that a warning inverts at this moment. */
function invertedCells(view: View, idleSince: number | undefined): readonly (Cell | undefined)[] {
  if (idleSince !== undefined)
    return [RING[view.moment.beat(idleSince, RUN_STEP_MS) % RING.length]];
  const { round } = view.state;
  // As on the LEDs, a game with effects of its own is left alone: a tick could pass for a mole.
  const since = round && !round.game.lights ? lastSecondsSince(view, round) : undefined;
  return since !== undefined && isOn(view, { ...TICK, since }) ? CELLS : [];
}

/** Which lamps of a board with one colour are on at this moment. */
export function lampsOf(view: View): Nine<boolean> {
  const { state, style, moment } = view;
  const signals = style.effects !== 'off';
  if (signals && state.refusal && !moment.reached(state.refusal.at + ALL_OFF_MS))
    return nine(() => false);
  const idleSince = signals ? idleWarningSince(view) : undefined;
  const lamps = pictureLamps(view, pictureOf(view), idleSince !== undefined);
  const inverted = signals ? invertedCells(view, idleSince) : [];
  return nine((cell) => {
    const lamp = lamps[cell];
    return typeof lamp === 'boolean' ? lamp !== inverted.includes(cell) : isOn(view, lamp);
  });
}
