import STK500 from 'stk500-esm';
import { sleep } from '../../common/wait.ts';
import type { Port } from '../../board/port.ts';
import { BannerWatch, wrongBoard } from './other-boards.ts';

export const PAGE_BYTES = 128;

/** Optiboot gives up on its host after a second, so waiting longer gains nothing. */
const REPLY_MS = 1000;
/**
 * Optiboot blinks for 375 ms before it listens, and the UART holds three bytes. A second sync
 * in that time would overrun it, and the bootloader would exit.
 */
const SYNC_MS = 450;
/** Longer than a USB bridge holds a reply. */
const SETTLE_MS = 50;
const STK_OK = 0x10;

type Stream = ConstructorParameters<typeof STK500>[0];

/** The three members of a Node stream that stk500-esm uses. Bytes outside a command are dropped. */
function streamOver(port: Port): Stream {
  let receive: ((bytes: Uint8Array) => void) | undefined;
  port.onData((bytes) => receive?.(bytes));
  return {
    write(bytes: Uint8Array, done: () => void) {
      port.write(bytes);
      done();
    },
    on: (_event: 'data', listener: typeof receive) => (receive = listener),
    removeListener: () => (receive = undefined),
  } as unknown as Stream;
}

/**
 * The STK500v1 commands of an Arduino bootloader. stk500-esm fetches signatures and pages without
 * comparing them with anything, so its `bootload` is not used, and callers do the checking.
 */
export class Bootloader {
  readonly #synchroniser: STK500;
  readonly #programmer: STK500;

  constructor(port: Port) {
    const stream = streamOver(port);
    const session = (timeout: number): STK500 =>
      new STK500(
        stream,
        {
          name: port.name,
          baudRate: 0,
          signature: new Uint8Array(3),
          pageSize: PAGE_BYTES,
          timeout,
        },
        { quiet: true },
      );
    this.#synchroniser = session(SYNC_MS);
    this.#programmer = session(REPLY_MS);
  }

  /** Syncs twice, since a sketch's output could look like one answer. */
  async answers(): Promise<boolean> {
    try {
      await this.#synchroniser.sync(1);
      // That answer may have been to an earlier sync. Wait, so that a second one is dropped.
      await sleep(SETTLE_MS);
      await this.#synchroniser.sync(1);
      return true;
    } catch {
      return false;
    }
  }

  /** Six hexadecimal digits, such as `1E950F`. */
  async signature(): Promise<string> {
    const bytes = payloadOf(await this.#programmer.getSignature());
    return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0'))
      .join('')
      .toUpperCase();
  }

  async begin(): Promise<void> {
    await this.#programmer.enterProgrammingMode();
  }

  async writePage(address: number, page: Uint8Array): Promise<void> {
    await this.#programmer.loadAddress(address / 2);
    await this.#programmer.loadPage(page);
  }

  async readPage(address: number): Promise<Uint8Array> {
    await this.#programmer.loadAddress(address / 2);
    return payloadOf(await this.#programmer.verifyPage(new Uint8Array(PAGE_BYTES)));
  }

  /** Starts the sketch. A bootloader that misses this starts it by itself a moment later. */
  async leave(): Promise<void> {
    await this.#synchroniser.exitProgrammingMode().catch(() => {});
  }
}

function payloadOf(reply: Uint8Array): Uint8Array {
  if (reply.at(-1) !== STK_OK) throw new Error('The reply is out of step.');
  return reply.subarray(1, -1);
}

const [OPTIBOOT, OLD_NANO, OLD_ATMEGA168] = [115200, 57600, 19200];
/** The last is tried only so that such a board can be told what it is. */
const SPEEDS = [OPTIBOOT, OLD_NANO, OLD_ATMEGA168];
const RESET_ROUNDS = 2;
/** The chip's oscillator takes 65 ms to start, and the reset capacitor a little to charge. */
const START_UP_MS = 150;

/**
 * With the moment of the reset unknown, speeds must take turns. Optiboot exits at the first byte
 * of another speed, while the old bootloader tolerates four, so Optiboot gets most turns.
 */
const TURNS = [OPTIBOOT, OPTIBOOT, OPTIBOOT, OLD_NANO];
const BUTTON_WAIT_MS = 30_000;

/**
 * Syncs with the bootloader, and returns its speed; undefined if it never answers. Throws
 * once the port has gone, or another kind of board has answered.
 */
export async function findBootloader(
  port: Port,
  bootloader: Bootloader,
  askForReset: () => void,
): Promise<number | undefined> {
  const banners = new BannerWatch(port);
  let lost = false;
  port.onLost(() => (lost = true));

  function checkPort(): void {
    if (lost) throw new Error('The port has gone.');
    if (banners.board) throw wrongBoard(port.name, banners.board);
  }

  async function tryEachSpeed(): Promise<number | undefined> {
    for (const [turn, speed] of TURNS.entries()) {
      checkPort();
      if (speed !== TURNS[turn - 1]) await port.setBaudRate(speed);
      if (await bootloader.answers()) return speed;
    }
    return undefined;
  }

  async function tryWithoutReset(): Promise<number | undefined> {
    const speed = await tryEachSpeed();
    if (speed !== undefined) return speed;
    await port.setBaudRate(OPTIBOOT);
    await banners.askMega();
    return undefined;
  }

  async function tryWithResets(): Promise<number | undefined> {
    for (let round = 0; round < RESET_ROUNDS; round++) {
      for (const speed of SPEEDS) {
        checkPort();
        await port.setBaudRate(speed);
        if (!(await port.pulseReset())) return tryWithoutReset();
        await sleep(START_UP_MS);
        if ((await bootloader.answers()) || (await bootloader.answers())) return speed;
        if (speed === OPTIBOOT) await banners.askMega();
      }
      await banners.restartEsp8266();
    }
    return undefined;
  }

  let speed = await tryWithResets();
  if (speed !== undefined) return speed;
  checkPort();
  askForReset();
  const deadline = performance.now() + BUTTON_WAIT_MS;
  while (speed === undefined && performance.now() < deadline) speed = await tryEachSpeed();
  return speed;
}
