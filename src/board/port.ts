import { Failure } from '../common/errors.ts';

/** The speed at which the firmware starts, and at which every port is opened. */
export const START_BAUD = 57600;

/** An open byte stream to a chip: a serial port, or the emulator's end of one. */
export interface Port {
  readonly name: string;
  /** Queues bytes in order. Never throws: a write that fails closes the port. */
  write(bytes: Uint8Array): void;
  /** Bytes arrive in order, split anywhere. Returns the function that stops listening. */
  onData(listener: (bytes: Uint8Array) => void): () => void;
  /** Called once if the port goes away by itself; not called for `close`. */
  onLost(listener: (reason: string) => void): () => void;
  /** Changes speed once the bytes already written have left. Rejects if the port refuses. */
  setBaudRate(baudRate: number): Promise<void>;
  /** Set if a change of speed may restart the chip, as over Web Serial. */
  readonly speedChangeResets?: boolean;
  /** Pulses DTR, which resets most boards. False if the port has no such line. */
  pulseReset(): Promise<boolean>;
  /** Never rejects, and is safe to call twice. */
  close(): Promise<void>;
}

/** There is no board to open, which is no fault for someone who has none. */
export class NoBoard extends Failure {}

/** Finds and opens the board's port, each time the link needs one. */
export interface Connector {
  /** Makes one attempt. Rejects with a `Failure` whose message gives the cause and the fix. */
  open(): Promise<Port>;
  /** Called when our firmware has answered on a port that `open` returned. */
  answered?(port: Port): void;
}
