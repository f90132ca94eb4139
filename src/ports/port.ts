import { Failure, messageOf } from '../common/errors.ts';
import { printable } from '../common/printable.ts';
import { oneAtATime, sleep, within } from '../common/wait.ts';
import { START_BAUD, type Port } from '../board/port.ts';
import { Listeners } from '../common/listeners.ts';
import { explainDriverFault, openFailure } from './advice.ts';
import { bypassThreadPool, loadBinding, type OpenDevice } from './binding.ts';
import { THIS_HOST } from './linux.ts';

type Device = Pick<OpenDevice, 'read' | 'write' | 'drain' | 'update' | 'set' | 'flush' | 'close'>;

const READ_BYTES = 1024;
/** A USB bridge still holds a few bytes when the system says that all have left. */
const BRIDGE_EMPTIES_MS = 5;
const RESET_PULSE_MS = 50;
/** How long the last bytes may take to leave before the port is closed on them. */
const DRAIN_MS = 250;
/** A bridge that has taken no bytes for this long has hung, and only reopening it may help. */
const HUNG_MS = 2000;

/** Whether the work resolved or rejected in time. */
async function endsWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  return (await within(ms, Promise.allSettled([work]))) !== undefined;
}

class OpenPort implements Port {
  readonly name: string;
  readonly #device: Device;
  readonly #data = new Listeners<[Uint8Array]>();
  readonly #lost = new Listeners<[string]>();
  readonly onData = this.#data.add;
  readonly onLost = this.#lost.add;
  /** Writes and changes of speed, in the order asked for. */
  readonly #inTurn = oneAtATime();
  /** Bytes waiting at the end of the queue, which later writes may join. */
  #batch: Buffer[] | undefined;
  #closing: Promise<void> | undefined;
  #baudRate = START_BAUD;

  constructor(name: string, device: Device) {
    this.name = name;
    this.#device = device;
  }

  /** Asks for low latency too, without which an FTDI bridge holds each reply for 16 ms. */
  setLines(dtr: boolean, rts: boolean): Promise<void> {
    // serialport's types lack this option on some systems, so it is not passed as a literal.
    const lines = { dtr, rts, lowLatency: true };
    return this.#device.set(lines);
  }

  async readUntilClosed(): Promise<void> {
    const buffer = Buffer.alloc(READ_BYTES);
    while (!this.#closing) {
      const read = await this.#device.read(buffer, 0, READ_BYTES).catch(() => this.#lose());
      if (!read || this.#closing) return;
      if (read.bytesRead > 0) this.#data.emit(Buffer.from(buffer.subarray(0, read.bytesRead)));
    }
  }

  write(bytes: Uint8Array): void {
    if (this.#closing) return;
    if (this.#batch) {
      this.#batch.push(Buffer.from(bytes));
      return;
    }
    const batch = [Buffer.from(bytes)];
    this.#enqueue(() => {
      if (this.#batch === batch) this.#batch = undefined;
      return this.#device.write(Buffer.concat(batch));
    }).catch(() => this.#lose());
    this.#batch = batch;
  }

  async setBaudRate(baudRate: number): Promise<void> {
    const changed = this.#enqueue(async () => {
      try {
        await this.#device.drain();
        await sleep(BRIDGE_EMPTIES_MS);
        await this.#device.update({ baudRate });
        this.#baudRate = baudRate;
      } catch (error) {
        throw new Failure(
          explainDriverFault(this.name, error) ??
            `${printable(this.name)} refused ${baudRate} baud (${messageOf(error)}).`,
        );
      }
    });
    if (await endsWithin(HUNG_MS, changed)) return changed;
    const reason = `${printable(this.name)} takes no more bytes. Unplug the board and plug it in again.`;
    this.#lose(reason);
    throw new Failure(reason);
  }

  pulseReset(): Promise<boolean> {
    return this.#enqueue(async () => {
      try {
        // An Arduino restarts as DTR or RTS rises, and an ESP board after RTS has been up alone.
        for (const rts of [false, true]) {
          await this.setLines(false, rts);
          await sleep(RESET_PULSE_MS);
        }
        await this.setLines(true, true);
        return true;
      } catch (error) {
        return /not supported/i.test(messageOf(error)) && this.#hangUp().catch(() => false);
      }
    });
  }

  /**
   * serialport clears BREAK before it sets a line, and gives up on a bridge that has no BREAK,
   * such as the CH343. A speed of 0 drops DTR too.
   */
  async #hangUp(): Promise<true> {
    await this.#device.update({ baudRate: 0 });
    await sleep(RESET_PULSE_MS);
    await this.#device.update({ baudRate: this.#baudRate });
    return true;
  }

  close(): Promise<void> {
    this.#closing ??= endsWithin(
      DRAIN_MS,
      this.#enqueue(() => this.#device.drain()),
    ).then((drained) => this.#release(drained));
    return this.#closing;
  }

  #enqueue<T>(step: () => Promise<T>): Promise<T> {
    this.#batch = undefined;
    return this.#inTurn(step);
  }

  /** Bytes that cannot leave are dropped first: Linux would wait 30 s for them, and so would we. */
  async #release(drained: boolean): Promise<void> {
    if (!drained) await this.#device.flush().catch(() => {});
    await this.#device.close().catch(() => {});
  }

  #lose(
    reason = `The board on ${printable(this.name)} was unplugged. Plug it in again.`,
  ): undefined {
    if (this.#closing) return;
    this.#closing = this.#release(false);
    this.#lost.emit(reason);
  }
}

/** A Port over one of serialport's open devices. */
export async function portOver(name: string, device: Device): Promise<Port> {
  const port = new OpenPort(name, device);
  await port.setLines(true, true).catch(() => {});
  void port.readUntilClosed();
  return port;
}

/** Opens a port, which resets most boards. Rejects with a `Failure` giving the cause and the fix. */
export async function openSerialPort(path: string): Promise<Port> {
  const binding = await loadBinding();
  const device = await binding.open({ path, baudRate: START_BAUD }).catch((error: unknown) => {
    throw openFailure(path, error, THIS_HOST);
  });
  bypassThreadPool(device);
  return portOver(path, device);
}
