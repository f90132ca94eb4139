// What runs around the arcade, except in a replay: hours, key faults, props, MQTT and the kiosk.
import { dirname } from 'node:path';
import type { Step } from '../arcade/config.ts';
import type { Board } from '../board/board.ts';
import { VERSION } from '../common/version.ts';
import type { Engine } from '../engine/engine.ts';
import type { EventStream, FaultEvent } from '../engine/events.ts';
import type { Problems } from '../engine/problems.ts';
import { watchPuzzle } from '../engine/puzzle-problem.ts';
import type { Game } from '../kit/game.ts';
import type { Kiosk } from '../kiosk/server.ts';
import type { StaffHost } from '../staff/host.ts';
import type { StaffSite } from '../staff/staff.ts';
import type { Journal } from '../store/journal/journal.ts';
import { publicHealth, watchHealth, type Health } from '../venue/health.ts';
import { keepHours } from '../venue/hours.ts';
import { KeyWatch } from '../venue/keys.ts';
import type { LiveSettings } from '../venue/live-settings.ts';
import type { ProgressKeeper } from '../venue/props/progress.ts';
import { startRelay, type RelayProp } from '../venue/props/relay.ts';

interface VenueInputs {
  readonly board: Board;
  readonly boardOptional: boolean;
  readonly engine: Engine;
  readonly events: EventStream;
  readonly games: ReadonlyMap<string, Game>;
  readonly journal: Journal;
  readonly live: LiveSettings;
  readonly problems: Problems;
  readonly progress: ProgressKeeper;
  readonly steps: () => readonly Step[];
  readonly onFault: (fault: FaultEvent) => void;
}

/** Start all of it before the first event, and close it after the last. */
export class Venue {
  kiosk: Kiosk | undefined;
  readonly #inputs: VenueInputs;
  readonly #keys: KeyWatch;
  readonly #relay: RelayProp;
  readonly #staffHealth: () => Health;
  readonly #parts: { close(): Promise<void> | void }[];
  #staff: Promise<StaffSite> | undefined;

  constructor(inputs: VenueInputs) {
    const { board, boardOptional, engine, events, journal, live, problems, progress } = inputs;
    const { loop } = engine;
    const { station, prop } = live.settings;
    this.#inputs = inputs;
    void journal.refresh();
    watchPuzzle(loop, problems);

    const keys = (this.#keys = new KeyWatch(board, live, events, inputs.onFault));
    loop.onStep(({ round }) => keys.follow(round));
    const isSaving = (): boolean => journal.isSaving();
    this.#staffHealth = watchHealth({ station, board, boardOptional, keys, problems, isSaving });
    const hours = keepHours(live, (input) => loop.send(input), this.#log);
    const keeping = progress.follow(loop);
    const { isHeld } = progress;
    this.#relay = startRelay(board, { pulseMs: prop.pulseMs, isHeld }, loop, problems);
    this.#parts = [keeping, keys, hours, this.#relay];
  }

  /** What anyone may be told. */
  readonly health = (): Health => publicHealth(this.#staffHealth(), this.#inputs.steps());

  /** The command and MQTT, if the settings have them. */
  async startProps(): Promise<void> {
    const { board, engine, events, games, live, problems } = this.#inputs;
    const { settings, loaded } = live;
    if (settings.prop.command.length > 0) {
      const { startCommand } = await import('../venue/props/command.ts');
      const folder = dirname(loaded.paths.configFile);
      this.#parts.push(startCommand(settings.prop.command, folder, events));
    }
    if (settings.mqtt.url !== null) {
      const { MqttLink } = await import('../venue/mqtt/link.ts');
      const status = (): object => ({ ...engine.status, relay: board.relay?.isOn });
      const game = { status, health: this.health, sendLine: this.#sendLine, games };
      this.#parts.push(new MqttLink(settings.mqtt.url, settings, game, events, problems));
    }
  }

  async startKiosk(): Promise<void> {
    const { engine, journal, live } = this.#inputs;
    const { startKiosk } = await import('../kiosk/server.ts');
    this.kiosk = await startKiosk({
      settings: live.settings,
      version: VERSION,
      send: (input) => engine.send(input),
      setLanguage: (language) => engine.setLanguage(language),
      bestScores: () => journal.bestScores(),
      health: this.health,
      log: this.#log,
      staff: () => (this.#staff ??= this.#loadStaff()),
    });
    this.#parts.push(this.kiosk, { close: async () => (await this.#staff)?.close() });
    engine.loop.send({ type: 'configure', changes: { showsScores: true, shared: true } });
    engine.loop.addDisplay(this.kiosk);
  }

  async close(): Promise<void> {
    await Promise.all(this.#parts.map(async (part) => part.close()));
  }

  /** Left to the first request for it, which on most days never comes. */
  async #loadStaff(): Promise<StaffSite> {
    const { board, engine, events, games, journal, live } = this.#inputs;
    const { StaffSite } = await import('../staff/staff.ts');
    const host: StaffHost = {
      get settings() {
        return live.settings;
      },
      get loaded() {
        return live.loaded;
      },
      board,
      journal,
      games,
      loop: engine.loop,
      relay: this.#relay,
      health: this.#staffHealth,
      silentCodeKeys: () => this.#keys.silentCodeKeys,
      log: this.#log,
      savePressCounts: () => this.#keys.save(),
      saveChanges: (changes) => live.save(changes),
      reloadChanges: () => live.reload(),
      borrowBoard: () => engine.loop.lendBoard(),
      sendLine: this.#sendLine,
      subscribe: (listener) => events.subscribe(listener),
    };
    return new StaffSite(host);
  }

  readonly #log = (text: string): void => this.#inputs.events.log(text);

  readonly #sendLine = (line: string): string | undefined => this.#inputs.engine.sendLine(line);
}
