// Web Serial, as the driver's `Port` and `Connector`.
import { NoBoard, START_BAUD, type Connector, type Port } from '../../board/port.ts';
import { otherBoard, wrongBoard } from '../../bringup/flash/other-boards.ts';
import { Failure } from '../../common/errors.ts';
import { Listeners } from '../../common/listeners.ts';
import { oneAtATime, sleep, within } from '../../common/wait.ts';
import { LABELS } from './phrases.ts';

const NAME = 'the USB port';
const RESET_PULSE_MS = 50;
/** For bytes that are still to be sent when the port closes. */
const DRAIN_MS = 300;
const LOCK_WAIT_MS = 2000;
const UNPLUGGED = 'The board is unplugged. Plug it in again.';
const BUSY =
  'The port is busy, or you may not open it. Close whatever uses it: another tab, the Arduino ' +
  "IDE's Serial Monitor, or Ninelight in a terminal. On Linux, join the group dialout or uucp " +
  'and log in again.';

export const NO_WEB_SERIAL =
  'This browser cannot reach a board from this page. Open it over HTTPS or from a file, on a ' +
  'computer, in Chrome, Edge or another browser with Web Serial.';

class WebPort implements Port {
  readonly name = NAME;
  readonly speedChangeResets = true;
  readonly #data = new Listeners<[Uint8Array]>();
  readonly #lost = new Listeners<[string]>();
  readonly onData = this.#data.add;
  readonly onLost = this.#lost.add;
  readonly #device: SerialPort;
  readonly #inTurn = oneAtATime();
  readonly #unlock: () => void;
  #baudRate = 0;
  #isOver = false;
  #reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  #writer: WritableStreamDefaultWriter<Uint8Array> | undefined;
  #reading: Promise<void> | undefined;

  constructor(device: SerialPort, unlock: () => void) {
    this.#unlock = unlock;
    this.#device = device;
  }

  write(bytes: Uint8Array): void {
    const copy = Uint8Array.from(bytes);
    void this.#inTurn(async () => void this.#writer?.write(copy).catch(() => this.#lose()));
  }

  /** Web Serial has to open the port again for this, which resets an Uno. */
  setBaudRate(baudRate: number): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#isOver) throw new Failure(UNPLUGGED);
      if (baudRate === this.#baudRate) return;
      await this.#shut();
      await this.#device.open({ baudRate, bufferSize: 4096 }).catch((cause: unknown) => {
        throw new Failure(BUSY, { cause });
      });
      this.#baudRate = baudRate;
      this.#writer = this.#device.writable?.getWriter();
      this.#reading = this.#read();
    });
  }

  pulseReset(): Promise<boolean> {
    const setLines = (dataTerminalReady: boolean, requestToSend: boolean): Promise<void> =>
      this.#device.setSignals({ dataTerminalReady, requestToSend });
    return this.#inTurn(async () => {
      // An Arduino restarts as DTR or RTS rises, and an ESP board after RTS has been up alone.
      for (const rts of [false, true]) {
        await setLines(false, rts);
        await sleep(RESET_PULSE_MS);
      }
      await setLines(true, true);
      return true;
    }).catch(() => false);
  }

  close(): Promise<void> {
    this.#isOver = true;
    return this.#inTurn(() => this.#shut().finally(this.#unlock));
  }

  /** After a framing error or an overrun there is a new stream. After an unplug there is none. */
  async #read(): Promise<void> {
    while (this.#baudRate && this.#device.readable) {
      const reader = (this.#reader = this.#device.readable.getReader());
      const next = (): Promise<{ value?: Uint8Array } | undefined> =>
        reader.read().catch(() => undefined);
      for (let got = await next(); got?.value; got = await next()) this.#data.emit(got.value);
      reader.releaseLock();
    }
    if (this.#baudRate) this.#lose();
  }

  #lose(): void {
    if (this.#isOver) return;
    void this.close();
    this.#lost.emit(UNPLUGGED);
  }

  /** Each step may fail on a port that has gone. */
  async #shut(): Promise<void> {
    const writer = this.#writer;
    if (!this.#baudRate) return;
    this.#baudRate = 0;
    this.#writer = undefined;
    if (writer) await within(DRAIN_MS, Promise.allSettled([writer.close()]));
    writer?.releaseLock();
    await Promise.allSettled([this.#reader?.cancel(), this.#reading]);
    await Promise.allSettled([this.#device.close()]);
  }
}

function usbIdOf(device: SerialPort): string {
  const { usbVendorId = 0, usbProductId = 0 } = device.getInfo();
  return [usbVendorId, usbProductId].map((id) => id.toString(16).padStart(4, '0')).join(':');
}

/** Not every system keeps a second tab from opening the port. Gives the function that unlocks. */
function lockOutOtherTabs(): Promise<() => void> {
  return new Promise((locked, refused) => {
    navigator.locks
      .request(
        'ninelight port',
        { signal: AbortSignal.timeout(LOCK_WAIT_MS) },
        () => new Promise<void>(locked),
      )
      .catch((cause: unknown) => {
        // With storage blocked there are no locks, which must not stop play.
        if (cause instanceof DOMException && cause.name === 'SecurityError')
          locked(() => undefined);
        else refused(new Failure(BUSY, { cause }));
      });
  });
}

/** Opens the chosen port, or else one that was granted before. */
export class SerialConnector implements Connector {
  #device: SerialPort | undefined;

  /** Shows the browser's list of ports. */
  static async choose(): Promise<SerialConnector> {
    const connector = new SerialConnector();
    const device = await navigator.serial.requestPort().catch((cause: unknown) => {
      if (cause instanceof DOMException && cause.name === 'SecurityError')
        throw new Failure(NO_WEB_SERIAL);
      throw new Failure(
        'No port was chosen. If the board was not in the list, try a USB cable that carries ' +
          'data. A Nano clone may need the CH340 driver.',
      );
    });
    const other = otherBoard(usbIdOf(device));
    if (other) {
      await device.forget();
      throw wrongBoard(NAME, other);
    }
    connector.#device = device;
    return connector;
  }

  async open(): Promise<Port> {
    const device = await this.#findDevice();
    if (!device)
      throw new NoBoard(`${UNPLUGGED} If it is not found, choose “${LABELS.otherPort}”.`);
    const port = new WebPort((this.#device = device), await lockOutOtherTabs());
    await port.setBaudRate(START_BAUD).catch(async (error: unknown) => {
      await port.close();
      throw error;
    });
    return port;
  }

  /** Gives the grant back, so that the port does not connect by itself. */
  async forget(): Promise<void> {
    await ((await this.#findDevice()) ?? this.#device)?.forget();
  }

  async #findDevice(): Promise<SerialPort | undefined> {
    const granted = await navigator.serial.getPorts();
    const known = this.#device;
    // A board that is plugged in again comes back as another object.
    return (
      granted.find((each) => each === known) ??
      granted.findLast((each) =>
        known ? usbIdOf(each) === usbIdOf(known) : !otherBoard(usbIdOf(each)),
      )
    );
  }
}
