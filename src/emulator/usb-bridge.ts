import { BITS_PER_BYTE, SerialLine } from './serial-line.ts';
import { Listeners } from '../common/listeners.ts';
import { Alarm, CLOCK_HZ, type Timeline } from './timeline.ts';
import type { Uart } from './uart.ts';

export type WireDirection = 'to-chip' | 'to-host';

/** Sees each byte on the wire, and returns it, another in its place, or null to drop it. */
export type Tamper = (byte: number, direction: WireDirection) => number | null;

/** A speed, or `any` for a host that always matches the chip, as over a pseudo-terminal. */
export type HostBaudRate = number | 'any';

interface Transfer {
  readonly bytes: Uint8Array;
  readonly notBefore: number;
  readonly done: (() => void) | undefined;
  sent: number;
}

/** The USB-to-serial chip: it queues the host's bytes and clocks them out. It adds no delay. */
export class UsbBridge {
  tamper: Tamper | undefined;
  baudRate: HostBaudRate = 'any';
  /** Bytes that the host has written and that have not yet reached the chip. */
  backlog = 0;
  /**
   * While paced: the cycle that real time has reached. The host's bytes cannot leave before it,
   * so the time that the host takes counts; and the chip's bytes wait for `flush`.
   */
  realTime: (() => number) | undefined;

  readonly #data = new Listeners<[Uint8Array]>();
  readonly onData = this.#data.add;
  readonly #traffic = new Listeners();
  /** Called when the host writes, and when a byte crosses in either direction. */
  readonly onTraffic = this.#traffic.add;

  readonly #timeline: Timeline;
  readonly #uart: Uart;
  readonly #toChip: SerialLine;
  readonly #nextByte: Alarm;
  #cancelByte: (() => void) | undefined;
  #transfers: Transfer[] = [];
  #forHost: number[] = [];

  constructor(timeline: Timeline, uart: Uart) {
    this.#timeline = timeline;
    this.#uart = uart;
    this.#nextByte = new Alarm(timeline, () => this.#sendNext());
    this.#toChip = new SerialLine(timeline, {
      bitCycles: () => uart.bitCycles,
      receive: (byte, framingError) => uart.receive(byte, framingError),
    });
    const toHost = new SerialLine(timeline, {
      bitCycles: () => this.#bitCycles,
      receive: (byte) => {
        this.#forHost.push(byte);
        if (!this.realTime) this.flush();
      },
    });
    uart.onSent(({ byte, bitCycles }) => this.#carry(toHost, 'to-host', byte, bitCycles));
  }

  /** Queues bytes for the chip. `done` is called when the last has left, or been discarded. */
  send(bytes: Uint8Array, done?: () => void): void {
    const notBefore = this.realTime?.() ?? 0;
    this.#transfers.push({ bytes: Uint8Array.from(bytes), notBefore, done, sent: 0 });
    this.backlog += bytes.length;
    this.#traffic.emit();
    if (!this.#cancelByte && !this.#nextByte.isSet) this.#sendNext();
  }

  /** Hands the host what the chip has sent. */
  flush(): void {
    if (this.#forHost.length > 0) this.#data.emit(Uint8Array.from(this.#forHost.splice(0)));
  }

  discard(): void {
    this.#nextByte.clear();
    this.#cancelByte?.();
    this.#cancelByte = undefined;
    this.#forHost = [];
    this.backlog = 0;
    for (const { done } of this.#transfers.splice(0)) done?.();
  }

  get #bitCycles(): number | undefined {
    return this.baudRate === 'any' ? undefined : CLOCK_HZ / this.baudRate;
  }

  #sendNext(): void {
    for (let transfer = this.#transfers[0]; transfer; transfer = this.#transfers[0]) {
      const byte = transfer.bytes[transfer.sent];
      if (byte === undefined) {
        this.#transfers.shift();
        transfer.done?.();
      } else if (transfer.notBefore > this.#timeline.now) {
        return this.#nextByte.setFor(transfer.notBefore);
      } else {
        transfer.sent++;
        return this.#shiftOut(byte);
      }
    }
  }

  #shiftOut(byte: number): void {
    const bitCycles = this.#bitCycles ?? this.#uart.bitCycles;
    this.#uart.beginReceiving();
    this.#cancelByte = this.#timeline.after(BITS_PER_BYTE * bitCycles, () => {
      this.#cancelByte = undefined;
      this.backlog--;
      this.#carry(this.#toChip, 'to-chip', byte, bitCycles);
      if (!this.#cancelByte) this.#sendNext();
    });
  }

  #carry(line: SerialLine, direction: WireDirection, byte: number, bitCycles: number): void {
    this.#traffic.emit();
    const carried = this.tamper ? this.tamper(byte, direction) : byte;
    if (carried !== null) line.carry(carried & 0xff, bitCycles, this.#timeline.now);
  }
}
