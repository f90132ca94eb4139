import type { ArcadeInput, ArcadeState } from '../arcade/state.ts';
import { statusChanged, statusOf, type Status } from '../arcade/status.ts';
import type { Board } from '../board/board.ts';
import { VERSION } from '../common/version.ts';
import type { PlayerInput } from '../grid/input.ts';
import type { Kiosk } from '../kiosk/server.ts';
import { loadLanguage } from '../languages/index.ts';
import type { Display } from '../scene/scene.ts';
import { Journal } from '../store/journal/journal.ts';
import type { LoadedSettings } from '../store/settings/load.ts';
import type { Settings } from '../store/settings/settings.ts';
import { startProps } from '../venue/props/index.ts';
import { startVenue, type Venue } from '../venue/venue.ts';
import { appearanceOf, liveConfig, type LiveConfig } from './config.ts';
import type { EventStream, FaultEvent, Listener, WrongLineEvent } from '../engine/events.ts';
import type { Games } from './games.ts';
import { parseLine, playLines } from '../engine/lines.ts';
import { Loop, newConfig } from '../engine/loop.ts';
import { Problems } from '../engine/problems.ts';
import { watchPuzzle } from './puzzle.ts';
import { Recorder } from './recorder.ts';
import type { Setup } from './setup.ts';
import { throughSwitches } from '../engine/switches.ts';

/** Something that is started with the runtime, before the first event, and closed after the last. */
export interface Closable {
  close(): Promise<void> | void;
}

/** The arcade, running with its settings, board, screens and journal. */
export class Runtime {
  readonly board: Board;
  readonly journal: Journal;
  /** Every game that the menu can offer, by its entry in `play.games`: an id, or a file's path. */
  readonly games: Games;
  readonly problems = new Problems((text) => this.log(text));
  readonly #events: EventStream;
  readonly #loop: Loop;
  readonly #recorder: Recorder;
  readonly #menu: Setup['menu'];
  /** Resolves once the arcade has had the input. */
  readonly #deliver: (input: ArcadeInput) => Promise<void>;
  readonly #parts: Closable[] = [];
  readonly #faultyKeys = new Set<string>();
  /** A finished game on the simulator has no timer or port to hold the process open. */
  readonly #keepAlive: NodeJS.Timeout;
  #loaded: LoadedSettings;
  #venue: Venue | undefined;
  #kiosk: Kiosk | undefined;
  #visitorsLanguage: string | undefined;
  #running = false;
  #closing: Promise<void> | undefined;

  /** Whoever subscribes as soon as this resolves misses nothing. It closes the board if it fails. */
  static async start(setup: Setup): Promise<Runtime> {
    let runtime: Runtime | undefined;
    try {
      runtime = new Runtime(setup);
      if (!(setup.opening && 'replay' in setup.opening)) await runtime.#startParts(setup.kiosk);
      runtime.#begin();
      return runtime;
    } catch (error) {
      await (runtime ?? setup.board).close();
      throw error;
    }
  }

  private constructor(setup: Setup) {
    const { board, switches, boardOptional, events, seed, opening, solved, speed } = setup;
    this.board = board;
    this.games = setup.games;
    this.#events = events;
    this.#loaded = setup.loaded;
    this.#menu = setup.menu;
    this.journal = new Journal(this.settings.dataDir, {
      warn: (text) => this.log(text),
      onProblem: (text) =>
        text ? this.problems.report('journal', text) : this.problems.clear('journal'),
      onChange: () => this.#kiosk?.refreshScores(),
    });
    this.#recorder = new Recorder(this.journal, (input) => {
      // Initials need the page: the board alone cannot show letters.
      if (this.#kiosk && this.settings.kiosk.initials) this.#loop.send(input);
    });

    // Before the loop listens to the board, so that a link is told before what it causes.
    events.follow(board);

