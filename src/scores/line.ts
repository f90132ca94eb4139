// Writes one line of the journal. See docs/formats.md.
import CRC32 from 'crc-32';
import type { GameRecord } from '../grid/record.ts';
import type { DeviceEntry, Entry, GameEntry, StoredGame } from './entry.ts';

export const JOURNAL_VERSION = 1;
export const HEADER = `{"format":"ninelight-journal","version":${JOURNAL_VERSION}}\n`;

export const MAX_LINE_BYTES = 1024 * 1024;
/** Cannot occur inside a JSON string, so it finds an entry even in the middle of a damaged line. */
export const ENTRY_START = '{"crc":"';

const TEXT = '"([\\w:+-]*)"';
const NUMBER = '(0|[1-9]\\d{0,14})';
const FLAG = '(true|false)';
/** A game's members, in the order written, as read-line.ts matches them. */
export const PATTERNS = {
  id: TEXT,
  at: '"(\\d{4}-\\d\\d-\\d\\dT[\\d:+-]*)"',
  game: TEXT,
  mode: TEXT,
  level: NUMBER,
  result: TEXT,
  winner: TEXT,
  opponent: TEXT,
  side: TEXT,
  durationMs: NUMBER,
  presses: NUMBER,
  minimum: NUMBER,
  score: NUMBER,
  campaign: `\\{"run":${TEXT},"total":${NUMBER},"assisted":${FLAG}\\}`,
  assisted: FLAG,
  ranking: TEXT,
};

export function crc32(text: string, before = 0): number {
  return CRC32.str(text, before) >>> 0;
}

/** In the order of `PATTERNS`, with the replay last. */
export function gameEntry(record: GameRecord, stamp: Pick<StoredGame, 'id' | 'at'>): GameEntry {
  const { rules, start, moves, ...outcome } = record;
  const order = Object.fromEntries(Object.keys(PATTERNS).map((name) => [name, undefined]));
  const replay = { replay: { rules, start, moves } };
  return { type: 'game', ...order, ...stamp, ...outcome, ...replay };
}

function lineOf(entry: object): string {
  const body = JSON.stringify(entry).slice(1);
  return `${ENTRY_START}${crc32(body).toString(16).padStart(8, '0')}",${body}\n`;
}

/** A game that is too long for a line keeps its result, and goes without its replay. */
export function encodeLine(entry: Entry | DeviceEntry): string {
  const line = lineOf(entry);
  // A character takes three bytes at most, so most lines need no measuring.
  const fits = line.length * 3 <= MAX_LINE_BYTES || new Blob([line]).size <= MAX_LINE_BYTES;
  return fits ? line : lineOf({ ...entry, replay: undefined });
}
