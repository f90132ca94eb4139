// firmata-io, johnny-five and node-pixel: the parts that are used, and how they are loaded.
import type { FirmataMessage } from './messages.ts';

/** The members of an EventEmitter that listen. */
export interface Emitter {
  on<Value>(event: string, listener: (value: Value) => void): unknown;
  once<Value>(event: string, listener: (value: Value) => void): unknown;
  removeListener<Value>(event: string, listener: (value: Value) => void): unknown;
}

interface FirmataIo extends Emitter {
  emit(event: string, data: unknown): void;
  removeAllListeners(): void;
  sysexCommand(message: readonly number[]): void;
}

export interface FiveBoard extends Emitter {
  readonly io: FirmataIo;
}

export interface FivePiezo {
  frequency(hz: number, ms: number): void;
  noTone(): void;
}

export interface PixelStrip {
  /** `pixel_color` and `strip_color` send 0xRRGGBB. `color` would first look up its name and hex code. */
  pixel(index: number): { pixel_color(rgb: number): void };
  strip_color(rgb: number): void;
  show(): void;
}

interface FirmataClass {
  new (transport: Transport, options: object): FirmataIo;
  readonly prototype: {
    sysexResponse(id: number, handler: (this: FirmataIo, data: number[]) => void): void;
    clearSysexResponse(id: number): void;
  };
}

interface Libraries {
  readonly Firmata: FirmataClass;
  readonly five: {
    readonly Board: {
      new (options: object): FiveBoard;
      readonly cache: FiveBoard[];
      readonly Component: (this: object, options: { board: FiveBoard }) => void;
    };
    readonly Piezo: new (options: object) => FivePiezo;
  };
  readonly Strip: new (options: object) => PixelStrip;
}

let loaded: Libraries | undefined;

/** Slow the first time, so it is left until there is a board to talk to. */
export async function loadLibraries(): Promise<Libraries> {
  return (loaded ??= await import('./packages.ts'));
}

export function libraries(): Libraries {
  if (!loaded) throw new Error('Await loadLibraries() first.');
  return loaded;
}

/** With `repl` or `sigint`, johnny-five would end the program itself. */
export function createFiveBoard(io: object): FiveBoard {
  return new (libraries().five.Board)({ io, repl: false, sigint: false, debug: false });
}

/** johnny-five cannot close a board, and would keep it for ever. */
export function forgetBoard(board: FiveBoard): void {
  const { cache } = libraries().five.Board;
  if (cache.includes(board)) cache.splice(cache.indexOf(board), 1);
}

/**
 * What firmata-io takes for a serial port. It outlives every real port, because johnny-five can
 * neither close nor reconnect.
 */
export class Transport {
  /** Without one, bytes are dropped: a new link starts by sending all that matters. */
  target: { write(bytes: Uint8Array): void } | undefined;
  readonly #accepts: (message: FirmataMessage) => boolean;
  #onData: (bytes: FirmataMessage) => void = () => {};

  /** `accepts` picks the messages to pass on, since firmata-io throws on malformed ones. */
  constructor(accepts: (message: FirmataMessage) => boolean) {
    this.#accepts = accepts;
  }

  on(event: string, listener: (bytes: FirmataMessage) => void): void {
    if (event === 'data') this.#onData = listener;
  }

  receive(message: FirmataMessage): void {
    if (this.#accepts(message)) this.#onData(message);
  }

  /** Passes on the board's half of the handshake, so that none of firmata-io's timeouts runs. */
  replay(handshake: readonly FirmataMessage[]): void {
    for (const message of handshake) this.#onData(message);
  }

  write(bytes: Uint8Array, done?: () => void): void {
    this.target?.write(bytes);
    done?.();
  }
}
