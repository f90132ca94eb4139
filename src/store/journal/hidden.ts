import { keyOf, subjectOf, type GameEntry } from '../../scores/entry.ts';
import { journalFile, readEntries } from './file.ts';

export type NamedGame = GameEntry & { readonly initials: string | undefined };

/** The games with these ids and their players' initials, which a tally does not keep once hidden. */
export async function readGames(dataDir: string, ids: ReadonlySet<string>): Promise<NamedGame[]> {
  const games: GameEntry[] = [];
  const initials = new Map<string, string>();
  for await (const batch of readEntries(journalFile(dataDir))) {
    for (const { entry } of batch) {
      if (entry?.type === 'game' && ids.has(entry.id)) games.push(entry);
      // A run's initials may have been given at another of its games.
      if (entry?.type === 'initials' && (entry.run !== undefined || ids.has(entry.id))) {
        initials.set(keyOf(entry), entry.initials);
      }
    }
  }
  return games.map((game) => ({ ...game, initials: initials.get(keyOf(subjectOf(game))) }));
}
