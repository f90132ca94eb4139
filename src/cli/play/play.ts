import { isatty } from 'node:tty';
import { UsageError } from '../../common/errors.ts';
import { quoted } from '../../common/printable.ts';
import { BACKENDS } from '../../ports/backends.ts';
import { supervisor } from '../../plugins/game-code.ts';
import { UnknownGame } from '../../plugins/games.ts';
import { HungGames } from '../../plugins/hung-games.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import type { FirstRound } from '../../arcade/opening.ts';
import { startRuntime } from '../../runtime/start.ts';
import type { SettingFlags } from '../../store/settings/overrides.ts';
import { settingsFor } from '../settings.ts';
import { Lifetime } from '../lifetime.ts';
import { LINE_TOO_LONG, stdinLines } from '../lines.ts';
import { openBrowser } from '../open-browser.ts';
import type { CommonOptions } from '../options.ts';
import { stdoutReady, warn } from '../output.ts';
import { openConsole } from './console.ts';
import { inBackground } from './job-control.ts';

export interface PlayOptions extends CommonOptions, Omit<SettingFlags, 'dataDir'>, FirstRound {
  readonly seed?: number;
  readonly kiosk?: boolean;
  readonly open?: boolean;
  readonly watch?: boolean;
  /** Given when no command was typed, so that a word that is no game may be a mistyped one. */
  readonly commands?: readonly string[];
}

/** Reads no faster than stdout is read, so that the answers do not pile up. */
async function* pacedLines(runtime: Runtime): AsyncGenerator<string> {
  for await (const line of stdinLines()) {
    if (line === null) runtime.emit({ type: 'error', error: LINE_TOO_LONG });
    else yield line;
    await stdoutReady();
  }
}

function followStdin(runtime: Runtime, lifetime: Lifetime): void {
  const stopReading = (): void => void process.stdin.destroy();
  if (lifetime.unattended && isatty(0)) {
    if (inBackground()) return;
    process.on('SIGCONT', () => inBackground() && stopReading());
  }
  lifetime.onEnd(stopReading);
  runtime.playLines(pacedLines(runtime)).then((how) => {
    if (how === 'quit' || !lifetime.unattended) lifetime.end();
  }, lifetime.fail);
}

export async function play(game: string | undefined, options: PlayOptions): Promise<void> {
  const loaded = await settingsFor(options, options, { game });
  const { json = false, open = false, seed, mode, level, position, commands } = options;
  const kiosk = (options.kiosk ?? false) || open;
  const { backend } = loaded.settings.board;
  const start = (): Promise<Runtime> =>
    startRuntime({ loaded, play: game, seed, mode, level, position, kiosk, log() {} }).catch(
      (error: unknown) => {
        if (!commands || !(error instanceof UnknownGame) || error.game !== game) throw error;
        const names = [...error.ids, ...commands].join(', ');
        throw new UsageError(`There is no command ${quoted(game)}. Choose from ${names}.`);
      },
    );

  // Games' problems are held until the runtime can list them, and printed if it fails to start.
  const early = new Map<string, string>();
  supervisor.report = (file, text) => void early.set(file, text);
  supervisor.hung = new HungGames(loaded.settings.dataDir, supervisor.report);

  const lifetime = new Lifetime(kiosk || BACKENDS[backend].hardware === 'required');
  await lifetime.run(async () => {
    const watch = options.watch ? await import('./watch-games.ts') : undefined;
    let watching: Promise<() => void> | undefined;
    const startWatched = async (): Promise<Runtime> => {
      const runtime = await start();
      // At once, or the console's first input would hide an error in the first round.
      watching = watch?.watchGames(runtime);
      return runtime;
    };
    const consoleOptions = { json, logs: kiosk, readOnly: false };
    const { runtime, onScreen } = await openConsole(startWatched, lifetime, consoleOptions).catch(
      (error: unknown) => {
        for (const text of early.values()) warn(text);
        throw error;
      },
    );
    supervisor.report = (file, text) => runtime.problems.report(file, text);
    for (const [file, text] of early) supervisor.report(file, text);
    runtime.subscribe((event) => {
      if (open && event.type === 'kiosk') void openBrowser(event.url, (text) => runtime.log(text));
    });
    if (!onScreen) followStdin(runtime, lifetime);
    if (watching) lifetime.onEnd(await watching);
  });
}
