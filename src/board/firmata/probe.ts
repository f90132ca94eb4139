import { Failure } from '../../common/errors.ts';
import { oneAtATime, sleep } from '../../common/wait.ts';
import { NO_STRIP, pinsOf } from '../../grid/wiring.ts';
import type { BoardTuning, Contact, Pin, Wiring } from '../../grid/wiring.ts';
import { Channel } from '../channel.ts';
import { CLOSED } from '../driver.ts';
import type { Port } from '../port.ts';
import type { Probe } from '../probe.ts';
import { Io, type FirmataPlugin } from './io.ts';
import { Chain, withinCurrent } from './lights.ts';
import { createPlugin, handshake } from './handshake.ts';
import {
  clashAmong,
  digitalPinsOf,
  hasNodePixel,
  indexOf,
  nameAmong,
  stripIndexOf,
} from './pins.ts';

/** A piezo takes this long to charge through a pull-up, and until then it reads as ground. */
const CHARGE_MS = 2;
const TRIES = 3;

/**
 * Takes over an open port. If it rejects, with a `Failure`, it has closed the port.
 * A pin with two names goes by the one that `wiring` uses.
 */
export async function openFirmataProbe(
  port: Port,
  tuning: BoardTuning,
  wiring?: Wiring,
): Promise<Probe> {
  const channel = new Channel(port);
  try {
    const { transport, plugin } = createPlugin(await handshake(channel));
    channel.connect(transport);
    const probe = new FirmataProbe(channel, plugin, tuning, wiring);
    await probe.start();
    return probe;
  } catch (error) {
    await channel.close();
    throw error;
  }
}

/** The pins of a wiring that a game on this board would use. */
function pinsInPlay(plugin: FirmataPlugin, wiring: Wiring): Pin[] {
  return pinsOf({ ...wiring, ...(!hasNodePixel(plugin) && NO_STRIP), piezoPin: null });
}

class FirmataProbe implements Probe {
  readonly firmware: Probe['firmware'];
  readonly baudRate: number;
  readonly pins: readonly Pin[];
  readonly pinClash: string | undefined;
  readonly writeLeds?: Probe['writeLeds'];
  readonly #channel: Channel;
  readonly #plugin: FirmataPlugin;
  readonly #io: Io;
  readonly #limitMa: number;
  readonly #enqueue = oneAtATime();
  #driven: readonly number[] = [];
  #strip: { readonly index: number; readonly bytes: Uint8Array } | undefined;
  #closing: Promise<void> | undefined;

