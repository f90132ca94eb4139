// What every board with a driver shares: the guarantees of `Board`, and the one reconnect loop.
import { messageOf } from '../common/errors.ts';
import { Listeners } from '../common/listeners.ts';
import { sleep, within } from '../common/wait.ts';
import { nine } from '../grid/cell.ts';
import { DARK_FRAME, isDark, type Frame } from '../grid/colour.ts';
import type { Key } from '../grid/input.ts';
import type { Tune } from '../grid/tune.ts';
import { lightingOf, relayOf, type BoardTuning, type Wiring } from '../grid/wiring.ts';
import type { Board, BoardEvent, Lamps, Link, Relay } from './board.ts';
import type { Channel } from './channel.ts';
import { NoBoard, type Connector, type Port } from './port.ts';

export const CLOSED = 'The board is closed.';
export const LAMPS_OFF: Lamps = nine(() => false);
const LOOKING = 'Looking for the board.';
/** Between attempts to open a port. */
export const REOPEN_MS = 400;
/** The same for a board that cannot be used, whose port is left free for `flash` and `setup`. */
export const REOPEN_AFTER_REFUSAL_MS = 3000;
/** After this, a port that is slow to open or to close is left to finish by itself. */
const CLOSE_MS = 800;

/** What a driver does for its board while a link lasts. */
export interface DriverOutputs {
  /** Every value is a whole byte. `answersPress`: it was painted by a listener to a press. */
  show(frame: Frame, lamps: Lamps, answersPress: boolean): void;
  play(tune: Tune): void;
  /** On for so long: 0 is off, and Infinity until the next call. True once the board has confirmed it. */
  setRelay?(ms: number): Promise<boolean>;
  keysDown?(): readonly Key[];
}

/** What a driver reports to its board. */
export interface Reporter {
  /** Aborted by `close`. The driver then leaves the board dark, silent and off, and returns. */
  readonly closing: AbortSignal;
  /** The newest frame is shown at once, and a relay that is held is switched on. */
  connected(name: string, framesPerSecond: number, outputs: DriverOutputs): void;
  /** Keys that are down go up. The same reason again is no event, nor is a `quiet` one. */
  disconnected(reason: string, quiet?: boolean): void;
  /** Ignored without a link, or if the key is that way already. */
  readonly key: (key: Key, down: boolean) => void;
  /** What the chip says of its relay. */
  readonly relay: (on: boolean) => void;
  warn(message: string): void;
}

/** The frame with every value a whole byte, as a checksum of it needs. */
function inRange(frame: Frame): Frame {
  const byte = (value: number): number => Math.max(0, Math.min(255, Math.round(value))) || 0;
  return nine((cell) => [byte(frame[cell][0]), byte(frame[cell][1]), byte(frame[cell][2])]);
}

/** `driver` runs until the board is closed. */
export function createDrivenBoard(
  wiring: Wiring,
  driver: (reporter: Reporter) => Promise<void>,
): Board {
  const events = new Listeners<[BoardEvent]>();
  const warnings = new Listeners<[string]>();
  const relayChanges = new Listeners<[boolean]>();
  const closing = new AbortController();
  const keysDown = new Set<Key>();
  let link: Link = { status: 'disconnected', reason: LOOKING };
  let outputs: DriverOutputs | undefined;
  let frame = DARK_FRAME;
  let lamps = LAMPS_OFF;
  let relayHeld = false;
  let relayIsOn = false;
  let emittingPress = false;
  let closed: Promise<void> | undefined;

  function emitKey(key: Key, down: boolean): void {
    if (closing.signal.aborted || keysDown.has(key) === down) return;
    if (down) keysDown.add(key);
    else keysDown.delete(key);
    emittingPress = down;
    events.emit({ type: 'key', key, down });
    emittingPress = false;
  }

  function setLink(next: Link, quiet = false): void {
    if (closing.signal.aborted) return;
    link = next;
    if (!quiet) events.emit({ type: 'link', link });
  }

  async function setRelay(ms: number): Promise<boolean> {
    relayHeld = ms === Infinity;
    return (await outputs?.setRelay?.(ms)) ?? false;
  }

  function reportRelay(on: boolean): void {
    if (on === relayIsOn) return;
    relayIsOn = on;
    relayChanges.emit(on);
  }

  const relay: Relay = {
    get isOn() {
      return relayIsOn;
    },
    onChange: relayChanges.add,
    pulse: setRelay,
    hold: () => void setRelay(Infinity),
    release: () => void setRelay(0),
  };

  const reporter: Reporter = {
    closing: closing.signal,
    connected(name, framesPerSecond, linked) {
      if (closing.signal.aborted) return;
      outputs = linked;
      outputs.show(frame, lamps, false);
      if (relayHeld) relay.hold();
      setLink({ status: 'connected', name, framesPerSecond });
    },
    disconnected(reason, quiet) {
      outputs = undefined;
      for (const key of keysDown) emitKey(key, false);
      reportRelay(false);
      if (link.status === 'connected' || link.reason !== reason) {
        setLink({ status: 'disconnected', reason }, quiet);
      }
    },
    key: (key, down) => outputs && emitKey(key, down),
    relay: (on) => outputs && reportRelay(on),
    warn: (message) => warnings.emit(message),
  };

  // Deferred, so that the first events come after the caller has subscribed.
  const running = Promise.resolve(reporter).then(driver);

  return {
    get link() {
      return link;
    },
    get keysDown() {
      return outputs?.keysDown?.() ?? [...keysDown];
    },
    lighting: lightingOf(wiring),
    ...(relayOf(wiring) && { relay }),
    subscribe: events.add,
    onWarning: warnings.add,
    show(colours, lit) {
      frame = inRange(colours);
      lamps = lit ?? nine((cell) => !isDark(frame[cell]));
      outputs?.show(frame, lamps, emittingPress);
    },
    play: (tune) => outputs?.play(tune),
    close() {
      link = { status: 'disconnected', reason: CLOSED };
      outputs = undefined;
      reportRelay(false);
      closing.abort();
      return (closed ??= within(CLOSE_MS, running));
    },
  };
}

export interface PortBoardOptions {
  readonly connector: Connector;
  readonly wiring: Wiring;
  readonly tuning: BoardTuning;
  /** For someone who may have no board: until a port has opened, finding none is no event. */
  readonly optional?: boolean;
}

/**
 * Opens a channel, calls `serve` and closes it, over and over until the board is closed.
 * `serve` uses it for as long as it works, and gives how many ms to leave the port closed.
 */
export async function keepConnected<C extends Channel>(
  reporter: Reporter,
  { connector, optional = false }: PortBoardOptions,
  ChannelClass: new (port: Port, stop: AbortSignal) => C,
  serve: (channel: C) => Promise<number>,
): Promise<void> {
  const { closing } = reporter;
  while (!closing.aborted) {
    let pauseMs = REOPEN_MS;
    let channel: C | undefined;
    try {
      channel = new ChannelClass(await connector.open(), closing);
      optional = false;
      if (!closing.aborted) pauseMs = await serve(channel);
    } catch (error) {
      reporter.disconnected(messageOf(error), optional && error instanceof NoBoard);
    }
    await channel?.close();
    if (pauseMs > 0 && !closing.aborted) await sleep(pauseMs, closing);
  }
}
