import { endingOf } from '../arcade/result.ts';
import { modeOf, type End, type Round } from '../arcade/round.ts';
import { TIMING } from '../arcade/timing.ts';
import { B2, CELLS, nine, RING, rowOf, stepsBetween, type Cell } from '../grid/cell.ts';
import { dim, isDark, mix, WHITE, type Frame, type Rgb } from '../grid/colour.ts';
import { detailed } from '../kit/game.ts';
import { levelFaces, looksOf } from './faces.ts';
import type { View } from './view.ts';
import { GLOW, paint } from './play-lights.ts';

const ANIMATION_MS = TIMING.ending;
/** A lost level's position stays this long before the level reached is shown. */
const LOST_LEVEL_MS = 3000;
const SPIRAL: readonly Cell[] = [...RING, B2];

/** From 0 up to 1 and back, as `share` goes from 0 to 1. */
function swell(share: number): number {
  return share > 0 && share < 1 ? Math.sin(Math.PI * share) ** 2 : 0;
}

function rainbow(turns: number): Rgb {
  const channel = (offset: number): number =>
    Math.round(255 * Math.sqrt((1 + Math.cos(2 * Math.PI * (turns - offset))) / 2));
  return [channel(0), channel(1 / 3), channel(2 / 3)];
}

/** A win sends rings out from the centre; a perfect one winds a rainbow in to it. */
function winAnimation({ style }: View, frame: Frame, perfect: boolean, progress: number): Frame {
  const colour = perfect ? style.palette.target : style.palette.good;
  return nine((cell) => {
    const still = isDark(frame[cell]) ? dim(colour, GLOW * Math.min(1, progress * 2)) : frame[cell];
    if (perfect) {
      const place = SPIRAL.indexOf(cell) / SPIRAL.length;
      return mix(still, rainbow(place), swell((progress - place * 0.45) / 0.6));
    }
    const ring = stepsBetween(cell, B2);
    return mix(still, colour, swell((progress - ring * 0.2) / 0.6));
  });
}

/** The dark cells fill from the top, round the position as it ended. */
function fillAnimation(frame: Frame, colour: Rgb, progress: number): Frame {
  return nine((cell) =>
    isDark(frame[cell])
      ? dim(colour, GLOW * Math.min(1, progress * 2 - rowOf(cell) * 0.4))
      : dim(frame[cell], 1 - 0.4 * swell(progress)),
  );
}

/** The cells still lit change colour too, since there may be no dark cell to fill. */
function lossAnimation(view: View, round: Round, frame: Frame, bad: Rgb, progress: number): Frame {
  const looks = looksOf(view, round.game, round.position);
  const lit = CELLS.filter((cell) => detailed(looks[cell]).look === 'lit');
  return fillAnimation(paint(frame, lit, bad), bad, progress);
}

function lineAnimation(frame: Frame, line: readonly Cell[], progress: number): Frame {
  const shine = 0.7 * swell((progress * 2) % 1);
  return nine((cell) =>
    line.includes(cell) ? mix(frame[cell], WHITE, shine) : dim(frame[cell], 0.45),
  );
}

/** A finished round's animation and the still picture after it. Reduced effects show only the still. */
export function endingLights(view: View, round: Round, end: End, frame: Frame): Frame {
  const { moment, style } = view;
  if (style.effects === 'off') return frame;
  const ending = endingOf(round, end);
  if (
    modeOf(round)?.campaign &&
    moment.reached(end.at + (ending === 'loss' ? LOST_LEVEL_MS : ANIMATION_MS))
  ) {
    const faces = levelFaces(view, round.level);
    return nine((cell) => faces[cell].colour);
  }
  const progress = style.effects === 'full' ? moment.progress(end.at, ANIMATION_MS) : 1;
  if (end.line && end.winner && ending === 'loss') {
    // The computer won: its colour fills the empty cells, and the line does not pulse.
    return fillAnimation(
      lineAnimation(frame, end.line, 1),
      style.palette.sides[end.winner],
      progress,
    );
  }
  if (end.line) return lineAnimation(frame, end.line, progress);
  if (ending === 'loss') return lossAnimation(view, round, frame, style.palette.bad, progress);
  if (ending === 'draw') return fillAnimation(frame, WHITE, progress);
  return winAnimation(view, frame, ending === 'perfect', progress);
}
