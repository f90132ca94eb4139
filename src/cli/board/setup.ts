import { learnWiring, saveOrRetry } from '../../bringup/setup/learn.ts';
import { checkStored } from '../../bringup/standalone.ts';
import type { Workbench } from '../../bringup/workbench.ts';
import { Failure } from '../../common/errors.ts';
import { printable } from '../../common/printable.ts';
import { BACKENDS } from '../../ports/backends.ts';
import { saveWiring } from '../../store/settings/save.ts';
import { openWhenFree } from './choose-port.ts';
import { atTerminal, print, printJson } from '../output.ts';
import { standaloneSettings } from '../settings.ts';
import {
  BoardSession,
  boardSettingsFor,
  isRehearsal,
  openGuide,
  type BoardOptions,
} from './session.ts';

function noteNothingSaved(error: unknown): never {
  if (error instanceof Failure) error.message += '\nNothing was saved, and no file was changed.';
  throw error;
}

export async function runSetup(options: BoardOptions): Promise<void> {
  const loaded = await boardSettingsFor(options, true);
  const session = new BoardSession(options, loaded);
  const file = isRehearsal(options) ? null : loaded.paths.wiringFile;
  const guide = await openGuide(options.json ? printJson : undefined);
  let bench: Workbench | undefined;
  try {
    // A script cannot plug a board back in, so only a person is waited for.
    bench = await session.openBench(await openWhenFree(session.openPort), guide, atTerminal());
    const wiring = await learnWiring(bench, loaded.settings.wiring).catch(noteNothingSaved);
    const save = (): Promise<void> => saveWiring(loaded.paths, wiring);
    if (file !== null) await (atTerminal() ? saveOrRetry(bench, save) : save());
    // The wiring is saved, so a board that has just been unplugged is no failure.
    const settings = standaloneSettings({ ...loaded.settings, wiring });
    const stored = await checkStored(bench.probe, settings).catch(() => undefined);
    if (stored?.status === 'warning') guide.warn(stored.message);
  } finally {
    await bench?.close();
    guide.close?.();
    session.close();
  }
  const flag = options.board && BACKENDS[options.board].anyChip ? ` --board ${options.board}` : '';
  if (options.json) printJson({ type: 'done', file });
  else if (file === null) print('That was a rehearsal, so nothing was saved.');
  else print(`Saved the wiring in ${printable(file)}\nNow run \`ninelight play${flag}\`.`);
  // Reading it back warns of every setting that overrides what was just learnt.
  if (file !== null) await boardSettingsFor(options);
}
