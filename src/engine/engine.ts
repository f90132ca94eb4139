import type { ArcadeEvent, ArcadeInput, ArcadeState } from '../arcade/state.ts';
import { statusChanged, statusOf, type Status } from '../arcade/status.ts';
import type { VirtualBoard } from '../board/board.ts';
import type { PlayerInput } from '../grid/input.ts';
import type { EventStream } from './events.ts';
import { parseLine, playLines } from './lines.ts';
import { Loop, type LoopOptions } from './loop.ts';
import type { Appearance } from './appearance.ts';
import { Recorder, type RecordStore } from './recorder.ts';
import { throughSwitches } from './switches.ts';

export interface EngineOptions extends LoopOptions {
  readonly events: EventStream;
  /** The same board, when presses on a screen are to go through its switches. */
  readonly switches?: VirtualBoard;
  /** The appearance in a visitor's language, or for undefined in the host's own. */
  readonly appearanceIn: (language: string | undefined) => Promise<Appearance>;
  /** Without one, nothing is stored. It is the host's to close. */
  readonly journal?: RecordStore;
  /** Whether a player who ranks is asked for initials. That needs a screen that shows letters. */
  readonly asksInitials?: () => boolean;
}

/** The record of a game with a secret is whole only in the journal. */
function withoutSecret(event: ArcadeEvent): ArcadeEvent {
  if (event.type !== 'finished' || !event.secret) return event;
  return { ...event, record: { ...event.record, rules: {}, start: '', moves: [] } };
}

/** What every host runs: the loop, with its event stream, recorder, input lines and language. */
export class Engine {
  readonly loop: Loop;
  readonly #events: EventStream;
  readonly #recorder: Recorder | undefined;
  readonly #appearanceIn: EngineOptions['appearanceIn'];
  /** Resolves once the arcade has had the input. */
  readonly #deliver: (input: ArcadeInput) => Promise<void>;
  #visitorsLanguage: string | undefined;
  #running = false;

  constructor({ events, switches, appearanceIn, journal, asksInitials, ...loop }: EngineOptions) {
    this.#events = events;
    this.#appearanceIn = appearanceIn;
    const direct = (input: ArcadeInput): void => this.loop.send(input);
    this.#deliver = switches
      ? throughSwitches(switches, direct, (text) => events.log(text))
      : async (input) => direct(input);
    this.#recorder = journal && new Recorder(journal, (input) => asksInitials?.() && direct(input));
    // Before the loop listens to the board, so that a link's event precedes those that it causes.
    events.watchBoard(loop.board);
    this.loop = new Loop({ ...loop, showsRelay: switches !== undefined });
    for (const event of this.loop.state.events) events.forward(event);
    this.loop.onStep((after, before) => this.#emitEvents(after, before));
  }

  /** What a `state` event would say now. */
  get status(): Status {
    return statusOf(this.loop.state);
  }

  /** Begins to play. Events wait for the next turn of the event loop, so there is time to subscribe. */
  start(): void {
    if (this.status.phase !== 'waiting') this.#events.queue({ type: 'state', ...this.status });
    this.#running = true;
    this.loop.start();
    this.loop.defer(() => void this.#events.flush());
  }

  send(input: PlayerInput): void {
    void this.#deliver(input);
  }

  /** Executes an input line such as `reset` or `press A1` at once. Returns what is wrong with it. */
  sendLine(line: string): string | undefined {
    const input = parseLine(line);
    if (!input.ok) return input.error;
    if (input.value === 'quit') return 'Only the program that started the arcade can quit it.';
    void this.#execute(input.value);
    return undefined;
  }

  /** Executes a script's lines in turn, each when the arcade is ready for it. Says how they ended. */
  playLines(lines: AsyncIterable<string> | Iterable<string>): Promise<'quit' | 'end'> {
    return playLines(lines, this.loop, this.#events, (input) => this.#execute(input));
  }

  /** Shows a visitor's language until they have left. */
  setLanguage(language: string | undefined): void {
    if (language === this.#visitorsLanguage) return;
    this.#visitorsLanguage = language;
    void this.restyle();
  }

  /** Asks `appearanceIn` again, as after a change of settings. */
  async restyle(): Promise<void> {
    const language = this.#visitorsLanguage;
    const appearance = await this.#appearanceIn(language);
    if (language === this.#visitorsLanguage) this.loop.restyle(appearance);
  }

  /** Ends the visit and stops the timers. */
  stop(): void {
    this.#running = false;
    this.loop.stop();
  }

  /** Resolves once the journal has been given everything, so that it may be closed. */
  async saved(): Promise<void> {
    await this.#recorder?.flush();
  }

  #execute(input: ArcadeInput): Promise<void> {
    void this.#deliver({ type: 'line' });
    return this.#deliver(input);
  }

  #emitEvents(after: ArcadeState, before: ArcadeState): void {
    for (const event of after.events) {
      this.#recorder?.handle(event);
      if (event.type === 'visitorLeft') this.setLanguage(undefined);
      else this.#events.forward(withoutSecret(event));
    }
    if (!this.#running || !statusChanged(before, after)) return;
    try {
      const event = { type: 'state', ...statusOf(after) } as const;
      this.#events.queue(this.#recorder?.onceSaved(event, after) ?? event);
    } catch (error) {
      this.loop.reportGameError(error);
    }
  }
}
