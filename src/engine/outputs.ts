import type { ArcadeState } from '../arcade/state.ts';
import type { Board, Lamps } from '../board/board.ts';
import { nine } from '../grid/cell.ts';
import { sameFrame, type Frame, type Rgb } from '../grid/colour.ts';
import { sceneOf } from '../scene/describe.ts';
import { colourLevels, faceLevels, FlashLimit, lampLevels } from '../scene/flash-limit.ts';
import { lampsOf } from '../scene/lamps.ts';
import { lightsOf, toLedFrame } from '../scene/lights.ts';
import { Moment } from '../kit/view.ts';
import type { View } from '../scene/view.ts';
import type { CellFace, Display, Scene, SceneCell } from '../scene/scene.ts';
import { TextFlashLimit } from '../scene/text-flash-limit.ts';
import { soundOf } from '../scene/tunes.ts';
import type { Appearance } from './appearance.ts';

const SCREEN_FRAMES_PER_SECOND = 60;
/** Attract mode runs all day, and each frame costs a write to the board. */
const ATTRACT_FRAMES_PER_SECOND = 20;

/** The cell with the face that the flash limit allows. Its texts and marks are left as they are. */
function withFace(cell: SceneCell, { text: _held, ...face }: CellFace): SceneCell {
  const { label, caption, marks, affects, text } = cell;
  return { ...face, label, caption, marks, affects, ...(text !== undefined && { text }) };
}

/**
 * If a player has acted since `before`, a way to draw this view without that action.
 * An error from the game here is ignored, since that state is no longer in play.
 */
function withoutLastInput<Drawn>(
  view: View,
  before: ArcadeState | undefined,
  draw: (view: View) => Drawn,
): (() => Drawn | undefined) | undefined {
  const { state, style, moment } = view;
  if (!before || before === state) return undefined;
  // Two presses can fall in one millisecond.
  if (state.lastInputAt === before.lastInputAt && state.lastInputAt !== state.now) return undefined;
  return () => {
    try {
      return draw({ state: before, style, moment: new Moment(moment.now) });
    } catch {
      return undefined;
    }
  };
}

/**
 * Shows states: on the board at once, and on the screens once the board's bytes are on their way.
 * Every picture passes the flash limit.
 */
export class Outputs {
  /** While the board is lent, it is sent nothing. */
  boardLent = false;
  /** The latest that the screens were given. */
  scene: Scene | undefined;
  readonly #board: Board;
  readonly #displays = new Set<Display>();
  readonly #onThrow: (error: unknown) => void;
  readonly #frameLimit: FlashLimit<Rgb>;
  readonly #lampLimit: FlashLimit<boolean>;
  readonly #faceLimit: FlashLimit<CellFace>;
  readonly #textLimit: TextFlashLimit;
  #appearance: Appearance;
  #lit: ArcadeState | undefined;
  #described: ArcadeState | undefined;
  #frame: Frame | undefined;
  #lamps: Lamps | undefined;
  #nextFrameAt = Infinity;
  #sceneText = '';
  #nextSceneAt = Infinity;

  /**
   * `onThrow` is called when a game throws while it is drawn. The last picture then stays.
   * `speed` is how many times faster than life the clock runs.
   */
  constructor(board: Board, appearance: Appearance, onThrow: (error: unknown) => void, speed = 1) {
    this.#frameLimit = new FlashLimit(colourLevels, speed);
    this.#lampLimit = new FlashLimit(lampLevels, speed);
    this.#faceLimit = new FlashLimit(faceLevels, speed);
    this.#textLimit = new TextFlashLimit(speed);
    this.#onThrow = onThrow;
    this.#board = board;
    this.#appearance = appearance;
  }

