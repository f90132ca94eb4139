import { Failure } from '../../common/errors.ts';
import { DARK_FRAME, type Frame } from '../../grid/colour.ts';
import { SILENCE, type Tune } from '../../grid/tune.ts';
import type { BoardTuning, Wiring } from '../../grid/wiring.ts';
import type { Lamps } from '../board.ts';
import { LAMPS_OFF, type DriverOutputs, type Reporter } from '../driver.ts';
import { Sounder } from '../sounder.ts';
import { Io, type IoPlugin } from './io.ts';
import { Keys } from './keys.ts';
import { Lights } from './lights.ts';
import { fitWiring, indexOf } from './pins.ts';

const HEARTBEAT_MS = 200;
/** Firmata has no checksums, so all outputs are sent again after this many heartbeats. */
const BEATS_BETWEEN_REFRESHES = 25;
/** Half of what the link can carry, which leaves it free for most presses. */
const FRAMES_PER_SECOND = 30;
const START_TRIES = 3;

interface PartsOptions {
  readonly wiring: Wiring;
  readonly tuning: BoardTuning;
  /** Whether to make tones by writing each of their edges. */
  readonly sound?: boolean;
}

/** Makes one write of many. */
type Batch = <T>(writes: () => T) => T;

/**
 * The keys, lights and piezo on one johnny-five board. They take turns on the link: each turn ends
 * with a barrier, and the next waits for it, so nothing queues and the newest frame wins.
 */
export class Parts implements DriverOutputs {
  readonly #reporter: Reporter;
  readonly #io: Io;
  readonly #keys: Keys;
  readonly #lights: Lights;
  readonly #sounder: Sounder | undefined;
  #batch: Batch = (writes) => writes();
  /** Set while there is nothing to do. It starts the next turn. */
  #wake: (() => void) | undefined;
  #beats = 0;
  #beatDue = false;
  /** The board has given its name, as it does when it has restarted and lost its pin modes. */
  #restarted = false;
  #scannedLast = false;

  /** Throws a `Failure`, before any pin is touched, if the board does not suit the wiring. */
  constructor(plugin: IoPlugin, options: PartsOptions, reporter: Reporter) {
    const { releaseMs, currentLimitMa } = options.tuning;
    const { wiring, warnings } = fitWiring(plugin, options.wiring, options.sound === true);
    const wake = (): void => this.#wake?.();
    const io = (this.#io = new Io(plugin));
    this.#reporter = reporter;
    this.#keys = new Keys(io, wiring, releaseMs, { key: reporter.key, needsScan: wake });
    this.#lights = new Lights(io, wiring, currentLimitMa);
    this.#sounder =
      wiring.piezoPin === null
        ? undefined
        : new Sounder(io.board, indexOf(plugin, wiring.piezoPin), 'DEFAULT');
    io.listen('queryfirmware', () => (this.#restarted = true));
    for (const warning of warnings) reporter.warn(warning);
  }

  /** On an idle link it is written before this returns. */
  show(frame: Frame, lamps: Lamps): void {
    this.#lights.want(frame, lamps);
    this.#wake?.();
  }

  play(tune: Tune): void {
    this.#sounder?.play(tune);
  }

  /** Serves one link until it fails, or until the board is closed and everything is off. */
  async run(name: string, batch = this.#batch): Promise<void> {
    const { closing } = this.#reporter;
    const turnOff = (): void => this.show(DARK_FRAME, LAMPS_OFF);
    const heartbeat = setInterval(() => this.#beat(), HEARTBEAT_MS);
    closing.addEventListener('abort', turnOff);
    this.#batch = batch;
    this.#io.setLinked(true);
    try {
      if (!(await this.#start())) return;
      this.#reporter.connected(name, FRAMES_PER_SECOND, this);
      while (await this.#nextTurn());
    } finally {
      clearInterval(heartbeat);
      closing.removeEventListener('abort', turnOff);
      this.#keys.stop();
      this.#sounder?.play(SILENCE);
    }
  }

  /** Makes `run` end at once, since the link has gone. */
  linkLost(): void {
    this.#io.setLinked(false);
    this.#beat();
  }

  dispose(): void {
    this.#io.dispose();
  }

  async #start(): Promise<boolean> {
    for (let tried = 0; tried < START_TRIES; tried++) {
      this.#batch(() => this.#setUp(true));
      if (await this.#keys.start()) return true;
      if (!(await this.#io.resync())) return false;
    }
    throw new Failure(
      'The board answers, but does not report its pins. Give it Firmata 2.4 or later, with digital inputs.',
    );
  }

  #setUp(afresh: boolean): void {
    this.#restarted = false;
    this.#keys.setUp();
    this.#lights.setUp(afresh);
  }

  #beat(): void {
    this.#beatDue = true;
    this.#wake?.();
  }

  /** Waits for something to do, and does it. False when the link has failed or is closed. */
  async #nextTurn(): Promise<boolean> {
    const outcome = await new Promise<boolean | 'closed'>((resolve) => {
      this.#wake = () => {
        const turn = this.#chooseTurn();
        if (!turn && !this.#reporter.closing.aborted) return;
        this.#wake = undefined;
        resolve(turn ? this.#batch(turn) : 'closed');
      };
      this.#wake();
    });
    return outcome !== 'closed' && (outcome || (await this.#io.resync()));
  }

  /** Scans and writes alternate while both are wanted, so that neither starves the other. */
  #chooseTurn(): (() => Promise<boolean>) | undefined {
    const writes = this.#beatDue || this.#restarted || this.#lights.isBehind;
    const scans = this.#keys.needsScan && !this.#restarted && !this.#reporter.closing.aborted;
    if (scans && !(writes && this.#scannedLast)) return () => this.#scan();
    return writes ? () => this.#write() : undefined;
  }

  #scan(): Promise<boolean> {
    this.#scannedLast = true;
    return this.#keys.scan();
  }

  #write(): Promise<boolean> {
    const beat = this.#beatDue && this.#io.firmata !== undefined;
    this.#scannedLast = this.#beatDue = false;
    if (this.#restarted) this.#setUp(true);
    else if (beat && ++this.#beats % BEATS_BETWEEN_REFRESHES === 0) this.#setUp(false);
    if (beat) this.#keys.poll();
    this.#lights.write();
    return this.#io.barrier();
  }
}
