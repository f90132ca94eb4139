import { CELLS, nine, type Cell } from '../grid/cell.ts';
import type { PlayerInput } from '../grid/input.ts';
import {
  performAction,
  chooseItem,
  continueAfter,
  isForbidden,
  openPage,
  restart,
  takesInput,
  leaveAttract,
} from './actions.ts';
import { runClock, setPaused } from './clock.ts';
import { isSecretStep, puzzleChoice } from './config.ts';
import { startRound } from './deal.ts';
import { beginHold, endHold, isDownWithin, undoHold } from './hold.ts';
import {
  beginInitials,
  endsInitialsTooSoon,
  pressInInitials,
  submitInitials,
  typeLetters,
} from './initials.ts';
import { menuItems } from './menus.ts';
import { pressInRound } from './moves.ts';
import { release } from './releases.ts';
import { hasNextLevel } from './result.ts';
import { isLive } from './round.ts';
import { emit, isClosed, pageOf, refuse, type ArcadeState, type MenuPage } from './state.ts';
import { TIMING } from './timing.ts';
import { beginVisit } from './visit.ts';

/** What a person does. `cover` comes from a screen, and is handled in arcade.ts. */
type PersonInput = Exclude<PlayerInput, { type: 'cover' }>;

/** Any input that is more than a sign of presence. */
type ActiveInput = Exclude<PersonInput, { type: 'activity' }>;

function pressInMenu(state: ArcadeState, page: MenuPage, cell: Cell): ArcadeState {
  const item = menuItems(state, page).find((candidate) => candidate.cell === cell);
  if (item) return chooseItem(emit(state, { type: 'note', cell }), item.action);
  return state.round ? openPage(state, null) : refuse(state, 'unlit', cell);
}

/** One whole press, on whatever is showing. */
function press(state: ArcadeState, cell: Cell): ArcadeState {
  const { round, menu, initials, awaitingInitials, now } = state;
  if (initials) return pressInInitials(state, initials, cell);
  if (menu) return pressInMenu(state, menu, cell);
  if (!round) return state;
  if (round.playedBy.kind === 'demo') return leaveAttract(emit(state, { type: 'note', cell }));
  if (!round.end) return round.begun ? pressInRound(state, round, cell) : state;
  if (now < round.end.at + TIMING.ending) return state;
  return awaitingInitials && !hasNextLevel(round)
    ? beginInitials(state, awaitingInitials, round.game)
    : continueAfter(state, round, 'keys');
}

function withKeyUp(state: ArcadeState, key: Cell): ArcadeState {
  return { ...state, downSince: nine((cell) => (cell === key ? null : state.downSince[cell])) };
}

function withKeyDown(state: ArcadeState, key: Cell, menuKey = state.menuKey): ArcadeState {
  const downSince = nine((cell) => (cell === key ? state.now : state.downSince[cell]));
  return { ...state, downSince, lastDownAt: state.now, menuKey };
}

/** Confirming Restart or Leave needs a pause first, and the key that chose it must be released. */
function isHastyConfirmation(state: ArcadeState, cell: Cell): boolean {
  const { menu, menuKey, lastDownAt, now, scripted } = state;
  const action = menu && menuItems(state, menu).find((item) => item.cell === cell)?.action;
  if (scripted || (action !== 'restart' && action !== 'leave')) return false;
  return isDownWithin(state, menuKey, TIMING.jam) || now - lastDownAt < TIMING.doubleTap;
}

function keyDown(before: ArcadeState, cell: Cell): ArcadeState {
  const { round, menu } = before;
  if (isLive(round) && !menu) return beginHold(withKeyDown(before, cell, null), round, cell);
  const state = withKeyDown(before, cell);
  const pressed = isHastyConfirmation(before, cell)
    ? refuse(state, 'hasty', cell)
    : press(state, cell);
  return { ...pressed, menuKey: cell };
}

function dispatch(state: ArcadeState, input: ActiveInput): ArcadeState {
  switch (input.type) {
    case 'down':
      return keyDown(state, input.cell);
    case 'press':
      return press(state, input.cell);
    case 'up':
      return state;
    case 'start':
      return state.scripted ? restart(state) : performAction(state, 'start');
    case 'restart':
      return restart(state);
    case 'letters':
      return typeLetters(state, input.text);
    case 'initials':
      return submitInitials(state, input.text);
    default:
      return performAction(state, input.type);
  }
}

function nameOf(input: ActiveInput): Cell | string {
  return 'cell' in input ? input.cell : input.type;
}

/**
 * The inputs that count as a second tap of this one. When the initials screen closes, any control
 * may appear under the finger.
 */
