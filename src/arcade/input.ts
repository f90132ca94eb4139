import { CELLS, nine, type Cell } from '../grid/cell.ts';
import type { PlayerInput } from '../grid/input.ts';
import { act, choose, goOn, isWithheld, openPage, restart, takesInput, wake } from './actions.ts';
import { beginHold, endHold, isDownWithin, undoHold } from './hold.ts';
import {
  beginInitials,
  endsInitialsTooSoon,
  pressInInitials,
  submitInitials,
  typeLetters,
} from './initials.ts';
import { menuItems } from './menus.ts';
import { pressInRound, runClock, setPaused } from './moves.ts';
import { hasNextLevel } from './result.ts';
import { isLive } from './round.ts';
import { emit, isClosed, pageOf, refuse, type ArcadeState, type Page } from './state.ts';
import { TIMING } from './timing.ts';
import { beginVisit } from './visit.ts';

/** An input that asks for something. */
type ActiveInput = Exclude<PlayerInput, { type: 'activity' }>;

function pressInMenu(state: ArcadeState, page: Page, cell: Cell): ArcadeState {
  const item = menuItems(state, page).find((candidate) => candidate.cell === cell);
  if (item) return choose(emit(state, { type: 'note', cell }), item.action);
  return state.round ? openPage(state, null) : refuse(state, 'unlit', cell);
}

/** One whole press, on whatever is showing. */
function press(state: ArcadeState, cell: Cell): ArcadeState {
  const { round, menu, initials, unsigned, now } = state;
  if (initials) return pressInInitials(state, initials, cell);
  if (menu) return pressInMenu(state, menu, cell);
  if (!round) return state;
  if (round.driver.kind === 'demo') return wake(emit(state, { type: 'note', cell }));
  if (!round.end) return round.begun ? pressInRound(state, round, cell) : state;
  if (now < round.end.at + TIMING.ending) return state;
  return unsigned && !hasNextLevel(round)
    ? beginInitials(state, unsigned, round.game)
    : goOn(state, round, 'keys');
}

function withKey(state: ArcadeState, key: Cell, since: number | null): ArcadeState {
  return { ...state, downSince: nine((cell) => (cell === key ? since : state.downSince[cell])) };
}

/** A yes comes after a pause, and after the key that asked has been let go. */
function isHastyYes(state: ArcadeState, cell: Cell): boolean {
  const { menu, menuKey, lastDownAt, now, scripted } = state;
  const action = menu && menuItems(state, menu).find((item) => item.cell === cell)?.action;
  if (scripted || (action !== 'restart' && action !== 'leave')) return false;
  return isDownWithin(state, menuKey, TIMING.jam) || now - lastDownAt < TIMING.deliberate;
}

function keyDown(before: ArcadeState, cell: Cell): ArcadeState {
  const { now, round, menu } = before;
  const state = { ...withKey(before, cell, now), lastDownAt: now };
  if (isLive(round) && !menu) return beginHold({ ...state, menuKey: null }, round, cell);
  const pressed = isHastyYes(before, cell) ? refuse(state, 'hasty', cell) : press(state, cell);
  return { ...pressed, menuKey: cell };
}

function perform(state: ArcadeState, input: ActiveInput): ArcadeState {
  switch (input.type) {
    case 'down':
      return keyDown(state, input.cell);
    case 'press':
      return press(state, input.cell);
    case 'up':
      return state;
    case 'start':
      return state.scripted ? restart(state) : act(state, 'start');
    case 'restart':
      return restart(state);
    case 'letters':
      return typeLetters(state, input.text);
    case 'initials':
      return submitInitials(state, input.text);
    default:
      return act(state, input.type);
  }
}

function nameOf(input: ActiveInput): Cell | string {
  return 'cell' in input ? input.cell : input.type;
}

/** The inputs that would be the second tap of this one. Under a screen's Save or Skip may lie anything. */
function repeatsOf(input: ActiveInput): readonly (Cell | string)[] {
  if (input.type === 'initials') return [...CELLS, 'start', 'menu'];
  return 'cell' in input || input.type === 'start' || input.type === 'menu' ? [nameOf(input)] : [];
}

/** A double tap is one choice: its second half must not land on whatever the first has brought up. */
function isSecondTap({ tap, now, scripted }: ArcadeState, input: ActiveInput): boolean {
  if (!tap || scripted) return false;
  return now - tap.at < TIMING.deliberate && tap.repeats.includes(nameOf(input));
}

function ignore(before: ArcadeState, input: ActiveInput): ArcadeState {
  const { now, tap, round, menu } = before;
  const state =
    input.type === 'down' ? { ...withKey(before, input.cell, now), lastDownAt: now } : before;
  // A drumming finger gets no further through the menus, but in play nothing more is held back.
  const inPlay = isLive(round) && !menu && 'cell' in input;
  return { ...state, tap: tap && !inPlay ? { ...tap, at: now } : tap };
}

/** A hint from staff is no sign that anyone is playing. */
function isStaffHint({ scripted }: ArcadeState, { type }: PlayerInput): boolean {
  return scripted && type === 'hint';
}

function obey(before: ArcadeState, input: ActiveInput): ArcadeState {
  // A palm that lands on a menu is one press. In play every key counts, since quick fingers overlap.
  const isPalm =
    input.type === 'down' && !before.scripted && isDownWithin(before, before.menuKey, TIMING.palm);
  const isSlip = isPalm || isSecondTap(before, input) || endsInitialsTooSoon(before, nameOf(input));
  if (isSlip) return ignore(before, input);
  // A key pressed while the menu's key is still down belongs to the game: that key is jammed.
  const unheld = endHold('cell' in input ? undoHold(before) : before);
  // Someone is playing, so a round that waits for its board goes on without it.
  const resumed = { ...setPaused(unheld, null), refusal: null, tap: null };
  const state = isStaffHint(before, input) ? resumed : beginVisit(resumed);
  const after = perform(runClock(state), input);
  if (pageOf(after) === pageOf(state)) return after;
  return { ...after, tap: { repeats: repeatsOf(input), at: state.now } };
}

/** What a player did, at the board, the terminal or the kiosk. */
export function hear(before: ArcadeState, input: PlayerInput): ArcadeState {
  if (input.type === 'up') {
    const released = withKey(before, input.cell, null);
    return before.hold?.cell === input.cell ? endHold(released) : released;
  }
  if (isClosed(before)) return { ...before, scripted: false };
  const lastSeenAt = isStaffHint(before, input) ? before.lastSeenAt : before.now;
  const state = { ...before, attended: true, lastInputAt: before.now, lastSeenAt };
  if (input.type === 'activity') return state;
  if (input.type === 'mute') return { ...act(state, 'mute'), scripted: false };
  const isHeard = takesInput(state) && !isWithheld(state, input.type);
  return { ...(isHeard ? obey(state, input) : state), scripted: false };
}
