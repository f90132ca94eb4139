import { createArcade, nextChangeAt, step } from '../arcade/arcade.ts';
import { arcadeConfig } from '../arcade/config.ts';
import type { Choice } from '../arcade/round.ts';
import type { ArcadeInput, ArcadeState } from '../arcade/state.ts';
import { CELL_NAMES, CELLS, type Cell } from '../grid/cell.ts';
import type { Game } from '../kit/game.ts';
import { pick, randomFor } from '../kit/random.ts';
import { Moment } from '../kit/view.ts';
import { colourLevels, faceLevels, FlashLimit } from './flash-limit.ts';
import { lightsOf } from './lights.ts';
import { pictureOf } from './picture.ts';
import { createStyle } from './style.ts';

const FRAME_MS = 16;
/** So slow that the presses themselves cannot be what flashes. */
const PRESS_EVERY_MS = 1200;
const ROUND_MS = 30_000;
const AFTER_END_MS = 4000;

function send(state: ArcadeState, input: ArcadeInput, now: number): ArcadeState {
  const after = step(state, input, now);
  for (const event of after.events) if (event.type === 'threw') throw event.error;
  return after;
}

/** Plays a round in virtual time, and names the first cells that the flash limit holds back. */
function flashingIn(choice: Choice): string | undefined {
  const { game } = choice;
  const config = arcadeConfig({ games: [game], seed: 1, sessionId: '', opening: { choice } });
  const style = createStyle(config.games, { effects: 'full', palette: 'standard', texts: {} });
  const [colours, faces] = [new FlashLimit(colourLevels), new FlashLimit(faceLevels)];
  const random = randomFor('flashing');
  let state = send(createArcade(config, 0, '2000-01-01'), { type: 'ready' }, 0);
  let [now, pressAt] = [0, PRESS_EVERY_MS];
  while (state.round && now < (state.round.end ? state.round.end.at + AFTER_END_MS : ROUND_MS)) {
    state = send(state, { type: 'tick' }, now);
    const { round } = state;
    if (now >= pressAt) {
      pressAt = now + PRESS_EVERY_MS;
      const { rules } = config.games[0];
      const best = round?.end === null ? (rules.best?.(round.position) ?? []) : [];
      const moves = best.length > 0 || round?.end !== null ? best : rules.moves(round.position);
      const keys: readonly Cell[] = moves.length > 0 ? pick(moves, random) : [];
      for (const cell of keys) state = send(state, { type: 'press', cell }, now);
    }
    const view = { state, style, moment: new Moment(now) };
    const [frame, picture] = [lightsOf(view), pictureOf(view).faces];
    const [lit, drawn] = [colours.limit(frame, now), faces.limit(picture, now)];
    const byLook = CELLS.filter((cell) => drawn[cell] !== picture[cell]);
    const byLights = CELLS.filter((cell) => lit[cell] !== frame[cell]);
    const [member, held] =
      byLook.length > 0 || !game.lights ? ['look', byLook] : ['lights', byLights];
    if (held.length > 0) {
      const cells = held.map((cell) => CELL_NAMES[cell]).join(' ');
      return `${member} flashes ${cells} more than three times a second, so the arcade would slow it down`;
    }
    now = Math.max(
      now + FRAME_MS,
      Math.min(view.moment.nextChangeAt, nextChangeAt(state), pressAt),
    );
  }
  return undefined;
}

/** The first stage of each mode that flashes too fast. It throws what the game throws. */
export function flashFindings(game: Game): string[] {
  return game.modes.flatMap(({ id: mode, stages }) => {
    for (let level = 1; level <= stages.length; level++) {
      const found = flashingIn({ game, mode, level, opponent: 'human', side: 'green' });
      if (found) return `${found} (mode ${mode}, stage ${level})`;
    }
    return [];
  });
}
