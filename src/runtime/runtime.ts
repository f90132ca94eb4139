// Puts the Node parts together. Each is given only what it uses.
import type { ArcadeConfig, Opening, Step } from '../arcade/config.ts';
import type { Status } from '../arcade/status.ts';
import type { Board } from '../board/board.ts';
import { appearanceOf } from '../engine/appearance.ts';
import { Engine } from '../engine/engine.ts';
import type { EventStream, FaultEvent, Listener, WrongLineEvent } from '../engine/events.ts';
import { newConfig } from '../engine/loop.ts';
import { Problems } from '../engine/problems.ts';
import type { PlayerInput } from '../grid/input.ts';
import type { Texts } from '../grid/text.ts';
import type { Game } from '../kit/game.ts';
import { loadLanguage } from '../languages/index.ts';
import type { OpenBoard } from '../ports/backends.ts';
import type { Display } from '../scene/scene.ts';
import { Journal } from '../store/journal/journal.ts';
import type { LoadedSettings } from '../store/settings/load.ts';
import type { Settings } from '../store/settings/settings.ts';
import { LiveSettings } from '../venue/live-settings.ts';
import { ProgressKeeper } from '../venue/props/progress.ts';
import { liveConfig } from './config.ts';
import { Venue } from './venue.ts';

interface RuntimeInputs extends OpenBoard {
  readonly boardOptional: boolean;
  readonly loaded: LoadedSettings;
  readonly events: EventStream;
  readonly games: Map<string, Game>;
  /** The games that the menu offers with these settings. */
  readonly menu: (settings: Settings) => ArcadeConfig['games'];
  readonly steps: () => readonly Step[];
  /** The shipped texts of `kiosk.language`. */
  readonly translation: Texts;
  readonly seed: number;
  readonly opening: Opening | undefined;
  readonly speed?: number;
  /** Left out for a replay, which stores nothing and has no hours, props or kiosk. */
  readonly venue?: { readonly kiosk: boolean };
}

/** The arcade, running with its settings, board, screens and journal. */
export class Runtime {
  readonly board: Board;
  /** By their entry in `play.games`. After a change to it, call `replaceGame`. */
  readonly games: Map<string, Game>;
  readonly engine: Engine;
  readonly live: LiveSettings;
  readonly journal: Journal;
  readonly problems = new Problems((text) => this.log(text));
  readonly #inputs: RuntimeInputs;
  readonly #faultyKeys = new Set<string>();
  /** A finished game on the simulator has no timer or port to hold the process open. */
  readonly #keepAlive: NodeJS.Timeout;
  readonly #progress: ProgressKeeper | undefined;
  #venue: Venue | undefined;
  #notice: string | undefined;
  #closing: Promise<void> | undefined;

