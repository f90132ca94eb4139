// What the journal holds, and how each entry is written as a line. See docs/formats.md.
import { randomInt } from 'node:crypto';
import { crc32 } from 'node:zlib';
import * as v from 'valibot';
import type { GameRecord } from '../grid/record.ts';

export const MAX_LINE_BYTES = 1024 * 1024;
/** Cannot occur inside a JSON string, so it finds an entry even in the middle of a damaged line. */
export const ENTRY_START = '{"crc":"';
const BODY_START = '{"crc":"00000000",'.length;
const ENVELOPE = /^\{"crc":"[\da-f]{8}",/;

const text = v.string();
const number = v.pipe(v.number(), v.finite());
/** Local time with its offset. Nothing is ordered by it, for clocks can be wrong. */
const at = v.pipe(text, v.regex(/^\d{4}-\d\d-\d\dT/));
const subject = { id: text, run: v.optional(text) };
const round = {
  at,
  game: text,
  mode: text,
  level: v.optional(number),
  durationMs: number,
  presses: number,
};

const SCHEMAS = {
  game: v.object({
    ...round,
    id: text,
    result: text,
    winner: v.optional(text),
    opponent: v.optional(text),
    side: v.optional(text),
    minimum: v.optional(number),
    score: v.optional(number),
    campaign: v.optional(v.object({ run: text, total: number, assisted: v.boolean() })),
    assisted: v.boolean(),
  }),
  abandoned: v.object(round),
  visit: v.object({
    at,
    durationMs: number,
    /** Without it, the length includes the wait for attract mode after the player had left. */
    withoutWait: v.optional(v.boolean()),
    games: v.array(v.object({ game: text, rounds: number, finished: number })),
  }),
  initials: v.object({ ...subject, at, initials: text }),
  hide: v.object({ ...subject, at, hidden: v.boolean() }),
  reset: v.object({ at }),
};
const REPLAY = v.object({
  rules: v.looseObject({}),
  start: text,
  moves: v.array(v.tuple([number, text])),
});

type Type = keyof typeof SCHEMAS;
type EntryOf<Of extends Type> = Of extends Type
  ? { readonly type: Of } & v.InferOutput<(typeof SCHEMAS)[Of]>
  : never;
type Replay = Pick<GameRecord, 'rules' | 'start' | 'moves'>;

export type StoredGame = GameRecord & { readonly id: string; readonly at: string };
/** All of a game but its replay. */
export type GameEntry = Omit<StoredGame, keyof Replay> & { readonly type: 'game' };
export type VisitEntry = EntryOf<'visit'>;
export type Entry = GameEntry | EntryOf<Exclude<Type, 'game'>>;

/** A line of the best tables: one game, or the whole campaign run that it belongs to. */
export interface Subject {
  readonly id: string;
  readonly run?: string;
}

export function subjectOf(game: Pick<StoredGame, 'id' | 'campaign'>): Subject {
  return { id: game.id, run: game.campaign?.run };
}

export function keyOf({ id, run }: Subject): string {
  return run === undefined ? id : `run ${run}`;
}

/** No vowels, so no words; nothing like 0, O, 1 or l; a letter first, so that it is no number. */
export function newId(): string {
  const letters = 'bcdfghjkmnpqrstvwxz';
  const oneOf = (symbols: string): string => symbols.charAt(randomInt(symbols.length));
  return oneOf(letters) + Array.from({ length: 7 }, () => oneOf(`${letters}23456789`)).join('');
}

/** In the order that `USUAL_GAME` expects, with the replay last. */
export function gameEntry(record: GameRecord, stamp: Pick<StoredGame, 'id' | 'at'>): GameEntry {
  const { rules, start, moves, ...outcome } = record;
  const order = Object.fromEntries(Object.keys(PATTERNS).map((name) => [name, undefined]));
  const replay = { replay: { rules, start, moves } };
  return { type: 'game', ...order, ...stamp, ...outcome, ...replay };
}

export function encodeLine(entry: Entry): string {
  const body = JSON.stringify(entry).slice(1);
  return `${ENTRY_START}${crc32(body).toString(16).padStart(8, '0')}",${body}\n`;
}

export interface Found {
  /** Undefined for a type that a later release added. */
  readonly entry: Entry | undefined;
  /** The entry as it is stored. */
  readonly line: string;
}

/** Undefined unless the text is one sound entry. */
export function decodeLine(line: string): Found | undefined {
  const body = line.slice(BODY_START);
  if (!ENVELOPE.test(line) || crcIn(line) !== crc32(body)) return undefined;
  const game = usualGame(body);
  if (game) return { entry: game, line };
  const { replay: _replay, ...entry } = parse(`{${body}`);
  if (typeof entry.type !== 'string') return undefined;
  if (!Object.hasOwn(SCHEMAS, entry.type)) return { entry: undefined, line };
  return v.is(SCHEMAS[entry.type as Type], entry) ? { entry: entry as Entry, line } : undefined;
}

export function replayIn(line: string): Replay | undefined {
  const { success, output } = v.safeParse(REPLAY, parse(line).replay);
  return success ? output : undefined;
}

/** Sound entries share a line with rubbish after a torn write or a lost line feed. */
export function salvage(line: string): Found[] {
  const pieces = line.split(ENTRY_START).slice(1);
  return pieces.flatMap((rest) => decodeLine(upToChecksum(ENTRY_START + rest)) ?? []);
}

/** As far as the first closing brace at which the checksum comes right. */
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

// Adding up a journal is mostly reading games. One pattern reads a game as this program writes it,
// up to its replay, several times faster than the parser and the schema, which take any other line.

const TEXT = '"([\\w:+-]*)"';
const NUMBER = '(0|[1-9]\\d{0,14})';
const FLAG = '(true|false)';
const PATTERNS = {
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
