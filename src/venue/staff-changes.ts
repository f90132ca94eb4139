// Keeps the staff's changes in force and on the disk, and reports it when the two differ.
import { oneAtATime } from '../common/wait.ts';
import type { Closable, Runtime } from '../runtime/runtime.ts';
import type { LoadedSettings } from '../store/settings/load.ts';
import { changeSettings, reloadStaff, type StaffChanges } from '../store/settings/save.ts';
import { STAFF_SETTINGS } from '../store/settings/settings.ts';
import { settingText } from '../store/settings/write.ts';

type Host = Pick<Runtime, 'loaded' | 'apply' | 'log'>;

const RETRY_MS = 10_000;
const FAULTS = {
  damaged:
    'The file of changes made on the staff page (staff.toml) is damaged or unreadable, so they may be missing. ' +
    'Check Settings, Hours and Keys, and press Save. The old file will be kept.',
  newer:
    'The file of changes made on the staff page (staff.toml) is from a newer Ninelight, and is ignored. ' +
    'Upgrade Ninelight to use it.',
};

/** Each update builds on the settings that the last one left. */
const inTurn = oneAtATime();

function update(
  runtime: Host,
  next: (loaded: LoadedSettings) => Promise<LoadedSettings>,
  who = 'staff',
): Promise<void> {
  return inTurn(async () => {
    const before = runtime.loaded;
    const after = await next(before);
    if (after === before) return;
    runtime.apply(after);
    for (const name of STAFF_SETTINGS) {
      const [was, is] = [before, after].map(({ values }) =>
        settingText(name, values.get(name)?.value),
      );
      if (was !== is) runtime.log(`${who} set ${name} to ${is}`);
    }
    if (after.damagedCopy !== before.damagedCopy) {
      runtime.log(`the damaged staff.toml is kept as ${after.damagedCopy}`);
    }
  });
}

/** Puts changes in force, and on the disk if it allows. Logs those that make a difference. */
export function saveChanges(runtime: Host, changes: StaffChanges, who?: string): Promise<void> {
  return update(runtime, (loaded) => changeSettings(loaded, changes), who);
}

/** Takes up what another program on the same data folder has saved. */
export function reloadChanges(runtime: Host): Promise<void> {
  return update(runtime, reloadStaff, 'another program');
}

/** Reports what is wrong with the staff's file, and retries a save that failed. */
export function keepChanges(runtime: Host & Pick<Runtime, 'problems' | 'subscribe'>): Closable {
  let timer: NodeJS.Timeout | undefined;

  async function retry(): Promise<void> {
    // Only a newer release's file refuses this, and that is reported as its own fault.
    if (runtime.loaded.unsaved) await saveChanges(runtime, {}).catch(() => reloadChanges(runtime));
  }

  function check(): void {
    const { loaded, problems } = runtime;
    if (loaded.staffFault) problems.report('staff file', FAULTS[loaded.staffFault]);
    else problems.clear('staff file');
    if (loaded.unsaved) {
      problems.report(
        'staff changes',
        `The staff's latest changes are in force, but cannot be saved (${loaded.unsaved.reason}). ` +
          'Is the disk full, or read-only? They will be saved when it allows, unless the kiosk stops first.',
      );
      timer ??= setInterval(() => void retry(), RETRY_MS);
    } else if (timer) {
      clearInterval(timer);
      timer = undefined;
      problems.clear('staff changes');
      runtime.log("the staff's changes are saved now");
    }
  }

  const unsubscribe = runtime.subscribe(({ type }) => type === 'settings' && check());
  check();
  return {
    async close() {
      unsubscribe();
      clearInterval(timer);
      await inTurn(async () => {
        // The arcade has stopped, so nothing is put in force.
        if (runtime.loaded.unsaved) await changeSettings(runtime.loaded, {}).catch(() => {});
      });
    },
  };
}
