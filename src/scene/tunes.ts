import type { ArcadeEvent, ArcadeState } from '../arcade/state.ts';
import type { Cue } from '../kit/game.ts';
import type { Nine } from '../grid/cell.ts';
import { SILENCE, type Tune } from '../grid/tune.ts';

const HZ = {
  rest: 0,
  A3: 220,
  C4: 262,
  E4: 330,
  F4: 349,
  G4: 392,
  A4: 440,
  C5: 523,
  D5: 587,
  E5: 659,
  G5: 784,
  A5: 880,
  C6: 1047,
  D6: 1175,
  E6: 1319,
  G6: 1568,
  A6: 1760,
  C7: 2093,
} as const;

type Pitch = keyof typeof HZ;

function tune(...notes: readonly (readonly [Pitch, number])[]): Tune {
  return notes.map(([pitch, ms]) => ({ hz: HZ[pitch], ms }));
}

/** A pentatonic scale that rises from C1 to A3, so that any presses sound well together. */
const KEY_PITCHES: Nine<Pitch> = ['D6', 'E6', 'G6', 'G5', 'A5', 'C6', 'C5', 'D5', 'E5'];
const KEY_NOTE_MS = 70;
/** A held note ends after this, so that a jammed key or a lost link cannot sound for good. */
const HELD_NOTE_MS = 20_000;

export const TUNES: Readonly<Record<Cue, Tune>> = {
  start: tune(['G5', 80], ['D6', 80], ['rest', 30], ['G6', 140]),
  refusal: tune(['C4', 70], ['rest', 25], ['A3', 130]),
  lastSeconds: tune(['A6', 45]),
  hint: tune(['E6', 50], ['rest', 20], ['A6', 90]),
  undo: tune(['A5', 55], ['E5', 85]),
  win: tune(['E5', 100], ['G5', 100], ['D6', 100], ['C6', 100], ['rest', 40], ['E6', 320]),
  perfect: tune(
    ['G5', 80],
    ['A5', 80],
    ['C6', 80],
    ['E6', 160],
    ['D6', 80],
    ['E6', 80],
    ['G6', 160],
    ['rest', 40],
    ['A6', 80],
    ['C7', 380],
  ),
  levelUp: tune(['C6', 80], ['G5', 80], ['D6', 80], ['A5', 80], ['E6', 80], ['G6', 240]),
  loss: tune(['A4', 170], ['F4', 170], ['G4', 170], ['rest', 40], ['E4', 170], ['C4', 420]),
  draw: tune(['E5', 150], ['G5', 150], ['E5', 150], ['rest', 40], ['D5', 340]),
};

/** What a step sounds like: its note and its cues, one after another. Undefined if it is silent. */
export function tuneOf(events: readonly ArcadeEvent[]): Tune | undefined {
  const notes = events.flatMap((event) => {
    if (event.type === 'note') return tune([KEY_PITCHES[event.cell], KEY_NOTE_MS]);
    if (event.type === 'tune') return event.tune;
    return event.type === 'cue' ? (event.tune ?? TUNES[event.cue]) : [];
  });
  return notes.length > 0 ? notes : undefined;
}

/** The pitch that the game holds. Attract mode is silent. */
function toneOf({ round, menu, muted }: ArcadeState): number {
  if (!round || round.end || round.paused || !round.begun || menu || muted) return 0;
  return round.playedBy.kind === 'demo' ? 0 : (round.tone ?? 0);
}

/** What replaces the sound that is playing after a step. Undefined lets it play on. */
export function soundOf(before: ArcadeState, after: ArcadeState): Tune | undefined {
  if (after.muted) return before.muted ? undefined : SILENCE;
  const [played, hz] = [tuneOf(after.events), toneOf(after)];
  if (!played && hz === toneOf(before)) return undefined;
  return [...(played ?? SILENCE), ...(hz > 0 ? [{ hz, ms: HELD_NOTE_MS }] : [])];
}
