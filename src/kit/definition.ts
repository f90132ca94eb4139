import type { Cell } from '../grid/cell.ts';
import type { Game, Look, Mode, Stage } from './game.ts';
import type { Palette } from './palette.ts';
import type { Random } from './random.ts';
import type { Rules } from './rules.ts';

/** In place of `modes`: one mode with one stage. */
interface OneMode<Position> extends Pick<Mode, 'ranking'>, Pick<Stage, 'suits'> {
  deal(random: Random, deadKeys: readonly Cell[]): Position;
  readonly timeLimitMs?: number;
  readonly modes?: undefined;
}

/** A game as its author writes it. `completeGame` supplies what is left out. */
export type GameDefinition<Position = unknown> = Omit<
  Game<Position>,
  'rules' | 'modes' | 'look'
> & {
  look(position: Position, palette: Palette): readonly Look[];
  readonly rules: Pick<Rules<Position>, 'play'> & Partial<Rules<Position>>;
} & (OneMode<Position> | Pick<Game<Position>, 'modes'>);

/** Changes nothing. It lets an editor infer the position's type and check every member. */
export function defineGame<Position>(game: GameDefinition<Position>): GameDefinition<Position> {
  return game;
}
