// What `setup` and `doctor` share: opening the board, and the guide that asks their questions.
import type { Emulator } from '../../ports/emulator.ts';
import { openWorkbench, type BoardAccess } from '../../bringup/connect.ts';
import type { Connector, Port } from '../../board/port.ts';
import type { Guide } from '../../bringup/guide.ts';
import { rehearsalGuide } from '../../bringup/rehearsal.ts';
import type { Workbench } from '../../bringup/workbench.ts';
import { UsageError } from '../../common/errors.ts';
import type { Wiring } from '../../grid/wiring.ts';
import { BACKENDS, type BackendName } from '../../ports/backends.ts';
import { checkBoard } from '../../runtime/boards.ts';
import type { LoadedSettings } from '../../store/settings/load.ts';
import { choosePort } from './choose-port.ts';
import { settingsFor } from '../settings.ts';
import { onStopSignal } from '../lifetime.ts';
import type { CommonOptions } from '../options.ts';
import { atTerminal } from '../output.ts';
import { lineGuide, type GuideEvent } from './line-guide.ts';

export interface BoardOptions extends CommonOptions {
  readonly port?: string;
  readonly board?: BackendName;
}

/** Only the flag chooses the emulator: settings that play on it may still have a board to check. */
export function isRehearsal({ board }: BoardOptions): boolean {
  return board !== undefined && BACKENDS[board].hardware === 'none';
}

export function boardSettingsFor(options: BoardOptions, forSetup = false): Promise<LoadedSettings> {
  const { port, board } = options;
  if (!isRehearsal(options)) return settingsFor(options, { port, board }, { forSetup });
  if (port === undefined) return settingsFor(options, {}, { forSetup });
  throw new UsageError('--port names a real board, so it cannot go with --board emulated.');
}

/** Menus at a terminal, or else lines on stdin, with the questions on stderr or given to `write`. */
export async function openGuide(write?: (event: GuideEvent) => void): Promise<Guide> {
  if (write || !atTerminal()) return lineGuide(process.stdin, write);
  return (await import('./terminal-guide.ts')).terminalGuide;
}

export class BoardSession {
  readonly #loaded: LoadedSettings;
  readonly #isRehearsal: boolean;
  readonly #checked: Wiring | undefined;
  #chip: Emulator | undefined;
  #connector: Connector | undefined;
  #stopWatching: (() => void) | undefined;

  /** A pin with two names, such as D14 and A0, is called what `checked` calls it. */
  constructor(options: BoardOptions, loaded: LoadedSettings, checked?: Wiring) {
    this.#loaded = loaded;
    this.#isRehearsal = isRehearsal(options);
    this.#checked = checked;
    if (!this.#isRehearsal) checkBoard(loaded);
  }

  readonly openPort = async (): Promise<Port> => (await this.#findConnector()).open();

  /** From here on a signal cancels the work, which leaves the board dark. */
  async openBench(port: Port, guide: Guide, waitsForReturn = false): Promise<Workbench> {
    const { board: tuning, wiring } = this.#loaded.settings;
    const backend = BACKENDS[this.#isRehearsal ? 'emulated' : tuning.backend];
    const access: BoardAccess = {
      connector: await this.#findConnector(),
      expectsOurFirmware: !backend.anyChip,
      openProbe: (opened) => backend.openProbe(opened, { wiring, tuning }, this.#checked),
    };
    const shown = this.#chip ? rehearsalGuide(guide, this.#chip) : guide;
    const bench = await openWorkbench(access, port, shown, waitsForReturn);
    this.#stopWatching = onStopSignal(() => bench.cancel());
    return bench;
  }

  close(): void {
    this.#stopWatching?.();
    this.#chip?.stop();
  }

  /** The first call may ask which port. The connector then finds that board under any name. */
  async #findConnector(): Promise<Connector> {
    if (this.#isRehearsal) {
      const { Emulator } = await import('../../ports/emulator.ts');
      this.#chip ??= new Emulator({ wiring: this.#loaded.settings.wiring }).pace();
    }
    return (this.#connector ??=
      this.#chip?.connector ?? (await choosePort(this.#loaded)).connector);
  }
}
