import {
  detailed,
  type Game,
  type Look,
  type Piece,
  type PlainLook,
  type Shape,
} from '../kit/game.ts';
import { nine, type Nine } from '../grid/cell.ts';
import type { Side } from '../grid/choices.ts';
import { BLACK, dim, isDark, type Rgb } from '../grid/colour.ts';
import type { CellFace } from './scene.ts';
import type { View } from './view.ts';

export const DARK_FACE: CellFace = { colour: BLACK, symbol: ' ', piece: null };
const SIDE_SHAPES: Readonly<Record<Side, Shape>> = { green: 'disc', red: 'diamond' };

export function litFace(colour: Rgb, symbol = '#'): CellFace {
  return { colour, symbol, piece: null };
}

export function litColour({ state, style }: View): Rgb {
  const colours = style.palette.lit;
  return colours[state.colourChanges % colours.length] ?? colours[0];
}

/** A colour counts as lit, and black as dark. */
export function kindOf(given: Look): Exclude<PlainLook, Rgb> {
  const { look } = detailed(given);
  if (typeof look === 'string') return look;
  return isDark(look) ? 'dark' : 'lit';
}

export function pieceOf({ pieces }: Game, look: Look): Piece {
  const [own, usual] = [detailed(look), pieces?.[kindOf(look)]];
  return {
    name: own.name ?? usual?.name,
    shape: own.shape ?? usual?.shape,
    symbol: own.symbol ?? usual?.symbol,
  };
}

export function shapeOf(game: Game, side: Side): Shape {
  return pieceOf(game, side).shape ?? SIDE_SHAPES[side];
}

function plainFace(view: View, game: Game, look: PlainLook): CellFace {
  const { palette } = view.style;
  if (kindOf(look) === 'dark') return DARK_FACE;
  if (typeof look !== 'string') return litFace(dim(look, 1));
  if (look === 'half') return litFace(palette.half, '+');
  if (look !== 'green' && look !== 'red') return litFace(litColour(view));
  const symbol = view.style.forGame(game).sideSymbol(look);
  return { colour: palette.sides[look], symbol, piece: look, shape: shapeOf(game, look) };
}

/** A label is translated if the game has a text for it. */
export function translatedLabel(
  { style: { say } }: View,
  game: Game,
  look: Look,
): string | undefined {
  const { label } = detailed(look);
  const id = `${game.id}.label.${label}`;
  return label && say.has(id) ? Array.from(say(id)).slice(0, 3).join('') : label;
}

export function faceOf(view: View, game: Game, look: Look): CellFace {
  const { shape, symbol } = pieceOf(game, look);
  const { look: plain, colour } = detailed(look);
  const text = translatedLabel(view, game, look);
  return {
    ...plainFace(view, game, plain),
    ...(colour && { colour: dim(colour, 1) }),
    ...(shape && { shape }),
    ...(symbol && { symbol }),
    ...(text && { text }),
  };
}

export function looksOf({ style }: View, game: Game, position: unknown): Nine<Look> {
  return game.look(position, style.palette);
}

export function positionFaces(view: View, game: Game, position: unknown): Nine<CellFace> {
  const looks = looksOf(view, game, position);
  return nine((cell) => faceOf(view, game, looks[cell]));
}

/** A level as that many lit cells. Past nine they are lit again, in a second colour. */
export function levelFaces({ style: { palette } }: View, level: number): Nine<CellFace> {
  return nine((cell) => {
    if (cell < level - 9) return litFace(palette.tints.violet, '@');
    return cell < level ? litFace(palette.tints.orange) : DARK_FACE;
  });
}
