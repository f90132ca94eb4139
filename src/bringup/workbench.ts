import { sleep } from '../common/wait.ts';
import { Failure } from '../common/errors.ts';
import { BUILT_IN_LED_PIN, type Pin } from '../grid/wiring.ts';
import type { Probe } from '../board/probe.ts';
import { FIRMWARE_NAME } from '../board/serial/protocol.ts';
import { Stopped, type Guide, type Question } from './guide.ts';
import { show, type LightPattern } from './lights.ts';
import { PressDetector, scan, switchPins, type ClosedSwitch } from './switches.ts';

const POLL_MS = 10;
const REOPEN_MS = 500;
const BEEP = { hz: 2000, ms: 70 };
/** Half a second between sweeps, which keeps a blink well under three a second. */
const IDLE_POLLS = 50;
/** About a second of several keys down, after which the person is warned. */
const SEVERAL_DOWN_POLLS = 60;

/** One look at the board while a question is open. Anything but undefined answers it. */
type Poll<T> = () => Promise<T | undefined>;

interface WorkbenchOptions {
  /** One attempt to reach the board again. Without it, losing the board is a failure. */
  readonly reopen?: () => Promise<Probe>;
  readonly pause?: (ms: number) => Promise<unknown>;
}

/** A board and the person beside it. After an unplug, the open question is asked again. */
export class Workbench {
  readonly guide: Guide;
  readonly pause: (ms: number) => Promise<unknown>;
  readonly #reopen: WorkbenchOptions['reopen'];
  /** Pins that a switch has been seen to close. Driving one high could short it. */
  readonly switchedPins = new Set<Pin>();
  #probe: Probe;
  #cancelled = false;

  constructor(probe: Probe, guide: Guide, { reopen, pause = sleep }: WorkbenchOptions = {}) {
    this.#probe = probe;
    this.guide = guide;
    this.pause = pause;
    this.#reopen = reopen;
  }

  /** For what the firmware is and can do. Commands go through `withProbe`, which survives an unplug. */
  get probe(): Probe {
    return this.#probe;
  }

  get hasOurFirmware(): boolean {
    return this.#probe.firmware.name === FIRMWARE_NAME;
  }

  /** The board's pins, except these. */
  pinsBut(taken: readonly (Pin | null | undefined)[]): Pin[] {
    return this.#probe.pins.filter((pin) => !taken.includes(pin));
  }

  /** Those of these pins that read low by themselves. D13 is left out: the Arduino's own LED holds it low. */
  groundedAmong(pins: readonly Pin[]): Promise<Pin[]> {
    return this.withProbe((probe) => groundedAmong(probe, pins));
  }

  show(lights: LightPattern): Promise<void> {
    return this.withProbe((probe) => show(probe, lights));
  }

