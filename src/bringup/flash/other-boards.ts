// Recognises the boards that our firmware cannot run on, by their USB ids and by what they answer.
import { phrases } from '../../board/phrases.ts';
import { Failure } from '../../common/errors.ts';
import { printable } from '../../common/printable.ts';
import { within } from '../../common/wait.ts';
import { END_SYSEX, FIRMWARE_SYSEX, START_SYSEX } from '../../board/messages.ts';
import { START_BAUD, type Port } from '../../board/port.ts';

/** `board` is such as "an Arduino Mega". */
export function wrongBoard(port: string, board: string): Failure {
  return new Failure(
    `The board on ${printable(port)} is ${board}, and Ninelight's firmware needs the ATmega328P ` +
      `of a classic Uno or Nano. Nothing was written. The board can still play. ${phrases.useFirmata}`,
  );
}

/** No board from Raspberry Pi or Espressif can run the firmware, so their vendor ids suffice. */
const USB_IDS: readonly (readonly [RegExp, string])[] = [
  [/^(2341|2a03):0(010|042|210|242|03f|044)$/, 'an Arduino Mega'],
  [/^(2341|2a03):[08]036$/, 'an Arduino Leonardo, or a Pro Micro that passes for one'],
  [/^(2341|2a03):[08][02]37$/, 'an Arduino Micro'],
  [/^2341:(0069|1002|006d|0074)$/, 'an Arduino R4'],
  [/^2341:0058$/, 'an Arduino Nano Every'],
  [/^1b4f:920[3-6]$/, 'a Pro Micro'],
  [/^2e8a:/, 'a Raspberry Pi Pico, or a board with its chip'],
  [/^(303a:|2341:0070)/, 'an ESP32'],
];

export function otherBoard(usbId = ''): string | undefined {
  return USB_IDS.find(([ids]) => ids.test(usbId))?.[1];
}

const SUITABLE = new Map([
  ['1E950F', 'ATmega328P'],
  ['1E9514', 'ATmega328'],
  ['1E9516', 'ATmega328PB'],
]);

const TOO_SMALL = new Map([
  ['1E9406', 'ATmega168'],
  ['1E940B', 'ATmega168P'],
  ['1E9415', 'ATmega168PB'],
  ['1E9307', 'ATmega8'],
]);

/** The ATmega1280 and the ATmega2560. */
const MEGAS = ['1E9703', '1E9801'];

/** The name of the chip with this signature. Throws if the firmware would not run on it. */
export function suitableChip(port: string, signature: string): string {
  const name = SUITABLE.get(signature);
  if (name) return name;
  if (MEGAS.includes(signature)) throw wrongBoard(port, 'an Arduino Mega');
  const smaller = TOO_SMALL.get(signature);
  const finding = smaller
    ? `This board has an ${smaller} (signature ${signature}), as some Nano clones do. ` +
      'It has less memory than the ATmega328P that the firmware is built for.'
    : `This board's chip (signature ${signature}) is not an ATmega328P.`;
  throw new Failure(
    `${finding} Nothing was written. Use an Uno or a Nano with an ATmega328P, or keep this board. ${phrases.useFirmata}`,
  );
}

/** STK500v2's sign-on, which a Mega's bootloader answers with its name. */
const SIGN_ON = Uint8Array.of(0x1b, 0x01, 0x00, 0x01, 0x0e, 0x01, 0x14);
const REPLY_MS = 200;
/** An ESP8266 with the usual 26 MHz crystal prints its start-up line at this speed. */
const ESP8266_BAUD = 74880;
const BANNERS: readonly (readonly [RegExp, string])[] = [
  [/AVRISP_2|STK500_2/, 'an Arduino Mega'],
  [/ESP-ROM:|rst:0x\w+ \(/, 'an ESP32'],
  [/rst cause:\d/, 'an ESP8266'],
];
const LONGEST_BANNER = 64;

const latin1 = (bytes: Uint8Array): string => String.fromCharCode(...bytes);

/** Watches a port for the text that another board's bootloader prints. */
export class BannerWatch {
  board: string | undefined;
  readonly #port: Port;
  readonly #recognised: Promise<void>;

  constructor(port: Port) {
    let text = '';
    this.#port = port;
    this.#recognised = new Promise((resolve) => {
      port.onData((bytes) => {
        text = text.slice(-LONGEST_BANNER) + latin1(bytes);
        this.board ??= BANNERS.find(([banner]) => banner.test(text))?.[1];
        if (this.board) resolve();
      });
    });
  }

  /** The port must be at 115200 baud. */
  async askMega(): Promise<void> {
    this.#port.write(SIGN_ON);
    await within(REPLY_MS, this.#recognised);
  }

  async restartEsp8266(): Promise<void> {
    try {
      await this.#port.setBaudRate(ESP8266_BAUD);
    } catch {
      return; // Not an ESP8266: their bridges all support that speed.
    }
    await this.#port.pulseReset();
    await within(REPLY_MS, this.#recognised);
  }
}

const REPORT_FIRMWARE = Uint8Array.of(START_SYSEX, FIRMWARE_SYSEX, END_SYSEX);
/** With two speeds to try, enough to outlast a bootloader that has just been reset. */
const SPEED_ROUNDS = 6;
/** Where each change of speed restarts the chip, one round must outlast its bootloader. */
const ASKS_AFTER_RESET = 15;

async function answersAt(port: Port, baudRate: number): Promise<boolean> {
  await port.setBaudRate(baudRate);
  let received = '';
  let stop = (): void => {};
  const answered = new Promise<true>((resolve) => {
    stop = port.onData((bytes) => {
      received += latin1(bytes);
      if (received.includes(latin1(REPORT_FIRMWARE.subarray(0, 2)))) resolve(true);
    });
  });
  let hasAnswered = false;
  for (let left = port.speedChangeResets ? ASKS_AFTER_RESET : 1; left > 0 && !hasAnswered; left--) {
    port.write(REPORT_FIRMWARE);
    hasAnswered = (await within(REPLY_MS, answered)) ?? false;
  }
  stop();
  return hasAnswered;
}

/** The fault of a board that has our firmware and an 8 MHz clock, and so talks at half speed. */
export async function halfSpeedFault(port: Port): Promise<Failure | undefined> {
  try {
    for (let round = 0; round < (port.speedChangeResets ? 1 : SPEED_ROUNDS); round++) {
      if (await answersAt(port, START_BAUD)) return undefined;
      if (!(await answersAt(port, START_BAUD / 2))) continue;
      // It may only now have started, on a port that ignores speeds.
      if (await answersAt(port, START_BAUD)) return undefined;
      return new Failure(
        `The board on ${printable(port.name)} runs at 8 MHz, as a 3.3 V Pro Mini does, and ` +
          "Ninelight's firmware needs 16 MHz, so flashing it again cannot help. " +
          `The board can still play. ${phrases.useFirmata}`,
      );
    }
    await port.setBaudRate(START_BAUD);
  } catch (error) {
    // A port that refuses the speed, or has gone, shows nothing about the clock.
    if (!(error instanceof Failure)) throw error;
  }
  return undefined;
}
