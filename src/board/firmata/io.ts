import { within } from '../../common/wait.ts';
import { REPLY_MS } from '../channel.ts';
import { createFiveBoard, forgetBoard, type Emitter, type FiveBoard } from '../libraries.ts';

/** What Ninelight uses of a johnny-five IO plug-in, such as firmata or raspi-io. */
export interface IoPlugin extends Emitter {
  readonly name?: string;
  readonly isReady?: boolean;
  readonly MODES: { readonly INPUT: number; readonly OUTPUT: number; readonly PULLUP?: number };
  readonly pins: readonly {
    readonly supportedModes: readonly number[];
    readonly analogChannel?: number;
  }[];
  readonly analogPins: readonly number[];
  pinMode(pin: number, mode: number): unknown;
  digitalWrite(pin: number, value: number): unknown;
  digitalRead(pin: number, listener: (value: number) => void): unknown;
}

/** A plug-in that speaks Firmata to a chip, so that every call takes time on a link. */
export interface FirmataPlugin extends IoPlugin {
  readonly firmware: {
    readonly name: string;
    readonly version: { readonly major: number; readonly minor: number };
  };
  /** With `enqueue`, only the plug-in's own copy of the port changes. */
  digitalWrite(pin: number, value: number, enqueue?: boolean): unknown;
  reportDigitalPin(pin: number, on: 0 | 1): void;
  reportVersion(listener: () => void): void;
  queryFirmware(listener: () => void): void;
}

export function isFirmata(io: IoPlugin): io is FirmataPlugin {
  return 'transport' in io && 'reportVersion' in io;
}

/** The analogue channel of a pin that has none. */
export const NOT_ANALOGUE = 0x7f;
const BARRIER_TRIES = 3;
const RESYNC_TRIES = 5;
/** A plug-in that cannot be asked polls its inputs: raspi-io does so every 18 ms. */
export const POLL_MS = 25;

/** Firmata reports pins eight at a time. */
function onePerPort(pins: readonly number[]): number[] {
  return [...new Map(pins.map((pin) => [pin >> 3, pin])).values()];
}

/**
 * A ready plug-in's pins, by its own numbers, and barriers between what is asked of them. Firmata
 * acknowledges nothing, but it answers in order, so its reply to a request for the version proves
 * that everything before has been done.
 */
export class Io {
  readonly plugin: IoPlugin;
  readonly firmata: FirmataPlugin | undefined;
  readonly board: FiveBoard;
  readonly #low = new Set<number>();
  readonly #reportedSinceBarrier = new Set<number>();
  readonly #listeners: [event: string, listener: (value: number) => void][] = [];
  #barriers: ((answered: boolean) => void)[] = [];
  #onIdentity: ((answered: boolean) => void) | undefined;
  #linked = true;

