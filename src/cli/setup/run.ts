import { learnWiring } from '../../bringup/setup/learn.ts';
import type { Workbench } from '../../bringup/setup/workbench.ts';
import { Failure } from '../../common/errors.ts';
import { printable } from '../../common/printable.ts';
import type { Wiring } from '../../grid/wiring.ts';
import { saveWiring } from '../../store/settings/save.ts';
import type { LoadedSettings } from '../../store/settings/load.ts';
import { onceFree } from '../choose-port.ts';
import { atTerminal, print, printJson } from '../output.ts';
import { Connection, boardSettingsFor, openGuide, type BoardOptions } from './connection.ts';

/** Keeps what was learnt while the person clears whatever stops it being written. */
async function saveOrRetry(
  bench: Workbench,
  loaded: LoadedSettings,
  wiring: Wiring,
): Promise<void> {
  for (;;) {
    try {
      return await saveWiring(loaded.paths, wiring);
    } catch (error) {
      if (!(error instanceof Failure) || !atTerminal()) throw error;
      bench.guide.warn(error.message);
      const choices = { retry: 'Try again', cancel: 'Leave without saving' };
      if ((await bench.ask({ id: 'retry', text: 'What now?', choices })) === 'cancel') throw error;
    }
  }
}

function noteNothingSaved(error: unknown): never {
  if (error instanceof Failure) error.message += '\nNothing was saved, and no file was changed.';
  throw error;
}

export async function runSetup(options: BoardOptions): Promise<void> {
  const loaded = await boardSettingsFor(options, true);
  const file = options.board === 'emulated' ? null : loaded.paths.wiringFile;
  const connection = new Connection(options, loaded);
  const guide = await openGuide(options.json ? printJson : undefined);
  let bench: Workbench | undefined;
  try {
    // A script cannot plug a board back in, so only a person is waited for.
    bench = await connection.openBench(await onceFree(connection.openPort), guide, atTerminal());
    const wiring = await learnWiring(bench, loaded.settings.wiring).catch(noteNothingSaved);
    if (file !== null) await saveOrRetry(bench, loaded, wiring);
  } finally {
    await bench?.close();
    guide.close?.();
    connection.close();
  }
  const flag = options.board === 'firmata' ? ' --board firmata' : '';
  if (options.json) printJson({ type: 'done', file });
  else if (file === null) print('That was a rehearsal, so nothing was saved.');
  else print(`Saved the wiring in ${printable(file)}\nNow run \`ninelight play${flag}\`.`);
  // Reading it back warns of every setting that overrides what was just learnt.
  if (file !== null) await boardSettingsFor(options);
}
