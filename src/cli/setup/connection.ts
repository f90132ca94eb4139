// What `setup` and `doctor` share: the way to the board, and to whoever answers their questions.
import type { Emulator } from '../../emulator/index.ts';
import { halfSpeedFault } from '../../bringup/flash/other-boards.ts';
import type { Connector, Port } from '../../board/port.ts';
import type { Probe } from '../../board/probe.ts';
import type { Guide } from '../../bringup/setup/guide.ts';
import { rehearsalGuide } from '../../bringup/setup/rehearsal.ts';
import { Workbench } from '../../bringup/setup/workbench.ts';
import { UsageError } from '../../common/errors.ts';
import { relayOf, type Wiring } from '../../grid/wiring.ts';
import { checkBoard } from '../../runtime/boards.ts';
import type { LoadedSettings } from '../../store/settings/load.ts';
import { choosePort } from '../choose-port.ts';
import { settingsFor } from '../settings.ts';
import { onStopSignal } from '../lifetime.ts';
import type { CommonOptions } from '../options.ts';
import { atTerminal } from '../output.ts';
import { lineGuide, type GuideEvent } from './line-guide.ts';

export interface BoardOptions extends CommonOptions {
  readonly port?: string;
  readonly board?: 'serial' | 'firmata' | 'emulated';
}

export function boardSettingsFor(options: BoardOptions, forSetup = false): Promise<LoadedSettings> {
  const { port, board } = options;
  if (board !== 'emulated') return settingsFor(options, { port, board }, { forSetup });
  if (port === undefined) return settingsFor(options, {}, { forSetup });
  throw new UsageError('--port names a real board, so it cannot go with --board emulated.');
}

/** Menus at a terminal, or else lines on stdin, with the questions on stderr or given to `write`. */
export async function openGuide(write?: (event: GuideEvent) => void): Promise<Guide> {
  if (write || !atTerminal()) return lineGuide(process.stdin, write);
  return (await import('./terminal-guide.ts')).terminalGuide;
}

export class Connection {
  readonly #loaded: LoadedSettings;
  /** Only the flag chooses the emulator: settings that play on it still have a board to check. */
  readonly #emulated: boolean;
  readonly #checked: Wiring | undefined;
  #chip: Emulator | undefined;
  #connector: Connector | undefined;
  #stopWatching: (() => void) | undefined;

  /** Pins go by their names in `checked`, or else by the board's own. */
  constructor(options: BoardOptions, loaded: LoadedSettings, checked?: Wiring) {
    this.#loaded = loaded;
    this.#emulated = options.board === 'emulated';
    this.#checked = checked;
    if (!this.#emulated) checkBoard(loaded);
  }

  /** The first call may ask which port; later ones find the same board under any name. */
  readonly openPort = async (): Promise<Port> => {
    if (this.#emulated) {
      const { Emulator } = await import('../../emulator/index.ts');
      this.#chip ??= new Emulator({ wiring: this.#loaded.settings.wiring }).pace();
    }
    this.#connector ??= this.#chip?.connector ?? (await choosePort(this.#loaded)).connector;
    return this.#connector.open();
  };

  /** From now on a signal cancels the work, so that the board ends dark. */
  async openBench(port: Port, guide: Guide, waitsForReturn = false): Promise<Workbench> {
    const reopen = async (): Promise<Probe> => this.#openProbe(await this.openPort());
    const bench = new Workbench(
      await this.#openProbe(port),
      this.#chip ? rehearsalGuide(guide, this.#chip) : guide,
      waitsForReturn ? { reopen } : {},
    );
    this.#stopWatching = onStopSignal(() => bench.cancel());
    return bench;
  }

  close(): void {
    this.#stopWatching?.();
    this.#chip?.stop();
  }

  async #openProbe(port: Port): Promise<Probe> {
    const { board, wiring } = this.#loaded.settings;
    const isStock = board.backend === 'firmata' && !this.#emulated;
    const opening = isStock
      ? (await import('../../board/firmata/probe.ts')).openStockProbe(port, board, this.#checked)
      : (await import('../../board/serial/probe.ts')).openProbe(port, board, relayOf(wiring));
    const probe = await opening.catch(async (error: unknown) => {
      const again = isStock ? undefined : await this.openPort().catch(() => undefined);
      throw (again && (await halfSpeedFault(again).finally(() => again.close()))) ?? error;
    });
    this.#connector?.answered?.(port);
    return probe;
  }
}
