import { A1, C3, CELLS, cellsExcept, type Cell } from '../grid/cell.ts';
import { isDown, withRelease } from './changes.ts';
import { holdOpensMenu, type ArcadeConfig } from './config.ts';
import { commitChange } from './moves.ts';
import { usesReleases, isLive, type Round } from './round.ts';
import type { ArcadeState } from './state.ts';
import { TIMING } from './timing.ts';

// Games with `rules.release`. In them a held key is part of play, so two keys open the menu.

export function release(state: ArcadeState, key: Cell): ArcadeState {
  const { round, now } = state;
  if (!isLive(round) || !isDown(round, key)) return state;
  return commitChange(state, withRelease(round, key, now));
}

/** When a key is let go with no `up`: after a whole press, or as soon as play stops. */
export function releasesAt(state: ArcadeState, round: Round, key: Round['down'][number]): number {
  if (state.menu ?? round.paused) return state.now;
  const isHeld = round.playedBy.kind === 'people' && state.downSince[key.cell] !== null;
  return isHeld ? Infinity : key.at + TIMING.wholePress;
}

/** Two far corners, or the working keys nearest to them. Two keys cannot make a ghost in a matrix. */
export function menuKeys({ deadKeys }: ArcadeConfig): readonly [Cell, Cell] {
  const working = cellsExcept(deadKeys);
  return [working[0] ?? A1, working.at(-1) ?? C3];
}

/** When those keys, held alone, open the menu; Infinity if they do not. */
export function menuOpensAt(state: ArcadeState, round: Round): number {
  const { config, downSince, menu, now } = state;
  if (menu || !usesReleases(round.game) || !holdOpensMenu(config)) return Infinity;
  const keys = menuKeys(config);
  const since = Math.max(...keys.map((cell) => downSince[cell] ?? Infinity));
  // A key that was down long before them is taken to be jammed.
  const isChord = CELLS.some(
    (cell) => !keys.includes(cell) && (downSince[cell] ?? -Infinity) > since - TIMING.jam,
  );
  const at = since + TIMING.cornersHold;
  // They open it only once, so that jammed corners cannot keep the menu open.
  return isChord || at < now ? Infinity : at;
}