  /** Does something with the board, from the start again if the board goes and returns. */
  async withProbe<T>(work: (probe: Probe) => Promise<T>): Promise<T> {
    for (;;) {
      try {
        return await work(this.#probe);
      } catch (error) {
        this.#checkCancelled();
        if (!this.#reopen || !(error instanceof Failure) || error instanceof Stopped) throw error;
        // A board that still answers has refused the work, and would refuse it again.
        if ((await this.#probe.roundTrip().catch(() => undefined)) !== undefined) throw error;
        await this.#awaitReturn(this.#reopen);
      }
    }
  }

  /** Asks while working the board; `begin` prepares it and returns what to do at each poll. */
  askWhile<Word extends string, T = never>(
    question: Question<Word>,
    begin: (probe: Probe) => Promise<Poll<T>>,
  ): Promise<Word | T> {
    return this.withProbe(async (probe) => this.#race(question, await begin(probe)));
  }

  /** Asks about these lights. */
  ask<Word extends string>(question: Question<Word>, lights?: LightPattern): Promise<Word> {
    return this.askWhile<Word>(question, async (probe) => {
      await show(probe, lights);
      // Polls, so that an unplug is noticed while the person looks at the LEDs.
      return () => probe.roundTrip().then(() => undefined);
    });
  }

  /**
   * Signals each of these pins once, then asks, and repeats the signals until answered. A pin that
   * reads low gets no more signals, since it may have a button on it.
   */
  sweep<Word extends string>(
    question: Question<Word>,
    pins: readonly Pin[],
    signal: (probe: Probe, pin: Pin) => Promise<unknown>,
  ): Promise<Word> {
    const grounded = new Set<Pin>();
    return this.askWhile<Word>(question, async (probe) => {
      const signalIfSafe = async (pin: Pin): Promise<void> => {
        if ((await groundedAmong(probe, [pin])).length > 0) grounded.add(pin);
        if (!grounded.has(pin)) await signal(probe, pin);
      };
      for (const pin of pins) await signalIfSafe(pin);
      let step = pins.length;
      return async () => {
        const pin = pins[step++ % (pins.length + IDLE_POLLS)];
        if (pin !== undefined) await signalIfSafe(pin);
        return undefined;
      };
    });
  }

  /** Asks while beeping on each of these pins in turn. */
  askWhileBeeping<Word extends string>(
    question: Question<Word>,
    pins: readonly Pin[],
  ): Promise<Word> {
    return this.sweep(question, pins, async (probe, pin) => probe.tone?.(pin, BEEP.hz, BEEP.ms));
  }

  /** Waits for one switch among these pins to close, or for an answer at the computer. */
  async press<Word extends string>(
    question: Question<Word>,
    pins: readonly Pin[],
    lights?: LightPattern,
  ): Promise<Word | ClosedSwitch> {
    // With Firmata the host scans, a pin at a time, so a tap would be missed.
    const text = this.hasOurFirmware
      ? question.text
      : `${question.text} Hold it until it is taken.`;
    for (;;) {
      const answer = await this.askWhile<Word, ClosedSwitch | null>(
        { ...question, text, awaitsKey: true },
        async (probe) => {
          await show(probe, lights);
          return watchForPress(probe, pins, new PressDetector(await scan(probe, pins)));
        },
      );
      if (typeof answer === 'string') return answer;
      if (answer !== null) {
        for (const pin of switchPins(answer)) this.switchedPins.add(pin);
        return answer;
      }
      this.guide.warn(
        'Several switches closed at once. Press one key alone; ' +
          'if you did, look for a stuck key or for two wires that touch.',
      );
    }
  }

  close(): Promise<void> {
    return this.#probe.close();
  }

  /** Darkens the board, and makes the current work reject with `Stopped`. */
  cancel(): void {
    this.#cancelled = true;
    void this.close();
  }

  #checkCancelled(): void {
    if (this.#cancelled) throw new Stopped('Cancelled.');
  }

  async #race<Word extends string, T>(question: Question<Word>, poll: Poll<T>): Promise<Word | T> {
    const over = new AbortController();
    const keepPolling = async (): Promise<T | undefined> => {
      while (!over.signal.aborted) {
        this.#checkCancelled();
        const seen = await poll();
        if (seen !== undefined) return seen;
        await this.pause(POLL_MS);
      }
      return undefined;
    };
    const answer = this.guide.ask(question, over.signal).finally(() => over.abort());
    // If the person cancels, closing ends a poll that is waiting on a silent board.
    answer.catch(() => this.close());
    const [asked, watched] = await Promise.allSettled([
      answer,
      keepPolling().finally(() => over.abort()),
    ]);
    if (asked.status === 'rejected') throw asked.reason;
    if (watched.status === 'rejected') throw watched.reason;
    // Whichever ended first has an answer.
    return (asked.value ?? watched.value) as Word | T;
  }

  async #awaitReturn(reopen: () => Promise<Probe>): Promise<void> {
    await this.#probe.close();
    const question = {
      id: 'unplugged',
      text: 'The board has gone. Plug it in again to carry on from here.',
      choices: { wait: 'Keep waiting', stop: 'Give up' },
    };
    let found = false;
    const look = async (): Promise<true | undefined> => {
      await this.pause(REOPEN_MS);
      const probe = await reopen().catch(() => undefined);
      if (!probe) return undefined;
      this.#probe = probe;
      return (found = true);
    };
    while (!found) {
      if ((await this.#race(question, look)) === 'stop') {
        throw new Stopped('The board did not come back.');
      }
    }
    this.guide.note('The board is back.');
  }
}

async function groundedAmong(probe: Probe, pins: readonly Pin[]): Promise<Pin[]> {
  const closed = await scan(probe, pins);
  return closed.flatMap(({ from, to }) => (from === 'ground' && to !== BUILT_IN_LED_PIN ? to : []));
}

/** Answers with the switch, or with null when several stay closed together. */
function watchForPress(
  probe: Probe,
  pins: readonly Pin[],
  detector: PressDetector,
): Poll<ClosedSwitch | null> {
  let severalDownPolls = 0;
  return async () => {
    const [first, second] = detector.next(await scan(probe, pins));
    if (!second) return first;
    return ++severalDownPolls >= SEVERAL_DOWN_POLLS ? null : undefined;
  };
}