    const live = this.#configured();
    const config = newConfig(board, { ...live, seed, opening, puzzle: { ...live.puzzle, solved } });
    const appearance = appearanceOf(this.settings, this.games, this.#language, setup.translation);
    this.#loop = new Loop({ board, config, appearance, boardOptional, speed });
    for (const event of this.#loop.state.events) events.pass(event);
    this.#loop.onStep((after, before) => this.#tell(after, before));
    const direct = (input: ArcadeInput): void => this.#loop.send(input);
    this.#deliver = switches
      ? throughSwitches(switches, direct, (text) => this.log(text))
      : async (input) => direct(input);
    this.#keepAlive = setInterval(() => undefined, 2 ** 30);
  }

  /** The values in force now. */
  get settings(): Settings {
    return this.#loaded.settings;
  }

  /** The same, with where each came from. */
  get loaded(): LoadedSettings {
    return this.#loaded;
  }

  /** What a `state` event would say now. */
  get status(): Status {
    return statusOf(this.#loop.state);
  }

  /** Whether the puzzle is solved, and waits for `reset`. */
  get staysSolved(): boolean {
    return this.#loop.state.solved;
  }

  /** What `/health` answers. */
  health(): object {
    return this.#venue?.health() ?? {};
  }

  /**
   * Reports every event, after the board has had its frame, until the returned function is called.
   * A listener that throws costs a log line.
   */
  subscribe(listener: Listener): () => void {
    return this.#events.subscribe(listener);
  }

  /** Adds to the stream. While a cell's key has a fault, it counts as a dead key. */
  emit(event: FaultEvent | WrongLineEvent): void {
    this.#events.queue(event);
    if (event.type !== 'fault') return;
    this.#faultyKeys[event.active ? 'add' : 'delete'](event.key);
    this.#loop.send({ type: 'configure', changes: this.#configured() });
  }

  log(text: string): void {
    this.#events.log(text);
  }

  send(input: PlayerInput): void {
    void this.#deliver(input);
  }

  /** Obeys an input line such as `reset`, `solve` or `press A1` at once. Gives what is wrong with it. */
  sendLine(line: string): string | undefined {
    const input = parseLine(line);
    if (!input.ok) return input.error;
    if (input.value === 'quit') return 'Only the program that started the arcade can quit it.';
    void this.#obey(input.value);
    return undefined;
  }

  /** Obeys a script's lines in turn, each when the arcade is ready for it. Says how they ended. */
  playLines(lines: AsyncIterable<string> | Iterable<string>): Promise<'quit' | 'end'> {
    return playLines(lines, this.#loop, this.#events, (input) => this.#obey(input));
  }

  /** Shows the arcade on one more screen, which is yours to close. */
  addDisplay(display: Display): void {
    this.#loop.addDisplay(display);
  }

  /** Puts changed settings in force at once, but for the board, the wiring and the kiosk's address. */
  apply(loaded: LoadedSettings): void {
    this.#loaded = loaded;
    this.#loop.send({ type: 'configure', changes: this.#configured() });
    void this.#restyle();
    this.#kiosk?.applySettings(this.settings);
    this.#events.announce({ type: 'settings' });
  }

  /** Closes once the round in progress has ended, or with null opens again. */
  setClosed(closed: { readonly opensAt: Date | null } | null): void {
    const opensAt = closed?.opensAt?.getTime();
    this.#loop.send({ type: 'hours', closed: closed !== null, opensAt });
  }

  /** Shows a visitor's language until they have left. */
  setLanguage(language: string | undefined): void {
    if (language === this.#visitorsLanguage) return;
    this.#visitorsLanguage = language;
    void this.#restyle();
  }

  /** Stops the round's clock until the returned function is called. */
  pause(): () => void {
    return this.#loop.pause();
  }

  /** Keeps the arcade off the board's keys, lights and sounder until the returned function is called. */
  borrowBoard(): () => void {
    return this.#loop.lendBoard();
  }

  /** Darkens the board at once, finishes writing, and frees everything. Safe to call twice. */
  close(): Promise<void> {
    return (this.#closing ??= this.#shutDown().finally(() => clearInterval(this.#keepAlive)));
  }

  async #startParts(kiosk = false): Promise<void> {
    void this.journal.refresh();
    this.subscribe((event) => this.#recorder.hear(event));
    watchPuzzle(this.#loop, this.problems);
    const venue = (this.#venue = startVenue(this));
    this.#parts.push(venue);
    this.#parts.push(...(await startProps(this, kiosk)));
    if (!kiosk) return;
    const { startKiosk } = await import('../kiosk/server.ts');
    this.#kiosk = await startKiosk({
      settings: this.settings,
      version: VERSION,
      send: (input) => this.send(input),
      setLanguage: (language) => this.setLanguage(language),
      bestScores: () => this.journal.bestScores(),
      health: () => venue.health(),
      log: (text) => this.log(text),
      staff: venue.staff,
    });
    this.#parts.push(this.#kiosk);
    this.addDisplay(this.#kiosk);
  }

  #begin(): void {
    if (this.status.phase !== 'waiting') this.#events.queue({ type: 'state', ...this.status });
    this.#running = true;
    this.#loop.start();
    if (this.#kiosk) this.#events.queue({ type: 'kiosk', url: this.#kiosk.url });
    setImmediate(() => void this.#events.flush());
  }

  async #shutDown(): Promise<void> {
    this.#running = false;
    this.#loop.stop();
    const closeParts = async (): Promise<void> => {
      await this.#events.flush();
      await Promise.all(this.#parts.map(async (part) => part.close()));
    };
    await Promise.all([this.board.close(), closeParts(), this.#recorder.close()]);
    await this.#events.flush();
  }

  #obey(input: ArcadeInput): Promise<void> {
    void this.#deliver({ type: 'line' });
    return this.#deliver(input);
  }

  #configured(): LiveConfig {
    return liveConfig(this.settings, this.#menu(this.settings), this.#faultyKeys);
  }

  #tell(after: ArcadeState, before: ArcadeState): void {
    for (const event of after.events) {
      if (event.type === 'visitorLeft') this.setLanguage(undefined);
      else this.#events.pass(event);
    }
    if (!this.#running || !statusChanged(before, after)) return;
    try {
      this.#events.queue(this.#recorder.stateEvent(after));
    } catch (error) {
      this.#loop.blame(error);
    }
  }

  get #language(): string {
    return this.#visitorsLanguage ?? this.settings.kiosk.language;
  }

  async #restyle(): Promise<void> {
    const language = this.#language;
    const translation = await loadLanguage(language);
    if (language !== this.#language) return;
    this.#loop.restyle(appearanceOf(this.settings, this.games, language, translation));
  }
}
