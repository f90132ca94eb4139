import { Listeners } from '../common/listeners.ts';
import { oneAtATime } from '../common/wait.ts';
import type { Problems } from '../engine/problems.ts';
import type { LoadedSettings } from '../store/settings/load.ts';
import { changeSettings, reloadStaff, type StaffChanges } from '../store/settings/save.ts';
import { STAFF_SETTINGS, type Settings } from '../store/settings/settings.ts';
import { settingText } from '../store/settings/write.ts';

const RETRY_MS = 10_000;
const FAULTS = {
  damaged:
    'The file of changes made on the staff page (staff.toml) is damaged or unreadable, so they may be missing. ' +
    'Check Settings, Hours and Keys, and press Save. The old file will be kept.',
  newer:
    'The file of changes made on the staff page (staff.toml) is from a newer Ninelight, and is ignored. ' +
    'Upgrade Ninelight to use it.',
};

/** The settings in force. The staff's changes apply at once, and are saved as soon as the disk allows. */
export class LiveSettings {
  readonly #problems: Problems;
  readonly #log: (text: string) => void;
  readonly #listeners = new Listeners();
  /** Each update builds on the settings that the last one left. */
  readonly #inTurn = oneAtATime();
  #loaded: LoadedSettings;
  #retryTimer: NodeJS.Timeout | undefined;

  readonly onChange = this.#listeners.add;

  constructor(loaded: LoadedSettings, problems: Problems, log: (text: string) => void) {
    this.#loaded = loaded;
    this.#problems = problems;
    this.#log = log;
    this.#reportProblems();
  }

  get settings(): Settings {
    return this.#loaded.settings;
  }

  /** The same, with where each value came from. */
  get loaded(): LoadedSettings {
    return this.#loaded;
  }

  /** Logs each change that makes a difference, as made by `who`. */
  save(changes: StaffChanges, who = 'staff'): Promise<void> {
    return this.#update((loaded) => changeSettings(loaded, changes), who);
  }

  /** Applies what another program on the same data folder has saved. */
  reload(): Promise<void> {
    return this.#update(reloadStaff, 'another program');
  }

  /** Makes a last attempt to save, without calling the listeners. */
  close(): Promise<void> {
    this.#listeners.clear();
    return this.#inTurn(async () => {
      clearInterval(this.#retryTimer);
      if (this.#loaded.unsaved) await changeSettings(this.#loaded, {}).catch(() => {});
    });
  }

  #update(next: (loaded: LoadedSettings) => Promise<LoadedSettings>, who: string): Promise<void> {
    return this.#inTurn(async () => {
      const before = this.#loaded;
      const after = await next(before);
      if (after === before) return;
      this.#loaded = after;
      this.#reportProblems();
      this.#listeners.emit();
      for (const name of STAFF_SETTINGS) {
        const [was, is] = [before, after].map(({ values }) =>
          settingText(name, values.get(name)?.value),
        );
        if (was !== is) this.#log(`${who} set ${name} to ${is}`);
      }
      if (after.damagedCopy !== before.damagedCopy) {
        this.#log(`the damaged staff.toml is kept as ${after.damagedCopy}`);
      }
    });
  }

  #reportProblems(): void {
    const { staffFault, unsaved } = this.#loaded;
    this.#problems.report('staff file', staffFault && FAULTS[staffFault]);
    if (unsaved) {
      this.#problems.report(
        'staff changes',
        `The staff's latest changes are in force, but cannot be saved (${unsaved.reason}). ` +
          (staffFault === 'newer'
            ? 'They last until the kiosk stops.'
            : 'Is the disk full, or read-only? They will be saved when it allows, unless the kiosk stops first.'),
      );
      this.#retryTimer ??= setInterval(() => void this.#retry(), RETRY_MS).unref();
    } else if (this.#retryTimer) {
      clearInterval(this.#retryTimer);
      this.#retryTimer = undefined;
      this.#problems.report('staff changes', undefined);
      this.#log("the staff's changes are saved now");
    }
  }

  async #retry(): Promise<void> {
    if (this.#loaded.unsaved) await this.save({}).catch(() => this.reload());
  }
}
