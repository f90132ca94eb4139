import { CELLS, nine } from '../grid/cell.ts';
import { dim, isDark, mix, type Frame, type Rgb } from '../grid/colour.ts';
import { endingLights } from './ending-lights.ts';
import { pictureOf, type Picture } from './picture.ts';
import { idleWarningSince, isDimmed, isRefused, roundView, type View } from './view.ts';
import { fade, MARK, paint, playLayers, timeWarning, vanish } from './play-lights.ts';

const GAMMA = 2.2;
export const DIMMED = 0.45;
const BREATH_MS = 2000;

function pictureLights(view: View, picture: Picture, still: Frame): Frame {
  if (picture.kind === 'review') {
    const { move } = picture;
    return nine((cell) => {
      if (!move.includes(cell)) return dim(still[cell], 0.45);
      return isDark(still[cell]) ? MARK : still[cell];
    });
  }
  if (picture.kind !== 'position') {
    // The clock runs on behind a round's menu.
    const { round } = view.state;
    return round && view.style.effects !== 'off' ? timeWarning(view, round, still) : still;
  }
  const { round, hidden } = picture;
  const faded = (hidden ? vanish : fade)(view, round, still);
  if (round.end) return endingLights(view, round, round.end, faded);
  return playLayers(view).reduce((frame, layer) => layer(view, round, frame), faded);
}

/** The whole board pulses slowly before an idle game times out, and dims after a long idle. */
function lightLevel(view: View): number {
  const { effects } = view.style;
  const since = effects === 'off' ? undefined : idleWarningSince(view);
  if (since === undefined) return isDimmed(view) ? DIMMED : 1;
  return DIMMED + (1 - DIMMED) * (effects === 'full' ? view.moment.wave(since, BREATH_MS) : 0);
}

function withRefusals(view: View, frame: Frame): Frame {
  const { violet } = view.style.palette.tints;
  const refused = view.style.effects === 'off' ? [] : CELLS.filter((cell) => isRefused(view, cell));
  return paint(frame, refused, (colour) => mix(colour, violet, 0.5));
}

/** The nine colours at this moment, as a screen would show them. */
export function lightsOf(view: View): Frame {
  const picture = pictureOf(view);
  const still = nine((cell) => picture.faces[cell].colour);
  const own =
    picture.kind === 'position' &&
    picture.round.game.lights?.(still, roundView(view, picture.round));
  const frame = own || withRefusals(view, pictureLights(view, picture, still));
  const level = lightLevel(view);
  return nine((cell) => dim(frame[cell], level));
}

function drive(channel: number, brightest: number, share: number): number {
  if (channel === 0) return 0;
  const exact = 255 * (channel / 255) ** GAMMA * share;
  return channel === brightest ? Math.ceil(exact) : Math.round(exact);
}

/** LEDs are linear and eyes are not. No light that should be on is rounded down to off. */
export function toLedFrame(frame: Frame, brightnessPercent: number): Frame {
  const share = brightnessPercent / 100;
  return nine((cell): Rgb => {
    const rgb = frame[cell];
    const most = Math.max(rgb[0], rgb[1], rgb[2]);
    return [drive(rgb[0], most, share), drive(rgb[1], most, share), drive(rgb[2], most, share)];
  });
}
