import { Listeners } from '../common/listeners.ts';
import { DARK_FRAME, type Frame } from '../grid/colour.ts';
import type { Key } from '../grid/input.ts';
import type { Tune } from '../grid/tune.ts';
import type { BoardEvent, Link, VirtualBoard } from './board.ts';

export interface SimBoardOptions {
  /** The clock, in milliseconds, by which tunes advance. Give your own to make them exact. */
  readonly now?: () => number;
}

const CONNECTED: Link = { status: 'connected', name: 'sim', framesPerSecond: 60 };
const CLOSED: Link = { status: 'disconnected', reason: 'The board has been closed.' };

/** A board in memory, with every key fitted. It is connected from the start and has no timers. */
export function createSimBoard(options: SimBoardOptions = {}): VirtualBoard {
  const { now = () => performance.now() } = options;
  const listeners = new Listeners<[BoardEvent]>();
  const held = new Set<Key>();
  let link = CONNECTED;
  let lights: Frame = DARK_FRAME;
  let playing: { readonly tune: Tune; readonly since: number } | undefined;

  return {
    simulated: true,
    get link() {
      return link;
    },
    get lights() {
      return lights;
    },
    get toneHz() {
      return playing ? pitchAt(playing.tune, now() - playing.since) : 0;
    },
    subscribe: listeners.add,
    setKey(key, down) {
      if (link === CLOSED || held.has(key) === down) return;
      if (down) held.add(key);
      else held.delete(key);
      listeners.emit({ type: 'key', key, down });
    },
    show(frame) {
      if (link !== CLOSED) lights = frame;
    },
    play(tune) {
      if (link !== CLOSED) playing = { tune, since: now() };
    },
    close() {
      link = CLOSED;
      lights = DARK_FRAME;
      playing = undefined;
      listeners.clear();
      return Promise.resolve();
    },
  };
}

function pitchAt(tune: Tune, elapsedMs: number): number {
  let end = 0;
  return tune.find((note) => elapsedMs < (end += note.ms))?.hz ?? 0;
}
