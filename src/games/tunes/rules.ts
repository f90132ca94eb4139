import {
  accept,
  B2,
  CELLS,
  EVERY_KEY,
  firstAfter,
  formatRows,
  KEYPAD_DIGITS,
  nine,
  parseKeys,
  reject,
  withCleanText,
  type Cell,
  type Move,
  type Parsed,
  type Rules,
} from 'ninelight/game';

export const RECORD_KEY = B2;
const MOST_NOTES = 64;
/** A keyboard's press has no length, and must still be heard. */
const SHORTEST_MS = 180;
/** The sounder has one voice, so the notes of a chord take turns. */
const ARPEGGIO_MS = 80;
const PLAYBACK_AFTER_MS = 400;
const TYPED_BEAT_MS = 400;

const ADVICE = `Write 1 to ${MOST_NOTES} keys other than B2, by name or keypad digit: "C1 C3 B3" or 136.`;

/** `until` is Infinity while its key is down. */
interface PlayedNote {
  readonly key: Cell;
  readonly at: number;
  readonly until: number;
}

/** Times are on the round's clock, except the phrase's, which count from its first note. */
export interface TunesPosition {
  readonly now: number;
  /** The player's notes that still sound, and during a recording all since it began. */
  readonly notes: readonly PlayedNote[];
  readonly recording: boolean;
  readonly phrase: readonly PlayedNote[];
  /** What is left of the phrase that is being played back. */
  readonly playback: readonly PlayedNote[];
  /** How many notes the player has begun. */
  readonly count: number;
}

export function startOf(keys: readonly Cell[]): TunesPosition {
  const phrase = keys.map((key, beat) => {
    const at = beat * TYPED_BEAT_MS;
    return { key, at, until: at + 0.8 * TYPED_BEAT_MS };
  });
  return { now: 0, notes: [], recording: false, phrase, playback: [], count: 0 };
}

export function stateOf({ recording, playback }: TunesPosition): 'free' | 'recording' | 'playing' {
  if (recording) return 'recording';
  return playback.length > 0 ? 'playing' : 'free';
}

export function sounding({ notes, playback, now }: TunesPosition): Cell[] {
  const heard = [...playback, ...notes].filter(({ at, until }) => at <= now && now < until);
  return CELLS.filter((cell) => heard.some(({ key }) => key === cell));
}

/** The key whose note is heard at this instant. */
export function voiceOf(position: TunesPosition): Cell | undefined {
  const keys = sounding(position);
  return keys[Math.floor(position.now / ARPEGGIO_MS) % keys.length];
}

function shifted(notes: readonly PlayedNote[], by: number): PlayedNote[] {
  return notes.map(({ key, at, until }) => ({ key, at: at + by, until: until + by }));
}

function ended(note: PlayedNote, now: number): PlayedNote {
  return note.until === Infinity ? { ...note, until: Math.max(now, note.at + SHORTEST_MS) } : note;
}

/** Record, then play back, then stop. A recording with no notes keeps the phrase before it. */
function pressRecord(position: TunesPosition): TunesPosition {
  const { notes, now } = position;
  if (stateOf(position) === 'playing') return { ...position, playback: [] };
  if (stateOf(position) === 'free') return { ...position, recording: true, notes: [] };
  const taken = notes.map((note) => ended(note, now));
  const phrase = taken[0] ? shifted(taken, -taken[0].at) : position.phrase;
  const playback = shifted(phrase, now + PLAYBACK_AFTER_MS);
  return { ...position, recording: false, notes: [], phrase, playback };
}

function release(position: TunesPosition, key: Cell): TunesPosition | undefined {
  const { notes, now } = position;
  const held = notes.find((note) => note.key === key && note.until === Infinity);
  return held && { ...position, notes: notes.with(notes.indexOf(held), ended(held, now)) };
}

function play(position: TunesPosition, move: Move): TunesPosition | undefined {
  if (move.length !== 1) return undefined;
  const [key] = move;
  if (key === RECORD_KEY) return pressRecord(position);
  const { notes, now, count } = release(position, key) ?? position;
  const note = { key, at: now, until: Infinity };
  return { ...position, notes: [...notes, note].slice(-MOST_NOTES), count: count + 1 };
}

function nextChange(position: TunesPosition): number {
  const { notes, playback, now } = position;
  const changes = [...notes, ...playback].flatMap(({ at, until }) => [at, until]);
  if (sounding(position).length > 1) changes.push(now - (now % ARPEGGIO_MS) + ARPEGGIO_MS);
  return firstAfter(now, changes);
}

function advance(position: TunesPosition, now: number): TunesPosition {
  const { notes, playback, recording } = position;
  const left = (all: readonly PlayedNote[]): PlayedNote[] => all.filter(({ until }) => until > now);
  return { ...position, now, notes: recording ? notes : left(notes), playback: left(playback) };
}

/** Reads a phrase, alone or after what `format` puts before it. */
function parse(text: string): Parsed<TunesPosition> {
  const phrase = text.replace(/^[01/]{11} +(free|recording|playing) +/i, '');
  const keys = parseKeys(phrase, ADVICE, 1, MOST_NOTES);
  if (!keys.ok) return keys;
  if (keys.value.includes(RECORD_KEY)) return reject(`B2 is not a note. ${ADVICE}`);
  return accept(startOf(keys.value));
}

function format(position: TunesPosition): string {
  const keys = sounding(position);
  const rows = formatRows(nine((cell) => Number(keys.includes(cell))));
  const digits = position.phrase.map(({ key }) => KEYPAD_DIGITS[key]).join('');
  return `${rows} ${stateOf(position)} ${digits}`;
}

export const rules: Rules<TunesPosition> = {
  parse: withCleanText(parse),
  format,
  moves: () => EVERY_KEY,
  play,
  release,
  outcome: () => undefined,
  // Attract mode plays the phrase.
  best: ({ phrase, count }) => [[phrase[count % phrase.length]?.key ?? RECORD_KEY]],
  nextChange,
  advance,
};