function repeatsOf(input: ActiveInput): readonly (Cell | string)[] {
  if (input.type === 'initials') return [...CELLS, 'start', 'menu'];
  return 'cell' in input || input.type === 'start' || input.type === 'menu' ? [nameOf(input)] : [];
}

/** A double tap is one choice: the second tap must not act on the page that the first one opened. */
function isSecondTap({ tap, now, scripted }: ArcadeState, input: ActiveInput): boolean {
  if (!tap || scripted) return false;
  return now - tap.at < TIMING.doubleTap && tap.repeats.includes(nameOf(input));
}

function ignore(before: ArcadeState, input: ActiveInput): ArcadeState {
  const { now, tap, round, menu } = before;
  const state = input.type === 'down' ? withKeyDown(before, input.cell) : before;
  // In menus each ignored tap extends the guard, so drumming gets no further. In play it does not.
  const inPlay = isLive(round) && !menu && 'cell' in input;
  return { ...state, tap: tap && !inPlay ? { ...tap, at: now } : tap };
}

/** A hint from staff is no sign that anyone is playing. */
function isStaffHint({ scripted }: ArcadeState, { type }: PlayerInput): boolean {
  return scripted && type === 'hint';
}

/** A player who has not noticed the end keeps tapping. That must not enter initials or start a round. */
function isStillTapping({ round, menu, now, quietAt, scripted }: ArcadeState): boolean {
  return Boolean(round?.end) && !menu && !scripted && now < quietAt;
}

function waitForQuiet(state: ArcadeState, cell: Cell): ArcadeState {
  const { round, now } = state;
  const delayed = { ...state, quietAt: now + TIMING.ending };
  const isEnding = now < (round?.end?.at ?? 0) + TIMING.ending;
  return isEnding ? delayed : refuse(delayed, 'hasty', cell);
}

/** Deals an idle lock before its key is handled, so that this key is the first of the code. */
function wakeLock(state: ArcadeState, input: ActiveInput): ArcadeState {
  const { config, round, menu, closed, now } = state;
  if (!('cell' in input) || !isSecretStep(config) || !round || menu || closed) return state;
  const isOver = round.end && now >= round.end.at + TIMING.ending && !hasNextLevel(round);
  const wakes = round.playedBy.kind === 'demo' || isOver;
  return wakes ? startRound(state, puzzleChoice(config), 'keys') : state;
}

function isAccidental(state: ArcadeState, input: ActiveInput): boolean {
  // A palm that lands on a menu is one press. In play every key counts, since quick fingers overlap.
  const isPalm =
    input.type === 'down' && !state.scripted && isDownWithin(state, state.menuKey, TIMING.palm);
  return isPalm || isSecondTap(state, input) || endsInitialsTooSoon(state, nameOf(input));
}

function execute(before: ArcadeState, input: ActiveInput): ArcadeState {
  if ('cell' in input && isStillTapping(before))
    return waitForQuiet(ignore(before, input), input.cell);
  if (isAccidental(before, input)) return ignore(before, input);
  // If the key that opened the menu is still down, it is jammed, and this press is meant for the game.
  const unheld = endHold('cell' in input ? undoHold(before) : before);
  // Someone is playing, so a round that was paused for a missing board resumes.
  const running = setPaused(unheld, null);
  const resumed =
    running.refusal || running.tap ? { ...running, refusal: null, tap: null } : running;
  const state = isStaffHint(before, input) ? resumed : wakeLock(beginVisit(resumed), input);
  const after = dispatch(runClock(state), input);
  // A second Undo would take back the other side's move too.
  if (input.type === 'undo' && after.round?.turn && !after.refusal)
    return { ...after, tap: { repeats: ['undo'], at: state.now } };
  if (pageOf(after) === pageOf(state)) return after;
  return { ...after, tap: { repeats: repeatsOf(input), at: state.now } };
}

/** Handles what a player did at the board, the terminal or the kiosk. */
export function handleInput(before: ArcadeState, input: PersonInput): ArcadeState {
  if (input.type === 'up') {
    const released = release(withKeyUp(before, input.cell), input.cell);
    return before.hold?.cell === input.cell ? endHold(released) : released;
  }
  if (isClosed(before)) return { ...before, scripted: false };
  const lastSeenAt = isStaffHint(before, input) ? before.lastSeenAt : before.now;
  const state = { ...before, inUse: true, lastInputAt: before.now, lastSeenAt };
  if (input.type === 'activity') return state;
  if (input.type === 'mute') return { ...performAction(state, 'mute'), scripted: false };
  const isAccepted = takesInput(state) && !isForbidden(state, input.type);
  const after = isAccepted ? execute(state, input) : state;
  return after.scripted ? { ...after, scripted: false } : after;
}
