// The backends of the Node host. Each row loads its code only when it is used.
import type { Board, VirtualBoard } from '../board/board.ts';
import type { Connector, Port } from '../board/port.ts';
import type { Probe } from '../board/probe.ts';
import { relayOf, type BoardTuning, type Wiring } from '../grid/wiring.ts';

export interface OpenBoard {
  readonly board: Board;
  /** The same board, when presses on a screen are to go through its switches. */
  readonly switches?: VirtualBoard;
}

interface BoardSettings {
  readonly wiring: Wiring;
  readonly tuning: BoardTuning;
}

export interface Backend {
  /** Whether it uses a board on a serial port. Where that is optional, having none is no fault. */
  readonly hardware: 'required' | 'optional' | 'none';
  /** It runs on any chip, not only an Uno's: any pin name and more USB ids will do, but no relay. */
  readonly anyChip?: boolean;
  readonly ignoresWiring?: boolean;
  open(settings: BoardSettings, connector: () => Promise<Connector>): Promise<OpenBoard>;
  /** For `setup` and `doctor`. A pin with two names is called what `checked` calls it. */
  openProbe(port: Port, settings: BoardSettings, checked?: Wiring): Promise<Probe>;
}

function serial(hardware: 'required' | 'optional'): Backend {
  return {
    hardware,
    async open(settings, connector) {
      const { openSerialBoard } = await import('../board/serial/board.ts');
      const optional = hardware === 'optional';
      return { board: openSerialBoard({ ...settings, connector: await connector(), optional }) };
    },
    openProbe: probeOurFirmware,
  };
}

async function probeOurFirmware(port: Port, { wiring, tuning }: BoardSettings): Promise<Probe> {
  const { openSerialProbe } = await import('../board/serial/probe.ts');
  return openSerialProbe(port, tuning, relayOf(wiring));
}

const TABLE = {
  auto: serial('optional'),
  serial: serial('required'),
  firmata: {
    hardware: 'required',
    anyChip: true,
    async open(settings, connector) {
      const { openFirmataBoard } = await import('../board/firmata/board.ts');
      return { board: openFirmataBoard({ ...settings, connector: await connector() }) };
    },
    async openProbe(port, { tuning }, checked) {
      const { openFirmataProbe } = await import('../board/firmata/probe.ts');
      return openFirmataProbe(port, tuning, checked);
    },
  },
  emulated: {
    hardware: 'none',
    async open(settings) {
      const { createEmulatedBoard } = await import('./emulated-board.ts');
      const board = createEmulatedBoard(settings);
      return { board, switches: board };
    },
    openProbe: probeOurFirmware,
  },
  sim: {
    hardware: 'none',
    ignoresWiring: true,
    async open() {
      const { createSimBoard } = await import('../board/sim.ts');
      return { board: createSimBoard() };
    },
    // Settings that play on the simulator may still have a real board to check.
    openProbe: probeOurFirmware,
  },
} satisfies Record<string, Backend>;

export type BackendName = keyof typeof TABLE;
export const BACKENDS: Readonly<Record<BackendName, Backend>> = TABLE;
export const BACKEND_NAMES = Object.keys(TABLE) as readonly BackendName[];
