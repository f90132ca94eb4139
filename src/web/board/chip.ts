// The page's end of the emulated Uno, which runs in a worker.
import source from 'worker:./chip-worker.ts';
import { NoBoard, type Connector, type Port } from '../../board/port.ts';
import { Listeners } from '../../common/listeners.ts';
import { DARK_FRAME } from '../../grid/colour.ts';
import type { Key } from '../../grid/input.ts';
import type { FromChip, ToChip } from './chip-worker.ts';

const UNPLUGGED = 'The emulated board is unplugged. Choose “Plug in”.';

export class Chip implements Connector {
  lights = DARK_FRAME;
  piezo = { hz: 0 };
  readonly keys = { set: (key: Key, down: boolean) => this.send({ type: 'key', key, down }) };
  isPlugged = true;
  readonly #url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  readonly #worker = new Worker(this.#url);
  #open: { data: Listeners<[Uint8Array]>; lost: Listeners<[string]> } | undefined;

  constructor(onChange: () => void) {
    this.#worker.onmessage = ({ data }: MessageEvent<FromChip>) => {
      if (data instanceof Uint8Array) return this.#open?.data.emit(data);
      Object.assign(this, data);
      onChange();
    };
  }

  send(message: ToChip): void {
    this.#worker.postMessage(message);
  }

  setPlugged(plugged: boolean): void {
    const open = this.#open;
    this.isPlugged = plugged;
    this.#open = undefined;
    this.send({ type: 'cable', plugged });
    open?.lost.emit(UNPLUGGED);
  }

  async open(): Promise<Port> {
    if (!this.isPlugged) throw new NoBoard(UNPLUGGED);
    const open = { data: new Listeners<[Uint8Array]>(), lost: new Listeners<[string]>() };
    const send = (message: ToChip): boolean => {
      if (this.#open === open) this.send(message);
      return this.#open === open;
    };
    this.#open = open;
    send({ type: 'close' });
    send({ type: 'open' });
    return {
      name: 'the emulated port',
      onData: open.data.add,
      onLost: open.lost.add,
      write: (bytes) => void send({ type: 'bytes', bytes: Uint8Array.from(bytes) }),
      setBaudRate: async () => undefined,
      pulseReset: async () => send({ type: 'reset' }),
      close: async () => {
        if (send({ type: 'close' })) this.#open = undefined;
      },
    };
  }

  async forget(): Promise<void> {
    this.#worker.terminate();
    URL.revokeObjectURL(this.#url);
  }
}
