// The one place where the browser's parts are put together.
import type { ArcadeConfig } from '../arcade/config.ts';
import type { ArcadeState } from '../arcade/state.ts';
import type { Board, VirtualBoard } from '../board/board.ts';
import { createSimBoard } from '../board/sim.ts';
import { Listeners } from '../common/listeners.ts';
import { oneAtATime } from '../common/wait.ts';
import { appearanceOf, type Appearance } from '../engine/appearance.ts';
import { Engine } from '../engine/engine.ts';
import { EventStream, type RuntimeEvent } from '../engine/events.ts';
import { newConfig } from '../engine/loop.ts';
import { fillText, type Texts, type TextValues } from '../grid/text.ts';
import { loadLanguage } from '../languages/index.ts';
import type { ClientMessage, LinkMessage, PageConfig, PageLink } from '../page/protocol.ts';
import { aboutIn, pageWording } from '../page/texts.ts';
import type { Scene } from '../scene/scene.ts';
import { DeviceJournal } from './journal.ts';
import { preferencesOf, type Preferences } from './preferences.ts';
import type { Site } from './site.ts';
import type { Store } from './store.ts';
import { WEB_TEXTS, type WebTextId } from './texts.ts';

/** One of the site's texts, or a message for a game's author. */
type Notice = string | readonly [id: WebTextId, values?: TextValues];

/** The arcade in a browser, and the page's link to it. */
export class Host implements PageLink {
  readonly site: Site;
  readonly store: Store;
  readonly journal: DeviceJournal;
  readonly games: ArcadeConfig['games'];
  preferences: Preferences;
  scene: Scene | undefined;
  /** What the bar above the game says, until it is dismissed. */
  notice: Notice | undefined;
  readonly #changes = new Listeners();
  /** After a change of the scene, the notice, the texts or the store. */
  readonly onChange = this.#changes.add;
  readonly #events = new Listeners<[RuntimeEvent]>();
  /** The events of every engine that this host starts. */
  readonly onEvent = this.#events.add;
  readonly #steps = new Listeners<[after: ArcadeState, before: ArcadeState]>();
  /** The steps of every engine that this host starts. */
  readonly onStep = this.#steps.add;
  readonly #inTurn = oneAtATime();
  #receive: (message: LinkMessage) => void = () => undefined;
  #appearance: Appearance;
  /** The last one that could be loaded. */
  #translation: readonly [language: string, texts: Texts] = ['en', {}];
  #board: { board: Board; switches?: VirtualBoard } = { board: createSimBoard() };
  #engine: Engine | undefined;

