import { dirname, sep } from 'node:path';
import type { ArcadeState } from '../../arcade/state.ts';
import { messageOf, UsageError } from '../../common/errors.ts';
import { isGameFile } from '../../grid/choices.ts';
import { reloadGame } from '../../plugins/games.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { watchModules } from '../../plugins/watch.ts';

/**
 * Plays each game's file anew when it is saved. Errors stay on the screens until the next save.
 * A terminal also shows the log's last line, so a line of advice follows each error there.
 */
export async function watchGames(runtime: Runtime): Promise<() => void> {
  const errors = new Map<string, string>();
  // Screens have little room, so paths count from the game's folder.
  const shorten = ([file, text]: [string, string]): string =>
    text.replaceAll(dirname(file) + sep, '');
  const show = (): void => runtime.showNotice(Array.from(errors, shorten).join('\n') || undefined);
  const files = [...runtime.games.keys()].filter(isGameFile);
  if (files.length === 0) {
    throw new UsageError("--watch needs a game's file: ninelight play FILE --watch.");
  }

  function noteErrors({ events }: ArcadeState): void {
    for (const event of events) {
      if (event.type !== 'threw') continue;
      const file = files.find((one) => runtime.games.get(one)?.id === event.game);
      if (!file) continue;
      errors.set(file, messageOf(event.error));
      runtime.log('Fix the file and save it.');
      show();
    }
  }
  // The first round began before the watching did.
  noteErrors(runtime.engine.loop.state);
  runtime.engine.loop.onStep(noteErrors);

  async function reload(file: string): Promise<void> {
    try {
      const id = runtime.games.get(file)?.id ?? '';
      const game = await reloadGame(runtime.games, file);
      errors.delete(file);
      runtime.problems.report(file, undefined);
      runtime.log(`Reloaded ${file}.`);
      runtime.replaceGame(id, game);
    } catch (error) {
      errors.set(file, messageOf(error));
      runtime.log(messageOf(error));
      runtime.log('The last good version plays on.');
    }
    show();
  }

  const watchers: { close(): void }[] = [];
  for (const file of files) watchers.push(await watchModules([file], () => reload(file)));
  runtime.log(`Watching ${files.join(', ')}.`);
  return () => watchers.forEach((watcher) => watcher.close());
}