  /** Whoever subscribes as soon as this resolves misses nothing. It closes the board if it fails. */
  static async start(inputs: RuntimeInputs): Promise<Runtime> {
    const { board, events } = inputs;
    let runtime: Runtime | undefined;
    try {
      runtime = new Runtime(inputs);
      if (runtime.#progress) await runtime.#startVenue(runtime.#progress);
      runtime.engine.start();
      const kiosk = runtime.#venue?.kiosk;
      if (kiosk) events.queue({ type: 'kiosk', url: kiosk.url });
      return runtime;
    } catch (error) {
      await (runtime ?? board).close();
      throw error;
    }
  }

  private constructor(inputs: RuntimeInputs) {
    const { board, loaded, events, games, translation, seed, opening, venue } = inputs;
    const { settings } = loaded;
    const log = (text: string): void => events.log(text);
    this.board = board;
    this.games = games;
    this.#inputs = inputs;
    this.live = new LiveSettings(loaded, this.problems, log);
    this.journal = new Journal(settings.dataDir, {
      warn: log,
      onProblem: (text) => this.problems.report('journal', text),
      onChange: () => this.#venue?.kiosk?.refreshScores(),
    });
    const config = this.#config();
    const { problems } = this;
    this.#progress = venue && new ProgressKeeper({ ...inputs, ...venue, settings, problems, log });
    const { step, solved } = this.#progress?.atStart ?? {};
    this.engine = new Engine({
      ...inputs,
      config: newConfig(board, {
        ...config,
        seed,
        opening,
        step,
        puzzle: { ...config.puzzle, solved },
      }),
      appearance: appearanceOf(settings, games, settings.kiosk.language, translation),
      appearanceIn: async (language = this.settings.kiosk.language) => {
        const texts = await loadLanguage(language, games.values());
        return { ...appearanceOf(this.settings, games, language, texts), notice: this.#notice };
      },
      journal: venue && this.journal,
      asksInitials: () => this.#venue?.kiosk !== undefined && this.settings.kiosk.initials,
      defer: setImmediate,
    });
    this.live.onChange(() => {
      this.engine.loop.send({ type: 'configure', changes: this.#config() });
      void this.engine.restyle();
      this.#venue?.kiosk?.applySettings(this.settings);
      events.announce({ type: 'settings' });
    });
    this.#keepAlive = setInterval(() => undefined, 2 ** 30);
  }

  /** The values in force now. */
  get settings(): Settings {
    return this.live.settings;
  }

  /** The same, with where each value came from. */
  get loaded(): LoadedSettings {
    return this.live.loaded;
  }

  /** What a `state` event would say now. */
  get status(): Status {
    return this.engine.status;
  }

  /** What `/health` answers. */
  health(): object {
    return this.#venue?.health() ?? {};
  }

  /**
   * Reports every event, after the board has had its frame, until the returned function is called.
   * An error that a listener throws is logged.
   */
  subscribe(listener: Listener): () => void {
    return this.#inputs.events.subscribe(listener);
  }

  /** Adds to the stream. While a cell's key has a fault, it counts as a dead key. */
  emit(event: FaultEvent | WrongLineEvent): void {
    this.#inputs.events.queue(event);
    if (event.type !== 'fault') return;
    this.#faultyKeys[event.active ? 'add' : 'delete'](event.key);
    this.engine.loop.send({ type: 'configure', changes: this.#config() });
  }

  log(text: string): void {
    this.#inputs.events.log(text);
  }

  send(input: PlayerInput): void {
    this.engine.send(input);
  }

  /** Executes an input line such as `reset` or `press A1` at once. Returns what is wrong with it. */
  sendLine(line: string): string | undefined {
    return this.engine.sendLine(line);
  }

  /** Executes a script's lines in turn, each when the arcade is ready for it. Returns how they ended. */
  playLines(lines: AsyncIterable<string> | Iterable<string>): Promise<'quit' | 'end'> {
    return this.engine.playLines(lines);
  }

  /** Shows the arcade on one more screen, which is yours to close. */
  addDisplay(display: Display): void {
    this.engine.loop.addDisplay(display);
  }

  /** Plays `game` in place of the one that had this id. */
  replaceGame(id: string, game: Game): void {
    this.engine.loop.send({ type: 'configure', changes: this.#config() });
    this.engine.loop.send({ type: 'reloaded', id, game });
  }

  /** Shows a text on every screen until it is called with none, and takes up the games' texts anew. */
  showNotice(text?: string): void {
    this.#notice = text;
    void this.engine.restyle();
  }

  /** Darkens the board at once, finishes writing, and frees everything. Safe to call twice. */
  close(): Promise<void> {
    return (this.#closing ??= this.#shutDown().finally(() => clearInterval(this.#keepAlive)));
  }

  #config(): ReturnType<typeof liveConfig> {
    const { menu, steps } = this.#inputs;
    return liveConfig(this.settings, menu(this.settings), steps(), this.#faultyKeys);
  }

  async #startVenue(progress: ProgressKeeper): Promise<void> {
    const { engine, journal, live, problems } = this;
    const onFault = (fault: FaultEvent): void => this.emit(fault);
    const parts = { engine, journal, live, problems, progress, onFault };
    this.#venue = new Venue({ ...this.#inputs, ...parts });
    await this.#venue.startProps();
    if (this.#inputs.venue?.kiosk) await this.#venue.startKiosk();
  }

  async #shutDown(): Promise<void> {
    this.engine.stop();
    const closeJournal = this.engine.saved().then(() => this.journal.close());
    const closeParts = async (): Promise<void> => {
      await this.#inputs.events.flush();
      await Promise.all([this.live.close(), this.#venue?.close()]);
    };
    await Promise.all([this.board.close(), closeParts(), closeJournal]);
    await this.#inputs.events.flush();
  }
}