  static async create(site: Site, games: Host['games'], store: Store): Promise<Host> {
    const host = new Host(site, games, store);
    await Promise.all([host.#loadAppearance(), host.#readJournal()]);
    return host;
  }

  private constructor(site: Site, games: Host['games'], store: Store) {
    this.site = site;
    this.games = games;
    this.store = store;
    this.journal = new DeviceJournal(store);
    this.preferences = preferencesOf(store, site);
    this.#appearance = appearanceOf(site.appearance, games, ...this.#translation);
    let { problem } = store;
    if (problem) this.notice = [`web.store_${problem}`];
    store.onChange(() => {
      if (store.problem !== problem) this.notify(store.problem && [`web.store_${store.problem}`]);
      problem = store.problem;
      this.#followStore();
    });
  }

  get engine(): Engine | undefined {
    return this.#engine;
  }

  get pageConfig(): PageConfig {
    const { volume, effects } = this.preferences;
    const { language, texts } = this.#appearance;
    const { page, look } = this.site;
    const wording = { ...pageWording(language, texts), about: aboutIn(look, language) };
    return { ...page, ...look, ...wording, volume, calm: effects !== 'full' };
  }

  /** One of the site's own texts, in the person's language. */
  readonly text = (id: WebTextId, values?: TextValues): string => {
    const { language, texts } = this.#appearance;
    return fillText(texts[id] ?? WEB_TEXTS[id], values, language);
  };

  /** One of a game's texts, in the person's language. */
  gameText(game: string, id: string): string | undefined {
    return this.#appearance.texts[id] ?? this.games.find((one) => one.id === game)?.texts?.[id];
  }

  notify(notice: Notice | undefined): void {
    this.notice = notice;
    this.#changes.emit();
  }

  /** Waits for an `import()`. If that fails, as it may offline, it says so and gives undefined. */
  load<Part>(loading: Promise<Part>): Promise<Part | undefined> {
    return loading.catch(() => {
      this.notify(['web.not_loaded']);
      return undefined;
    });
  }

  open(receive: (message: LinkMessage) => void): void {
    this.#receive = receive;
  }

  send(message: ClientMessage): void {
    if (message.type === 'language') void this.store.set('language', message.language);
    else this.#engine?.send(message);
  }

  /** Starts the arcade afresh, in place of the one that runs: in attract mode, or with an opening. */
  start(config: Partial<ArcadeConfig> = {}): void {
    this.#engine?.stop();
    const { site, games, preferences } = this;
    const events = new EventStream();
    events.subscribe((event) => {
      if (event.type === 'log') console.warn(event.text);
      this.#events.emit(event);
    });
    const engine = (this.#engine = new Engine({
      ...this.#board,
      boardOptional: true,
      events,
      config: newConfig(this.#board.board, {
        ...site.arcade,
        ...this.#chosen(),
        games,
        showsScores: true,
        ...config,
      }),
      appearance: this.#appearance,
      appearanceIn: async () => this.#appearance,
      journal: this.journal,
      asksInitials: () => site.asksInitials,
      // A timer could come after the next frame.
      defer: (task) => queueMicrotask(task),
    }));
    let { muted } = preferences;
    engine.loop.onStep((state, before) => {
      this.#steps.emit(state, before);
      if (state.muted === muted) return;
      muted = state.muted;
      queueMicrotask(
        () => void (muted === this.preferences.muted || this.store.set('muted', muted)),
      );
    });
    engine.loop.addDisplay({
      showScene: (scene) => {
        // Today's tables change at midnight too.
        if (scene.showsScores && !this.scene?.showsScores) this.#showScores();
        this.scene = scene;
        this.#receive({ type: 'scene', scene });
        this.#changes.emit();
      },
      playTune: (tune) => this.#receive({ type: 'tune', tune }),
      close: async () => undefined,
    });
    this.#showScores();
    engine.start();
  }

  /**
   * Starts the arcade afresh on this board, or with none on the screen alone. Presses on the screen
   * go through `switches`, if given. The board is the caller's to close.
   */
  useBoard(board: Board = createSimBoard(), switches?: VirtualBoard): void {
    this.#board = { board, switches };
    this.start();
  }

  /** Starts the arcade afresh, at its menu. */
  showMenu(): void {
    this.forgetLink();
    this.start();
    this.send({ type: 'menu' });
  }

  /** Takes the link out of the address. */
  forgetLink(): void {
    if (location.hash) history.replaceState(null, '', location.pathname + location.search);
  }

  /** Stops the round's clock until the returned function is called. */
  pause(): () => void {
    return this.#engine?.loop.pause() ?? (() => undefined);
  }

  #chosen(): Partial<ArcadeConfig> {
    return { muted: this.preferences.muted, intros: this.preferences.effects !== 'off' };
  }

  #showScores(): void {
    this.#receive({ type: 'scores', scores: this.journal.bestScores() });
  }

  async #readJournal(): Promise<void> {
    if (await this.load(this.journal.read())) this.#showScores();
  }

  #followStore(): void {
    const before = JSON.stringify(this.preferences);
    this.preferences = preferencesOf(this.store, this.site);
    this.#showScores();
    void this.#readJournal();
    this.#changes.emit();
    if (JSON.stringify(this.preferences) === before) return;
    void this.#inTurn(async () => {
      await this.#loadAppearance();
      this.#receive({ type: 'config', config: this.pageConfig });
      this.#engine?.loop.send({ type: 'configure', changes: this.#chosen() });
      this.#engine?.loop.restyle(this.#appearance);
      this.#changes.emit();
    });
  }

  async #loadAppearance(): Promise<void> {
    const { appearance } = this.site;
    const { language, effects, palette } = this.preferences;
    const texts: Texts | undefined = await this.load(loadLanguage(language, this.games.values()));
    if (texts) this.#translation = [language, texts];
    const settings = { ...appearance, light: { ...appearance.light, effects, palette } };
    this.#appearance = appearanceOf(settings, this.games, ...this.#translation);
  }
}