  /** When the lights or the scene next change with no step. */
  get nextChangeAt(): number {
    return Math.min(this.#nextFrameAt, this.#nextSceneAt);
  }

  get hasDisplays(): boolean {
    return this.#displays.size > 0;
  }

  add(display: Display): void {
    this.#displays.add(display);
    this.#sceneText = '';
    display.showTexts?.(this.#appearance.language, this.#appearance.texts);
    if (this.#frame) display.showFrame?.(this.#frame);
  }

  /** Takes effect with the next frame and scene. */
  restyle(appearance: Appearance): void {
    this.#appearance = appearance;
    this.#frame = undefined;
    for (const display of this.#displays)
      display.showTexts?.(appearance.language, appearance.texts);
  }

  /** The next frame is shown even if it equals the last. */
  forgetFrame(): void {
    this.#frame = undefined;
  }

  sceneIsDue(now: number): boolean {
    return this.#nextSceneAt <= now;
  }

  light(state: ArcadeState, now: number): void {
    const moment = new Moment(now);
    const view = { state, style: this.#appearance.style, moment };
    const hasLamps = (this.#board.lighting ?? 'colour') !== 'colour';
    const drawn = this.#draw(() => [lightsOf(view), hasLamps ? lampsOf(view) : undefined] as const);
    const frameMs = 1000 / this.#framesPerSecond(state);
    // On a fixed grid, so that a late timer does not lower the rate.
    this.#nextFrameAt =
      moment.nextChangeAt > now ? moment.nextChangeAt : (Math.floor(now / frameMs) + 1) * frameMs;
    if (!drawn) return;
    const [frame, lamps] = this.#limitLights(view, ...drawn);
    if (this.#frame && sameFrame(frame, this.#frame) && lamps?.join() === this.#lamps?.join())
      return;
    this.#frame = frame;
    this.#lamps = lamps;
    if (!this.boardLent) this.#board.show(toLedFrame(frame, this.#appearance.brightness), lamps);
    for (const display of this.#displays) display.showFrame?.(frame);
  }

  sound(before: ArcadeState, after: ArcadeState): void {
    const tune = soundOf(before, after);
    if (!tune) return;
    if (!this.boardLent) this.#board.play(tune);
    if (!after.muted) for (const display of this.#displays) display.playTune?.(tune);
  }

  describe(state: ArcadeState, now: number, board: Scene['board'], relayIsOn?: boolean): void {
    const moment = new Moment(now);
    const view = { state, style: this.#appearance.style, moment };
    const draw = (other: View): Scene => sceneOf(other, board, relayIsOn);
    const drawn = this.#draw(() => draw(view));
    this.#nextSceneAt = moment.nextChangeAt;
    if (!drawn) return;
    const { notice } = this.#appearance;
    const shown = notice ? { ...drawn, message: notice, watcherMessage: notice } : drawn;
    const scene = this.#limitScene(view, shown, draw);
    const text = JSON.stringify(scene);
    if (text === this.#sceneText) return;
    this.#sceneText = text;
    this.scene = scene;
    for (const display of this.#displays) display.showScene(scene);
  }

  #limitLights(view: View, frame: Frame, lamps: Lamps | undefined): [Frame, Lamps | undefined] {
    const { now } = view.moment;
    const shown: [Frame, Lamps | undefined] = [
      this.#frameLimit.limit(frame, now, withoutLastInput(view, this.#lit, lightsOf)),
      lamps && this.#lampLimit.limit(lamps, now, withoutLastInput(view, this.#lit, lampsOf)),
    ];
    this.#lit = view.state;
    const lampsAt = lamps ? this.#lampLimit.nextChangeAt : Infinity;
    this.#nextFrameAt = Math.min(this.#nextFrameAt, this.#frameLimit.nextChangeAt, lampsAt);
    return shown;
  }

  #limitScene(view: View, scene: Scene, draw: (view: View) => Scene): Scene {
    const { now } = view.moment;
    const without = withoutLastInput(view, this.#described, draw);
    const faces = this.#faceLimit.limit(scene.cells, now, without && (() => without()?.cells));
    const limited = this.#textLimit.limit(scene, now, without);
    this.#described = view.state;
    const heldUntil = Math.min(this.#faceLimit.nextChangeAt, this.#textLimit.nextChangeAt);
    this.#nextSceneAt = Math.min(this.#nextSceneAt, heldUntil);
    return { ...limited, cells: nine((cell) => withFace(limited.cells[cell], faces[cell])) };
  }

  #draw<Drawn>(draw: () => Drawn): Drawn | undefined {
    try {
      return draw();
    } catch (error) {
      this.#onThrow(error);
      return undefined;
    }
  }

  #framesPerSecond({ round }: ArcadeState): number {
    const { link } = this.#board;
    const most = link.status === 'connected' ? link.framesPerSecond : SCREEN_FRAMES_PER_SECOND;
    return round?.playedBy.kind === 'demo' ? Math.min(most, ATTRACT_FRAMES_PER_SECOND) : most;
  }
}
