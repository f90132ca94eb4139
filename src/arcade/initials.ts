import type { Game } from '../kit/game.ts';
import { A1, A2, A3, C1, C2, C3, columnOf, type Cell } from '../grid/cell.ts';
import { ALPHABET, INITIALS_GUARD_MS, SAVE_KEY, SKIP_KEY } from '../grid/input.ts';
import { startRound } from './deal.ts';
import { onWorkingKeys, type MenuItem } from './menu-keys.ts';
import type { Choice } from './round.ts';
import { emit, refuse, type ArcadeState, type BestRank, type Initials } from './state.ts';
import { TIMING } from './timing.ts';

const BLOCKED: readonly string[] =
  'ASS COC COK CUM CNT DIC DIK DIX FAG FCK FKU FUC FUK FUQ FUX JAP JEW JIZ KKK KYS NGR NIG NZI PIS SEX SHT SS TIT TWT VAG WOG WOP WTF XXX'.split(
    ' ',
  );

const UNTOUCHED = 'AAA';

type InitialsKey = MenuItem<'save' | 'skip' | { readonly place: number; readonly step: 1 | -1 }>;

function stepKey(cell: Cell, step: 1 | -1): InitialsKey {
  const action = { place: columnOf(cell), step };
  return step === 1
    ? { cell, tint: 'blue', text: 'initials.next', action }
    : { cell, tint: 'violet', text: 'initials.previous', action, optional: true };
}

/** Each column is one letter: its top key steps forwards and its bottom key back. */
const KEYS: readonly InitialsKey[] = [
  { cell: SAVE_KEY, tint: 'green', text: 'initials.save', action: 'save' },
  { cell: SKIP_KEY, tint: 'white', text: 'initials.skip', action: 'skip' },
  ...([A1, A2, A3] as const).map((cell) => stepKey(cell, 1)),
  ...([C1, C2, C3] as const).map((cell) => stepKey(cell, -1)),
];

export function initialsKeys({ config }: ArcadeState): InitialsKey[] {
  return onWorkingKeys(KEYS, config.deadKeys);
}

export function beginInitials(
  state: ArcadeState,
  best: BestRank,
  game: Game,
  next?: Choice,
): ArcadeState {
  const initials = { ...best, game, letters: UNTOUCHED, openedAt: state.now, next };
  return { ...state, awaitingInitials: null, initials, announcement: null };
}

/** The screen can open just as a key is being pressed, and that press must not close it. */
export function endsInitialsTooSoon(state: ArcadeState, input: Cell | string): boolean {
  const { initials, scripted, now, lastDownAt } = state;
  if (scripted || initials?.letters !== UNTOUCHED) return false;
  const isDrumming = now - lastDownAt < TIMING.doubleTap;
  if (!isDrumming && now - initials.openedAt >= INITIALS_GUARD_MS) return false;
  const action = initialsKeys(state).find(({ cell }) => cell === input)?.action;
  return typeof action === 'string' || input === 'start' || input === 'menu';
}

export function typeLetters(state: ArcadeState, text: string): ArcadeState {
  if (!state.initials || !/^[A-Za-z]{0,3}$/.test(text)) return state;
  return { ...state, initials: { ...state.initials, letters: text.toUpperCase().padEnd(3) } };
}

/** Ends the entry, unless the letters are refused. The empty text skips it. */
function finishEntry(state: ArcadeState, { round }: Initials, text: string): ArcadeState {
  const initials = text.replace(/\s/g, '').toUpperCase();
  const ended = { ...state, initials: null };
  if (initials === '') return ended;
  const blocked = [...BLOCKED, ...state.config.blockedInitials].some(
    (word) => word.toUpperCase() === initials,
  );
  if (blocked || !/^[A-Z]{1,3}$/.test(initials)) return refuse(state, 'blocked');
  return emit(ended, { type: 'initials', round, initials });
}

export function submitInitials(state: ArcadeState, text: string): ArcadeState {
  if (!state.initials) return state;
  const { next } = state.initials;
  const submitted = finishEntry(state, state.initials, text);
  return next && !submitted.initials && !state.closed
    ? startRound(submitted, next, 'keys')
    : submitted;
}

/** Letters that were changed are kept, however the player leaves. An untouched AAA is not. */
export function enteredLetters({ letters }: Initials): string {
  return letters === UNTOUCHED ? '' : letters;
}

/** Closes the initials screen whatever was entered, and saves the letters if they are allowed. */
export function leaveInitials(state: ArcadeState): ArcadeState {
  if (!state.initials) return state;
  const submitted = finishEntry(state, state.initials, enteredLetters(state.initials));
  return submitted.initials ? { ...state, initials: null } : submitted;
}

export function pressInInitials(state: ArcadeState, initials: Initials, cell: Cell): ArcadeState {
  const { letters } = initials;
  const action = initialsKeys(state).find((key) => key.cell === cell)?.action;
  if (!action) return refuse(state, 'unlit', cell);
  const sounded = emit(state, { type: 'note', cell });
  if (typeof action === 'string') return submitInitials(sounded, action === 'save' ? letters : '');
  const { place, step } = action;
  const letter =
    ALPHABET[ALPHABET.indexOf(letters.charAt(place)) + step] ?? (step === 1 ? 'A' : 'Z');
  const stepped = letters.slice(0, place) + letter + letters.slice(place + 1);
  return { ...sounded, initials: { ...initials, letters: stepped } };
}
