import type { Key } from '../../grid/input.ts';
import { contactsOf, type Wiring } from '../../grid/wiring.ts';
import type { Io } from './io.ts';
import { indexOf } from './pins.ts';

interface Switch {
  readonly key: Key | null;
  /** None for a button to ground. */
  readonly row: number | undefined;
  readonly pin: number;
  closed: boolean;
  /** Whether its closing was reported. */
  pressed: boolean;
  /** Whether the last scan saw it closed, and it could not be a ghost key. */
  seenClearly: boolean;
  /** When a scan first saw it open. */
  openSince?: number;
  release?: ReturnType<typeof setTimeout>;
}

interface KeyListener {
  key(key: Key, down: boolean): void;
  /** Something has changed in the matrix. */
  needsScan(): void;
}

function distinct(pins: readonly (number | undefined)[]): number[] {
  return [...new Set(pins)].filter((pin) => pin !== undefined);
}

/**
 * Buttons and a matrix. A press counts at once, and a release when the switch has stayed open.
 * johnny-five's `Button` would add 7 ms to every press, and lose the short ones.
 *
 * Between scans all rows are low, so that the board reports any press by itself, and the link is
 * quiet until there is one.
 */
export class Keys {
  readonly #io: Io;
  readonly #releaseMs: number;
  readonly #listener: KeyListener;
  readonly #switches: readonly Switch[];
  readonly #matrix: readonly Switch[];
  readonly #rows: readonly number[];
  readonly #columns: readonly number[];
  readonly #inputs: readonly number[];
  #watching = false;
  #reporting = false;

  constructor(io: Io, wiring: Wiring, releaseMs: number, listener: KeyListener) {
    this.#io = io;
    this.#releaseMs = releaseMs;
    this.#listener = listener;
    this.#switches = contactsOf(wiring).map(({ key, from, to }) => ({
      key,
      row: from === 'ground' ? undefined : indexOf(io.plugin, from),
      pin: indexOf(io.plugin, to),
      closed: false,
      pressed: false,
      seenClearly: false,
    }));
    this.#matrix = this.#switches.filter(({ row }) => row !== undefined);
    this.#rows = distinct(this.#matrix.map(({ row }) => row));
    this.#columns = distinct(this.#matrix.map(({ pin }) => pin));
    this.#inputs = distinct(this.#switches.map(({ pin }) => pin));
  }

  /** A second key in a column changes no pin, so scans go on while any is down. */
  get needsScan(): boolean {
    return this.#matrix.some(({ closed, pin }) => closed || this.#io.isLow(pin));
  }

  /** Safe to repeat on Firmata. On raspi-io, a new mode would end the pin's reports. */
  setUp(): void {
    const io = this.#io;
    if (this.#watching && !io.firmata) return;
    for (const pin of this.#inputs) io.pullUp(pin);
    for (const row of this.#rows) io.drive(row, 0);
    if (this.#watching) return;
    this.#watching = true;
    for (const pin of this.#inputs) {
      const button = this.#switches.find((it) => it.pin === pin && it.row === undefined);
      io.watch(pin, (low) => (button ? this.#debounce(button, low) : this.#listener.needsScan()));
    }
  }

  /** Makes up for a lost report, and for a board that has forgotten its modes. */
  poll(): void {
    this.setUp();
    this.#io.report(this.#inputs);
  }

  /** Finds the switches that are closed already, which do not count until they have opened. */
  async start(): Promise<boolean> {
    const low = await this.#io.read(this.#inputs);
    const rows = this.#rows.length > 0 ? low && (await this.#readRows()) : new Map();
    if (!low || !rows) return false;
    for (const it of this.#switches) {
      clearTimeout(it.release);
      it.closed = it.row === undefined ? this.#io.isLow(it.pin) : rows.get(it.row).includes(it.pin);
    }
    this.#reporting = true;
    return true;
  }

  /** Reports every key that is down as up. */
  stop(): void {
    this.#reporting = false;
    for (const it of this.#switches) {
      clearTimeout(it.release);
      this.#set(it, false);
    }
  }

  /** False if a reply was lost. */
  async scan(): Promise<boolean> {
    const rows = await this.#readRows();
    if (!rows) return false;
    for (const it of this.#matrix) {
      const own = rows.get(it.row) ?? [];
      const seen = own.includes(it.pin);
      // Without diodes, three corners of a rectangle read as four.
      const inRectangle = [...rows.values()].some(
        (other) =>
          other !== own &&
          other.includes(it.pin) &&
          other.some((pin) => pin !== it.pin && own.includes(pin)),
      );
      const clearly = seen && !inRectangle;
      // A key that shares its row must be seen twice: a ghost can appear between the reads of two rows.
      if (clearly && (own.length === 1 || it.seenClearly)) this.#set(it, true);
      it.seenClearly = clearly;
      if (seen) it.openSince = undefined;
      else if (it.openSince === undefined) it.openSince = performance.now();
      else if (performance.now() - it.openSince >= this.#releaseMs) this.#set(it, false);
    }
    return true;
  }

  /** The columns that each row pulls low. Firmata keeps order, so it gets all rows at once. */
  async #readRows(): Promise<Map<number | undefined, number[]> | undefined> {
    const io = this.#io;
    const readings: Promise<number[] | undefined>[] = [];
    let low = this.#rows;
    const lowerOnly = (rows: readonly number[]): void => {
      for (const row of low) if (!rows.includes(row)) io.float(row);
      for (const row of rows) if (!low.includes(row)) io.driveLowAgain(row);
      low = rows;
    };
    for (const row of this.#rows) {
      lowerOnly([row]);
      readings.push(io.read(this.#columns));
      if (!io.firmata) await readings.at(-1);
    }
    lowerOnly(this.#rows);
    const columns = await Promise.all(readings);
    if (columns.includes(undefined)) return undefined;
    return new Map(this.#rows.map((row, at) => [row, columns[at] ?? []]));
  }

  #debounce(button: Switch, closed: boolean): void {
    clearTimeout(button.release);
    if (closed) this.#set(button, true);
    else button.release = setTimeout(() => this.#set(button, false), this.#releaseMs);
  }

  #set(it: Switch, closed: boolean): void {
    if (it.closed === closed) return;
    const { key } = it;
    const isDown = (): boolean => this.#switches.some((any) => any.key === key && any.pressed);
    const wasDown = isDown();
    it.closed = closed;
    it.pressed = closed && this.#reporting;
    if (key !== null && isDown() !== wasDown) this.#listener.key(key, !wasDown);
  }
}
