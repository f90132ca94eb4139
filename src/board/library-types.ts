// firmata-io, johnny-five and node-pixel ship no types. These are the parts that are used.
import type { EventEmitter } from 'node:events';

export interface FirmataIo extends EventEmitter {
  sysexCommand(message: readonly number[]): void;
}

export interface FiveBoard extends EventEmitter {
  readonly io: FirmataIo;
}

export interface FivePiezo {
  frequency(hz: number, ms: number): void;
  noTone(): void;
}

export interface PixelStrip {
  pixel(index: number): { color(rgb: number[]): void };
  color(rgb: number[]): void;
  show(): void;
}

interface FirmataClass {
  new (transport: EventEmitter, options: object): FirmataIo;
  readonly prototype: {
    sysexResponse(id: number, handler: (this: FirmataIo, data: number[]) => void): void;
    clearSysexResponse(id: number): void;
  };
}

export interface Libraries {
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