  constructor(channel: Channel, plugin: FirmataPlugin, tuning: BoardTuning, wiring?: Wiring) {
    const { name, version } = plugin.firmware;
    const named = wiring ? pinsInPlay(plugin, wiring) : [];
    this.firmware = { name, version: `${version.major}.${version.minor}` };
    this.baudRate = channel.baudRate;
    this.pins = digitalPinsOf(plugin).map((pin) => nameAmong(plugin, named, pin) ?? pin);
    this.pinClash = clashAmong(plugin, named);
    this.#channel = channel;
    this.#plugin = plugin;
    this.#limitMa = tuning.currentLimitMa;
    const io = (this.#io = new Io(plugin));
    channel.port.onLost(() => io.setLinked(false));
    if (hasNodePixel(plugin)) this.writeLeds = (pin, bytes) => this.#writeLeds(pin, bytes);
  }

  /** Firmata starts with its pins driven low, through which a key would read as wired to ground. */
  start(): Promise<void> {
    return this.#inTurn(async () => {
      const all = this.#indexesOf(this.pins);
      for (const index of all) this.#io.watch(index);
      await this.#confirmed(() => this.#release(all));
    });
  }

  contacts(pins: readonly Pin[]): Promise<readonly Contact[]> {
    return this.#inTurn(async () => {
      const indexes = this.#indexesOf(pins);
      const readings = await this.#retried(() => this.#scan(indexes));
      await this.#confirmed(() => this.#release(indexes));
      const [grounded = [], ...pulled] = readings.map((low) =>
        pins.filter((_, at) => low.includes(indexes[at] ?? -1)),
      );
      const joined = pins.flatMap((from, at) =>
        (pulled[at] ?? []).filter((to) => to !== from).map((to) => ({ from, to })),
      );
      return [
        ...grounded.map((to): Contact => ({ from: 'ground', to })),
        ...joined.filter(({ to }) => !grounded.includes(to)),
      ];
    });
  }

  drive(high: readonly Pin[], low: readonly Pin[]): Promise<void> {
    return this.#inTurn(async () => {
      const [ones, zeros] = [this.#indexesOf(high), this.#indexesOf(low)];
      await this.#confirmed(() => {
        this.#release(this.#driven);
        this.#driven = [...ones, ...zeros];
        for (const index of this.#driven) this.#io.drive(index, ones.includes(index) ? 1 : 0);
      });
    });
  }

  roundTrip(): Promise<number> {
    return this.#inTurn(async () => {
      const start = performance.now();
      await this.#confirmed(() => {});
      return performance.now() - start;
    });
  }

  close(): Promise<void> {
    this.#closing ??= this.#inTurn(async () => {
      await this.#confirmed(() => this.#release(this.#driven));
      await this.#darken();
    })
      .catch(() => {})
      .then(() => {
        this.#io.dispose();
        return this.#channel.close();
      });
    return this.#closing;
  }

  /** The pins that are low with none pulled low, and then with each. One round trip a pin. */
  async #scan(indexes: readonly number[]): Promise<number[][] | undefined> {
    const io = this.#io;
    for (const index of indexes) io.pullUp(index);
    if (!(await io.barrier())) return undefined;
    await sleep(CHARGE_MS);
    if (!(await io.read(indexes))) return undefined;
    const readings: number[][] = [];
    for (let turn = 0; turn <= indexes.length; turn++) {
      const [lowered, next] = [indexes[turn - 1], indexes[turn]];
      const [low, done] = await this.#channel.batch(() => {
        const reading = io.readReported(indexes);
        if (lowered !== undefined) io.pullUp(lowered);
        if (next !== undefined) {
          // Straight from a pull-up, an output would be high for a moment.
          io.float(next);
          io.drive(next, 0);
        }
        return Promise.all([reading, io.barrier()]);
      });
      if (!low || !done) return undefined;
      readings.push(low);
    }
    return readings;
  }

  #writeLeds(pin: Pin, bytes: Uint8Array): Promise<void> {
    return this.#inTurn(async () => {
      const index = stripIndexOf(this.#plugin, pin);
      if (bytes.length === 0) return this.#confirmed(() => this.#release([index]));
      await this.#confirmed(() => this.#io.drive(index, 0));
      this.#strip = { index, bytes };
      await this.#paint(index, withinCurrent(bytes, this.#limitMa));
    });
  }

  async #darken(): Promise<void> {
    if (this.#strip) await this.#paint(this.#strip.index, new Uint8Array(this.#strip.bytes.length));
  }

  async #paint(index: number, bytes: Uint8Array): Promise<void> {
    await this.#retried(async () => {
      const chain = new Chain(this.#io.board, index, bytes.length);
      chain.want(bytes);
      while (chain.isBehind) {
        chain.write();
        if (!(await this.#io.barrier())) return undefined;
      }
      return true;
    });
  }

  /** Leaves them floating, and silent, since a floating pin would report all its noise. */
  #release(indexes: readonly number[]): void {
    if (indexes.includes(this.#strip?.index ?? -1)) this.#strip = undefined;
    this.#io.report(indexes, 0);
    for (const index of indexes) {
      this.#io.float(index);
      // firmata-io writes back to a port what it last read there, which would pull the pin up.
      this.#plugin.digitalWrite(index, 0, true);
      Object.assign(this.#plugin.pins[index] ?? {}, { mode: undefined });
    }
  }

  #indexesOf(pins: readonly Pin[]): number[] {
    return pins.map((pin) => indexOf(this.#plugin, pin));
  }

  async #confirmed(writes: () => void): Promise<void> {
    await this.#retried(async () => {
      writes();
      return (await this.#io.barrier()) || undefined;
    });
  }

  async #retried<T>(attempt: () => Promise<T | undefined>): Promise<T> {
    for (let tried = 0; tried < TRIES; tried++) {
      const result = await this.#channel.batch(attempt);
      if (result !== undefined) return result;
      if (!(await this.#io.resync())) break;
    }
    throw new Failure(this.#channel.whyUnanswered);
  }

  /** Replies are told apart only by their order. */
  #inTurn<T>(job: () => Promise<T>): Promise<T> {
    return this.#closing ? Promise.reject(new Failure(CLOSED)) : this.#enqueue(job);
  }
}