  constructor(plugin: IoPlugin) {
    this.plugin = plugin;
    this.firmata = isFirmata(plugin) ? plugin : undefined;
    this.board = createFiveBoard(plugin);
    // It repeats the plug-in's errors, which are handled there.
    this.board.on('error', () => {});
    this.listen('reportversion', () => {
      this.#barriers.shift()?.(true);
      this.#reportedSinceBarrier.clear();
    });
    this.listen('queryfirmware', () => this.#onIdentity?.(true));
  }

  listen(event: string, listener: () => void): void {
    this.plugin.on(event, listener);
    this.#listeners.push([event, listener]);
  }

  pullUp(pin: number): void {
    const { MODES, pins } = this.plugin;
    if (MODES.PULLUP !== undefined && pins[pin]?.supportedModes.includes(MODES.PULLUP)) {
      this.plugin.pinMode(pin, MODES.PULLUP);
    } else {
      this.float(pin);
      this.plugin.digitalWrite(pin, 1);
    }
  }

  float(pin: number): void {
    this.plugin.pinMode(pin, this.plugin.MODES.INPUT);
  }

  drive(pin: number, value: 0 | 1): void {
    this.plugin.pinMode(pin, this.plugin.MODES.OUTPUT);
    this.plugin.digitalWrite(pin, value);
  }

  /** Saves three bytes on a pin that was driven low and then floated: a chip remembers the level. */
  driveLowAgain(pin: number): void {
    if (this.firmata) this.firmata.pinMode(pin, this.firmata.MODES.OUTPUT);
    else this.drive(pin, 0);
  }

  /** Follows an input from now on. Call it once for each pin. */
  watch(pin: number, onChange: (low: boolean) => void = () => {}): void {
    const listener = (value: number): void => {
      const low = value === 0;
      this.#reportedSinceBarrier.add(pin);
      if (low === this.#low.has(pin)) return;
      this.#low[low ? 'add' : 'delete'](pin);
      onChange(low);
    };
    this.plugin.digitalRead(pin, listener);
    this.#listeners.push([`digital-read-${pin}`, listener]);
  }

  isLow(pin: number): boolean {
    return this.#low.has(pin);
  }

  /** Firmata reports a port when it changes, and also each time that reports are turned on. */
  report(pins: readonly number[], on: 0 | 1 = 1): void {
    for (const pin of onePerPort(pins)) this.firmata?.reportDigitalPin(pin, on);
  }

  /** Which of these watched pins are low once all before is done. Undefined if a reply is lost. */
  async read(pins: readonly number[]): Promise<number[] | undefined> {
    const low = (): number[] => pins.filter((pin) => this.isLow(pin));
    if (!this.firmata) return new Promise((resolve) => setTimeout(() => resolve(low()), POLL_MS));
    this.report(pins);
    return this.#atBarrier(this.firmata, () =>
      pins.every((pin) => this.#reportedSinceBarrier.has(pin)) ? low() : undefined,
    );
  }

  /** Like `read`, but asks for no report, so a change is seen one barrier later. */
  async readReported(pins: readonly number[]): Promise<number[] | undefined> {
    const low = (): number[] => pins.filter((pin) => this.isLow(pin));
    return this.firmata && this.#atBarrier(this.firmata, low);
  }

  /** Whether the board has done all that it was asked. */
  async barrier(): Promise<boolean> {
    return !this.firmata || ((await this.#atBarrier(this.firmata, () => true)) ?? false);
  }

  /** After a lost reply: waits for a reply of another kind, after which no old one can still come. */
  async resync(): Promise<boolean> {
    const { firmata } = this;
    if (!firmata) return true;
    this.#abandon();
    const identity = new Promise<boolean>((resolve) => (this.#onIdentity = resolve));
    for (let tried = 0; tried < RESYNC_TRIES && this.#linked; tried++) {
      this.#ask('queryfirmware', (ignore) => firmata.queryFirmware(ignore));
      if (await within(REPLY_MS, identity)) return true;
    }
    return false;
  }

  /** Without a link, every wait ends at once. */
  setLinked(linked: boolean): void {
    this.#linked = linked;
    this.#abandon();
  }

  dispose(): void {
    this.setLinked(false);
    for (const [event, listener] of this.#listeners) this.plugin.removeListener(event, listener);
    forgetBoard(this.board);
  }

  #abandon(): void {
    for (const barrier of this.#barriers.splice(0)) barrier(false);
    this.#onIdentity?.(false);
  }

  /** Calls `sample` as the reply arrives, since the bytes after it may change the pins. */
  async #atBarrier<T>(firmata: FirmataPlugin, sample: () => T): Promise<T | undefined> {
    if (!this.#linked) return undefined;
    const reply = new Promise<{ seen?: T }>((resolve) =>
      this.#barriers.push((answered) => resolve(answered ? { seen: sample() } : {})),
    );
    this.#ask('reportversion', (ignore) => firmata.reportVersion(ignore));
    for (let tried = 0; tried < BARRIER_TRIES; tried++) {
      const answer = await within(REPLY_MS, reply);
      if (answer) return answer.seen;
    }
    return undefined;
  }

  /** firmata-io would give the first reply to everyone who waits, and keep them while none comes. */
  #ask(event: string, request: (listener: () => void) => void): void {
    const ignore = (): void => {};
    request(ignore);
    this.plugin.removeListener(event, ignore);
  }
}
