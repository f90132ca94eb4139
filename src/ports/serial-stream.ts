import { Duplex } from 'node:stream';
import type { Port } from '../board/port.ts';

type Done = (error?: Error | null) => void;

/** A `Port` with the look of an open serialport stream, for libraries that expect one. */
export class SerialStream extends Duplex {
  readonly path: string;
  readonly #port: Port;

  constructor(port: Port) {
    super();
    this.path = port.name;
    this.#port = port;
    port.onData((bytes) => this.push(Buffer.from(bytes)));
    port.onLost(() => this.destroy());
    // Later, so that whoever is given the stream can listen first.
    setImmediate(() => this.isOpen && this.emit('open'));
  }

  get isOpen(): boolean {
    return !this.destroyed;
  }

  update({ baudRate }: { readonly baudRate: number }, done: Done = () => {}): void {
    this.#port.setBaudRate(baudRate).then(() => done(null), done);
  }

  close(done: Done = () => {}): void {
    this.destroy();
    process.nextTick(done, null);
  }

  override _read(): void {}

  override _write(bytes: Buffer, _encoding: BufferEncoding, done: Done): void {
    this.#port.write(bytes);
    done();
  }

  override _destroy(error: Error | null, done: Done): void {
    void this.#port.close().then(() => done(error));
  }
}
