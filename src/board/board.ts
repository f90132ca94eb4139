import type { Nine } from '../grid/cell.ts';
import type { Frame } from '../grid/colour.ts';
import type { Key } from '../grid/input.ts';
import type { Tune } from '../grid/tune.ts';
import type { Lighting } from '../grid/wiring.ts';

export type Link =
  | {
      readonly status: 'connected';
      /** The port's name, or the backend's. */
      readonly name: string;
      /** The rate at which to animate: 60, or 30 on the slow link. */
      readonly framesPerSecond: number;
    }
  | {
      readonly status: 'disconnected';
      /** For people: the cause and the fix. */
      readonly reason: string;
    };

export type BoardEvent =
  | { readonly type: 'key'; readonly key: Key; readonly down: boolean }
  | { readonly type: 'link'; readonly link: Link };

/** Which of the nine one-colour lamps are lit. */
export type Lamps = Nine<boolean>;

/** A relay, which is off whenever there is no link. */
export interface Relay {
  /**
   * Switches it on for this long. True once the board has done so. False without a link: a pulse
   * is never kept for later, and one that a lost link cuts short is not taken up again.
   */
  pulse(ms: number): Promise<boolean>;
  /** Keeps it on, also after each new link, until `release`. */
  hold(): void;
  /** Ends a hold or a pulse. */
  release(): void;
  /** What the board last reported, if it reports that. */
  readonly isOn?: boolean;
  /** Reports each change of `isOn` until the returned function is called. */
  onChange?(listener: (on: boolean) => void): () => void;
}

/** Nine keys, nine lights and a sounder. No member throws because the hardware is away. */
export interface Board {
  /** The state of the link now. Each later change, of the reason too, is an event. */
  readonly link: Link;
  /** Default: colour. */
  readonly lighting?: Lighting;
  /** True if nobody can see its lights or touch its keys. */
  readonly simulated?: boolean;
  /** Present if the wiring has one. */
  readonly relay?: Relay;

  /**
   * Reports events until the returned function is called. For each key, down and up alternate.
   * Keys that are down when the link is lost are reported up. A key that is already down when
   * the link is made is not reported until it has been let go and pressed again.
   */
  subscribe(listener: (event: BoardEvent) => void): () => void;

  /** The keys that are down now, with those that were already down when the link was made. */
  readonly keysDown?: readonly Key[] | undefined;

  /** Reports trouble that leaves the link up, in words for people, until the returned function is called. */
  onWarning?(listener: (message: string) => void): () => void;

  /**
   * Drives the LEDs with these values, and returns at once. The newest frame wins, so nothing
   * queues, and it is painted again whenever the link returns. Without `lamps`, a lamp is lit
   * wherever the frame is not black.
   */
  show(frame: Frame, lamps?: Lamps): void;

  /** Starts a tune in place of the one playing, and returns at once. Dropped without a link. */
  play(tune: Tune): void;

  /** Turns lights, sound and relay off and frees everything, within a second. Safe to call twice. */
  close(): Promise<void>;
}

/** A board with no parts, whose switches are worked and whose outputs are read by a program. */
export interface VirtualBoard extends Board {
  /** Closes or opens a switch. Does nothing for a key that the wiring lacks. */
  setKey(key: Key, down: boolean): void;
  /** What the LEDs show now. With lamps alone, a lit one is white. */
  readonly lights: Frame;
  /** The pitch sounding now, or 0. */
  readonly toneHz: number;
}

/** True for the simulator and the emulated chip. */
export function isVirtual(board: Board): boolean {
  return board.simulated ?? 'setKey' in board;
}
