import { waitsForPlayers } from '../arcade/chain.ts';
import { isRestricted } from '../arcade/config.ts';
import { initialsKeys } from '../arcade/initials.ts';
import { menuItems, type MenuItem } from '../arcade/menus.ts';
import { totalAtStake } from '../arcade/result.ts';
import { mistakeOf, solutionOf, type Mistake } from '../arcade/review.ts';
import {
  bestMove,
  changedAt,
  isLive,
  levelCount,
  playedMs,
  stageOf,
  whenPlayed,
  type Round,
} from '../arcade/round.ts';
import { isClosed, type ArcadeState } from '../arcade/state.ts';
import { TIMING } from '../arcade/timing.ts';
import { timesOutAt } from '../arcade/visit.ts';
import {
  detailed,
  type Game,
  type Look,
  type Piece,
  type PlainLook,
  type Shape,
} from '../kit/game.ts';
import type { Move } from '../kit/rules.ts';
import type { Moment, RoundView } from '../kit/view.ts';
import { B2, nine, rowOf, type Cell, type Nine } from '../grid/cell.ts';
import type { Side } from '../grid/choices.ts';
import { BLACK, dim, isDark, type Rgb } from '../grid/colour.ts';
import type { CellFace } from './scene.ts';
import type { Style } from './style.ts';

/** After the ending's animation, the position before the mistake and the one after it each show this long. */
const REVIEW_STEP_MS = 2000;
/** The loss, and the level that a campaign reached, are shown first. */
const BEFORE_SOLUTION_MS = 4000;
const SOLUTION_STEP_MS = 1200;
/** Long enough that no mashing makes one key flash three times in a second. */
export const REFUSAL_MS = 400;
export const WARNING_MS = 10_000;

const DARK: CellFace = { colour: BLACK, symbol: ' ', piece: null };
const SIDE_SHAPES: Readonly<Record<Side, Shape>> = { green: 'disc', red: 'diamond' };

/** All that is needed to draw one state at one instant. */
export interface View {
  readonly state: ArcadeState;
  readonly style: Style;
  readonly moment: Moment;
}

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

/** A round as its game's own words and lights see it. */
export function roundView({ style, moment }: View, round: Round): RoundView {
  const { game, position, mode, level, rules, change, end, clock } = round;
  const ms = playedMs(round, moment.now) + (end ? moment.now - end.at : 0);
  const { effects, palette, say } = style.forGame(game);
  return {
    position,
    mode,
    level,
    topic: stageOf(round)?.topic,
    rules,
    change:
      change && !change.undone
        ? {
            from: change.from,
            to: position,
            move: change.move,
            released: change.released,
            atMs: change.atMs,
          }
        : undefined,
    end: end
      ? { result: end.result, winner: end.winner, line: end.line, atMs: clock.ms }
      : undefined,
    moment: moment.onClock(ms, end !== null || clock.since !== null),
    effects,
    palette,
    say,
  };
}

function lit(colour: Rgb, symbol = '#'): CellFace {
  return { colour, symbol, piece: null };
}

function litColour({ state, style }: View): Rgb {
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
  if (kindOf(look) === 'dark') return DARK;
  if (typeof look !== 'string') return lit(dim(look, 1));
  if (look === 'half') return lit(palette.half, '+');
  if (look !== 'green' && look !== 'red') return lit(litColour(view));
  const symbol = view.style.forGame(game).sideName(look).charAt(0);
  return { colour: palette.sides[look], symbol, piece: look, shape: shapeOf(game, look) };
}

/** A label is translated if the game has a text for it. */
export function labelOf({ style: { say } }: View, game: Game, look: Look): string | undefined {
  const { label } = detailed(look);
  const id = `${game.id}.label.${label}`;
  return label && say.has(id) ? Array.from(say(id)).slice(0, 3).join('') : label;
}

