import { destinationsOf, whenPlayed, type Round } from '../arcade/round.ts';
import { CELLS, nine, type Cell } from '../grid/cell.ts';
import { otherSide } from '../grid/choices.ts';
import { BLACK, dim, isDark, mix, WHITE, type Frame, type Rgb } from '../grid/colour.ts';
import { kindOf, looksOf, positionFaces } from './faces.ts';
import { lastSecondsSince, suggestion, type View } from './view.ts';

export const BLINK_MS = 500;
const FADE_MS = 140;
/** A fade starts this far along, so that the first frame after a press already shows its result. */
const FADE_HEAD_START = 0.65;
const VANISH_MS = 600;
export const TRAIL_MS = 900;
const HINT_PERIOD_MS = 1000;
/** White alone does not stand out among pale colours, so the other cells are dimmed. */
const BESIDE_HINT = 0.68;

/** The brightest that a mark on a dark cell may be, so that no mark is taken for a lit cell or a piece. */
export const GLOW = 0.28;
export const MARK = dim(WHITE, GLOW);

type LightLayer = (view: View, round: Round, frame: Frame) => Frame;

/** Recolours some cells, to one colour or each from its own. */
export function paint(
  frame: Frame,
  cells: readonly Cell[],
  to: Rgb | ((colour: Rgb) => Rgb),
): Frame {
  const recolour = typeof to === 'function' ? to : (): Rgb => to;
  return nine((cell) => (cells.includes(cell) ? recolour(frame[cell]) : frame[cell]));
}

export const fade: LightLayer = (view, round, frame) => {
  const { change } = round;
  if (!change || view.style.effects !== 'full') return frame;
  const progress = view.moment.progress(change.at, FADE_MS);
  if (progress === 1) return frame;
  const before = positionFaces(view, round.game, change.from);
  const share = FADE_HEAD_START + (1 - FADE_HEAD_START) * progress;
  return nine((cell) => mix(before[cell].colour, frame[cell], share));
};

/** A board to be remembered fades out. After that a press lights only its own key. */
export const vanish: LightLayer = (view, round, frame) => {
  const { moment, style } = view;
  const { change, rules } = round;
  if (style.effects === 'off') return frame;
  const goneAt = whenPlayed(round, rules.fadeAfterMs ?? 0);
  if (change && change.at >= goneAt) {
    const pressed = !moment.reached(change.at + TRAIL_MS / 2);
    return pressed ? paint(frame, change.move ?? [], MARK) : frame;
  }
  if (style.effects !== 'full' || goneAt === Infinity) return frame;
  const left = 1 - moment.progress(goneAt, VANISH_MS);
  const faces = positionFaces(view, round.game, round.position);
  return nine((cell) => dim(faces[cell].colour, left));
};

const whoseTurn: LightLayer = (view, round, frame) => {
  const { style } = view;
  const { turn } = round;
  if (!turn) return frame;
  const looks = looksOf(view, round.game, round.position);
  const waiting = otherSide(turn);
  const cells = CELLS.filter((cell) => kindOf(looks[cell]) === waiting);
  return paint(frame, cells, (colour) => dim(colour, style.palette.waiting[waiting]));
};

/** The cell that a piece has just left glows in its colour. */
const lastMove: LightLayer = ({ moment, style }, round, frame) => {
  const { change, game } = round;
  if (change?.move?.length !== 2 || change.undone) return frame;
  const [from] = change.move;
  const mover = game.rules.turn?.(change.from);
  const left =
    style.effects === 'full'
      ? 1 - moment.progress(change.at, TRAIL_MS)
      : Number(!moment.reached(change.at + TRAIL_MS));
  const glow = dim(mover ? style.palette.sides[mover] : WHITE, GLOW * left);
  return left > 0 ? paint(frame, [from], glow) : frame;
};

const destinations: LightLayer = (_view, round, frame) =>
  round.selected ? paint(frame, destinationsOf(round, round.selected.cell), MARK) : frame;

/** As time runs out the dark cells glow, once a second. */
export const timeWarning: LightLayer = (view, round, frame) => {
  const { moment, style } = view;
  const start = lastSecondsSince(view, round);
  if (start === undefined) return frame;
  const pulse = style.effects === 'full' ? moment.wave(start, 1000) : 1;
  const { bad, badBesideTarget } = style.palette;
  const hasTarget = round.game.goal?.(round.position) !== undefined;
  const glow = dim(hasTarget ? badBesideTarget : bad, GLOW * pulse);
  // The lit cells dip in step, for a board that has no dark cell.
  return nine((cell) => (isDark(frame[cell]) ? glow : dim(frame[cell], 1 - 0.25 * pulse)));
};

/** The player asked for it, so a hint shows even with effects off. */
const hint: LightLayer = (view, round, frame) => {
  const { moment, style } = view;
  const hinted = suggestion(round);
  if (!hinted) return frame;
  const pulse = style.effects === 'full' ? 0.4 + 0.6 * moment.wave(hinted.at, HINT_PERIOD_MS) : 1;
  const looks = looksOf(view, round.game, round.position);
  return nine((cell) => {
    const colour = frame[cell];
    // A faded board gives nothing away.
    const isLit = kindOf(looks[cell]) !== 'dark' && Math.max(...colour) > 255 * GLOW;
    if (!hinted.move.includes(cell)) return isLit ? dim(colour, BESIDE_HINT) : colour;
    return isLit ? mix(colour, WHITE, 0.7 * pulse) : dim(WHITE, 0.45 * pulse);
  });
};

/** Off first, so that a selection shows at once. */
const blink: LightLayer = ({ moment }, { selected }, frame) =>
  selected && moment.beat(selected.at, BLINK_MS) % 2 === 0
    ? paint(frame, [selected.cell], BLACK)
    : frame;

/** The effects over a round in play, lowest first. */
export function playLayers({ style }: View): readonly LightLayer[] {
  return style.effects === 'off'
    ? [hint, blink]
    : [whoseTurn, lastMove, destinations, timeWarning, hint, blink];
}
