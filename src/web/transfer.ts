// Exports and imports what the device keeps, as a journal. See docs/formats.md.
import * as v from 'valibot';
import { localDay } from '../common/day.ts';
import type { TextValues } from '../grid/text.ts';
import { keyOf, subjectOf } from '../scores/entry.ts';
import { encodeLine, HEADER, JOURNAL_VERSION } from '../scores/line.ts';
import { decodeLine, salvageLine } from '../scores/read-line.ts';
import type { Store } from './store.ts';
import type { WebTextId } from './texts.ts';

const MAX_IMPORT_MB = 20;
const VALUES = v.object({ type: v.literal('device'), values: v.record(v.string(), v.unknown()) });

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function exportJournal(store: Store): void {
  const values = encodeLine({ type: 'device', values: Object.fromEntries(store.values) });
  const lines = store.lines.map((line) => `${line}\n`).join('');
  download(`ninelight-${localDay(new Date())}.jsonl`, HEADER + lines + values);
}

/** Adds the file's games, and the settings that the device has not set. Returns what to say. */
export async function importJournal(store: Store, file: Blob): Promise<[WebTextId, TextValues?]> {
  if (file.size > MAX_IMPORT_MB * 1e6) return ['web.import_large', { size: MAX_IMPORT_MB }];
  const read = (await file.text().catch(() => '')).split(/[\r\n]+/).map((line) => {
    const whole = decodeLine(line);
    return whole ? { version: 0, isDamaged: false, entries: [whole] } : salvageLine(line);
  });
  if (read.some(({ version }) => version > JOURNAL_VERSION)) return ['web.import_newer'];
  const all = read.flatMap(({ entries }) => entries);
  if (all.length === 0) return ['web.import_none'];

  // A kiosk's reset must not clear this device's tables, so it is left out with what it cleared.
  const current = all.slice(all.findLastIndex(({ entry }) => entry?.type === 'reset') + 1);
  const known = new Set(store.lines);
  const played = new Set(
    [...store.lines.map((line) => decodeLine(line)), ...current].flatMap((decoded) =>
      decoded?.entry?.type === 'game' ? keyOf(subjectOf(decoded.entry)) : [],
    ),
  );
  const added = new Map<string, string | undefined>();
  for (const { entry, line } of current) {
    // Initials count only when stored after their game, which a later import may still bring.
    if (entry?.type === 'initials' && !played.has(keyOf(entry))) continue;
    const device = !entry && v.safeParse(v.pipe(v.string(), v.parseJson(), VALUES), line);
    if (device && device.success) {
      for (const [name, value] of Object.entries(device.output.values)) {
        if (!store.values.has(name)) void store.set(name, value);
      }
    } else if (!known.has(line)) added.set(line, entry?.type);
  }
  await store.append([...added.keys()]);
  const games = [...added.values()].filter((type) => type === 'game').length;
  const damaged = read.filter(({ isDamaged }) => isDamaged).length;
  return damaged > 0 ? ['web.import_damaged', { games, damaged }] : ['web.imported', { games }];
}