export function faceOf(view: View, game: Game, look: Look): CellFace {
  const { shape, symbol } = pieceOf(game, look);
  const { look: plain, colour } = detailed(look);
  const text = labelOf(view, game, look);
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

export function positionFaces(view: View, { game }: Round, position: unknown): Nine<CellFace> {
  const looks = looksOf(view, game, position);
  return nine((cell) => faceOf(view, game, looks[cell]));
}

/** A level as that many lit cells. Past nine they are lit again, in a second colour. */
export function levelFaces({ style: { palette } }: View, level: number): Nine<CellFace> {
  return nine((cell) => {
    if (cell < level - 9) return lit(palette.tints.violet, '@');
    return cell < level ? lit(palette.tints.orange) : DARK;
  });
}

function introFaces(view: View, round: Round): Nine<CellFace> {
  if (levelCount(round) > 1) return levelFaces(view, round.level);
  const rowsGone = round.paused ? 0 : view.moment.beat(round.dealtAt, round.introMs / 3);
  return nine((cell) => (rowOf(cell) >= rowsGone ? lit(view.style.palette.tints.white) : DARK));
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
    faces: nine((cell) => (onKeys[cell] ? lit(colourOf(onKeys[cell])) : DARK)),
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
  const faces = positionFaces(view, round, position);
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
  const faces = positionFaces(view, round, step.from);
  return { kind: 'review', round, move: step.move, mark: 'hint', position: step.from, faces };
}

export function pictureOf(view: View): Picture {
  const { state, style } = view;
  const { round, menu } = state;
  if (state.initials) return keysPicture(view, initialsKeys(state));
  if (menu) return keysPicture(view, menuItems(state, menu));
  if (isClosed(state)) return { kind: 'closed', faces: nine(() => DARK) };
  if (!round) {
    const dot = lit(dim(style.palette.tints.white, 0.4), '.');
    return { kind: 'waiting', faces: nine((cell) => (cell === B2 ? dot : DARK)) };
  }
  if (!round.begun) return { kind: 'intro', faces: introFaces(view, round) };
  const hidden = isHidden(view, round);
  const faces = hidden
    ? nine(() => ({ ...DARK, symbol: '?' }))
    : positionFaces(view, round, round.position);
  return (
    reviewPicture(view, round) ??
    solutionPicture(view, round) ?? { kind: 'position', round, hidden, faces }
  );
}

/** The move to point at: a hint that was asked for, or a lesson's guidance. */
export function suggestion(round: Round): { readonly move: Move; readonly at: number } | undefined {
  if (round.hint) return round.hint;
  const isGuided = isLive(round) && stageOf(round)?.guided && !round.game.secret;
  const move = isGuided ? bestMove(round) : undefined;
  return move && { move, at: changedAt(round) };
}

export function isDimmed({ state, moment }: View): boolean {
  const { dimAfterMs } = state.config;
  return (
    dimAfterMs > 0 &&
    state.round?.playedBy.kind !== 'replay' &&
    moment.reached(state.lastInputAt + dimAfterMs)
  );
}

export function isRefused({ state, moment }: View, cell: Cell): boolean {
  const at = state.refusedAt[cell];
  return at !== null && !moment.reached(at + REFUSAL_MS);
}

/** When the round's last seconds began, while its clock runs in them; else undefined. */
export function lastSecondsSince({ moment }: View, round: Round): number | undefined {
  const since = whenPlayed(round, (round.rules.timeLimitMs ?? Infinity) - WARNING_MS);
  return moment.reached(since) ? since : undefined;
}

/** When the "Still there?" warning began; undefined while it is not showing. */
export function idleWarningSince({ state, moment }: View): number | undefined {
  const { round, initials, lastInputAt, solved } = state;
  const isUnfinished = round?.playedBy.kind === 'people' && (!round.end || totalAtStake(round) > 0);
  const at = timesOutAt(state);
  if (at === Infinity || !(initials ?? (isUnfinished && !solved))) return undefined;
  if (waitsForPlayers(state)) return undefined;
  const since = at - Math.min(TIMING.idleWarning, (at - lastInputAt) / 2);
  return moment.reached(since) ? since : undefined;
}
