import { isRestricted } from '../arcade/config.ts';
import { initialsKeys } from '../arcade/initials.ts';
import { menuItems } from '../arcade/menus.ts';
import type { MenuItem } from '../arcade/menu-keys.ts';
import { mistakeOf, solutionOf, type Mistake } from '../arcade/review.ts';
import { levelCount, playedMs, whenPlayed, type Round } from '../arcade/round.ts';
import { isClosed } from '../arcade/state.ts';
import { TIMING } from '../arcade/timing.ts';
import type { Move } from '../kit/rules.ts';
import { B2, nine, rowOf, type Nine } from '../grid/cell.ts';
import { dim, type Rgb } from '../grid/colour.ts';
import type { CellFace } from './scene.ts';
import { DARK_FACE, levelFaces, litColour, litFace, positionFaces } from './faces.ts';
import type { View } from './view.ts';

/** After the ending's animation, the position before the mistake and the one after it each show this long. */
const REVIEW_STEP_MS = 2000;
/** The loss, and the level that a campaign reached, are shown first. */
const BEFORE_SOLUTION_MS = 4000;
const SOLUTION_STEP_MS = 1200;

/** What the nine cells show, before any effect. The LEDs and the screens both start here. */
export type Picture = { readonly faces: Nine<CellFace> } & (
  | { readonly kind: 'waiting' | 'closed' | 'intro' }
  | { readonly kind: 'keys'; readonly captions: Nine<string> }
  | { readonly kind: 'position'; readonly round: Round; readonly hidden: boolean }
  | {
      readonly kind: 'review';
      readonly round: Round;
      /** The move that went wrong, or the next one of a solution. */
      readonly move: Move;
      readonly mark: 'mistake' | 'hint';
      readonly position: unknown;
    }
);

function introFaces(view: View, round: Round): Nine<CellFace> {
  if (levelCount(round) > 1) return levelFaces(view, round.level);
  const rowsGone = round.paused ? 0 : view.moment.beat(round.dealtAt, round.introMs / 3);
  return nine((cell) =>
    rowOf(cell) >= rowsGone ? litFace(view.style.palette.tints.white) : DARK_FACE,
  );
}

function keysPicture(view: View, items: readonly MenuItem<unknown>[]): Picture {
  const { palette, say } = view.style;
  const colourOf = ({ tint }: MenuItem<unknown>): Rgb => {
    if (typeof tint === 'object') return palette.sides[tint.side];
    return tint === 'lit' ? litColour(view) : palette.tints[tint];
  };
  const onKeys = nine((cell) => items.find((item) => item.cell === cell));
  return {
    kind: 'keys',
    faces: nine((cell) => (onKeys[cell] ? litFace(colourOf(onKeys[cell])) : DARK_FACE)),
    captions: nine((cell) => (onKeys[cell] ? say(onKeys[cell].text, onKeys[cell].values) : '')),
  };
}

function isHidden({ moment }: View, round: Round): boolean {
  const { fadeAfterMs } = round.rules;
  if (fadeAfterMs === undefined || round.end) return false;
  return (
    playedMs(round, moment.now) >= fadeAfterMs || moment.reached(whenPlayed(round, fadeAfterMs))
  );
}

/** A fixed puzzle without hints must not give its answer away. */
export function shownMistake({ state }: View, round: Round): Mistake | undefined {
  return isRestricted(state.config) ? undefined : mistakeOf(round);
}

/** How long the board takes to play a round's mistake again; 0 if it does not. */
export function reviewMs(view: View, round: Round): number {
  const isShown = round.playedBy.kind === 'people' && view.style.effects !== 'off';
  return isShown && shownMistake(view, round) ? 2 * REVIEW_STEP_MS : 0;
}

function reviewPicture(view: View, round: Round): Picture | undefined {
  const { moment } = view;
  const start = (round.end?.at ?? Infinity) + TIMING.ending;
  const mistake = moment.reached(start) && shownMistake(view, round);
  if (!mistake || moment.reached(start + reviewMs(view, round))) return undefined;
  const position = moment.reached(start + REVIEW_STEP_MS) ? mistake.to : mistake.from;
  const faces = positionFaces(view, round.game, position);
  return { kind: 'review', round, move: mistake.move, mark: 'mistake', position, faces };
}

/** After a lost puzzle's ending, the board plays its solution once. */
function solutionPicture(view: View, round: Round): Picture | undefined {
  const { moment, state, style } = view;
  const start = (round.end?.at ?? Infinity) + BEFORE_SOLUTION_MS;
  if (style.effects === 'off' || !moment.reached(start)) return undefined;
  const step = solutionOf(round, state.config).find(
    (_, index) => !moment.reached(start + (index + 1) * SOLUTION_STEP_MS),
  );
  if (!step) return undefined;
  const faces = positionFaces(view, round.game, step.from);
  return { kind: 'review', round, move: step.move, mark: 'hint', position: step.from, faces };
}

export function pictureOf(view: View): Picture {
  const { state, style } = view;
  const { round, menu } = state;
  if (state.initials) return keysPicture(view, initialsKeys(state));
  if (menu) return keysPicture(view, menuItems(state, menu));
  if (isClosed(state)) return { kind: 'closed', faces: nine(() => DARK_FACE) };
  if (!round) {
    const dot = litFace(dim(style.palette.tints.white, 0.4), '.');
    return { kind: 'waiting', faces: nine((cell) => (cell === B2 ? dot : DARK_FACE)) };
  }
  if (!round.begun) return { kind: 'intro', faces: introFaces(view, round) };
  const hidden = isHidden(view, round);
  const faces = hidden
    ? nine(() => ({ ...DARK_FACE, symbol: '?' }))
    : positionFaces(view, round.game, round.position);
  return (
    reviewPicture(view, round) ??
    solutionPicture(view, round) ?? { kind: 'position', round, hidden, faces }
  );
}
