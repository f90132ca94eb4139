// Reads one line of the journal. See docs/formats.md.
import * as v from 'valibot';
import type { Entry, EntryType, GameEntry, Replay } from './entry.ts';
import { crc32, ENTRY_START, JOURNAL_VERSION, PATTERNS } from './line.ts';
import { SCHEMAS } from './schemas.ts';

const HEADER_SHAPE = /^\s*\{\s*"format":\s*"ninelight-journal",\s*"version":\s*([1-9]\d*)\s*[,}]/;
const BODY_START = '{"crc":"00000000",'.length;
const ENVELOPE = /^\{"crc":"[\da-f]{8}",/;

const REPLAY = v.object({
  rules: v.looseObject({}),
  start: v.string(),
  moves: v.array(v.tuple([v.pipe(v.number(), v.finite()), v.string()])),
});

export interface DecodedEntry {
  /** Undefined for a type that a later release added. */
  readonly entry: Entry | undefined;
  /** The entry as it is stored. */
  readonly line: string;
}

/** Undefined unless the text is one valid entry. A host may pass a faster CRC-32. */
export function decodeLine(
  line: string,
  checksum: (text: string) => number = crc32,
): DecodedEntry | undefined {
  const body = line.slice(BODY_START);
  if (!ENVELOPE.test(line) || crcIn(line) !== checksum(body)) return undefined;
  const game = usualGame(body);
  if (game) return { entry: game, line };
  const { replay: _replay, ...entry } = parse(`{${body}`);
  if (typeof entry.type !== 'string') return undefined;
  if (!Object.hasOwn(SCHEMAS, entry.type)) return { entry: undefined, line };
  return v.is(SCHEMAS[entry.type as EntryType], entry)
    ? { entry: entry as Entry, line }
    : undefined;
}

export function replayIn(line: string): Replay | undefined {
  const { success, output } = v.safeParse(REPLAY, parse(line).replay);
  return success ? output : undefined;
}

export interface SalvagedLine {
  /** The format that the line's header names, or the current one if it has no header. */
  readonly version: number;
  readonly isDamaged: boolean;
  /** After a torn write or a lost line feed, a damaged line may still hold valid entries. */
  readonly entries: readonly DecodedEntry[];
}

/** Reads a line that `decodeLine` refused: a header, a blank line or damage. */
export function salvageLine(text: string): SalvagedLine {
  // A file whose lines end in a bare CR arrives as one line.
  const lines = text.split(/\r+/).map(salvageOne);
  return {
    version: lines.reduce((newest, { version }) => Math.max(newest, version), 0),
    isDamaged: lines.some(({ isDamaged }) => isDamaged),
    entries: lines.flatMap(({ entries }) => entries),
  };
}

function salvageOne(line: string): SalvagedLine {
  const whole = decodeLine(line);
  if (whole) return { version: JOURNAL_VERSION, isDamaged: false, entries: [whole] };
  const [header = '', version = JOURNAL_VERSION] = HEADER_SHAPE.exec(line) ?? [];
  const pieces = line.split(ENTRY_START).slice(1);
  return {
    version: Number(version),
    isDamaged: line.slice(header.length).trim() !== '',
    entries: pieces.flatMap((rest) => decodeLine(upToChecksum(ENTRY_START + rest)) ?? []),
  };
}

/** As far as the first closing brace at which the checksum matches. */
function upToChecksum(piece: string): string {
  const wanted = crcIn(piece);
  for (let from = BODY_START, crc = 0; ;) {
    const end = piece.indexOf('}', from) + 1;
    crc = crc32(piece.slice(from, end), crc);
    if (end === 0 || crc === wanted) return piece.slice(0, end);
    from = end;
  }
}

function crcIn(line: string): number {
  return parseInt(line.slice(ENTRY_START.length, BODY_START), 16);
}

function parse(object: string): Record<string, unknown> {
  try {
    return JSON.parse(object);
  } catch {
    return {};
  }
}

// The fast path. Most lines are games as this program writes them, and one regular expression reads
// those, without their replays, several times faster than JSON.parse and the schema.

const MEMBERS = Object.entries(PATTERNS).map(([name, pattern]) => {
  const schemas: v.ObjectEntries = SCHEMAS.game.entries;
  return `(?:"${name}":${pattern},)${(schemas[name]?.type ?? 'optional') === 'optional' ? '?' : ''}`;
});
const USUAL_GAME = new RegExp(`^"type":"game",${MEMBERS.join('')}"replay":\\{"rules":`);

function usualGame(body: string): GameEntry | undefined {
  const found = USUAL_GAME.exec(body);
  if (!found) return undefined;
  return {
    type: 'game',
    id: found[1],
    at: found[2],
    game: found[3],
    mode: found[4],
    level: found[5] && Number(found[5]),
    result: found[6],
    winner: found[7],
    opponent: found[8],
    side: found[9],
    durationMs: Number(found[10]),
    presses: Number(found[11]),
    minimum: found[12] && Number(found[12]),
    score: found[13] && Number(found[13]),
    campaign: found[15] && { run: found[14], total: +found[15], assisted: found[16] === 'true' },
    assisted: found[17] === 'true',
    ranking: found[18],
  } as GameEntry;
}
