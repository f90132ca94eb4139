// What a board needs to play with no host, as docs/firmware-protocol.md lays it out.
import { UsageError } from '../../common/errors.ts';
import { nine } from '../../grid/cell.ts';
import { EFFECT_LEVELS, type EffectLevel, type PaletteName } from '../../grid/choices.ts';
import { unoNumber, type BoardTuning, type Wiring } from '../../grid/wiring.ts';
import { PALETTES } from '../../kit/palette.ts';
import { toLedFrame } from '../../scene/lights.ts';
import { crc16, fromSeptets, KIND, NONE, type CheckedMessage } from '../serial/protocol.ts';
import { setupPayload, switchBits } from '../serial/setup.ts';
import { LIT_COLOURS, paletteEntries } from './palette.ts';

export interface StandaloneSettings {
  readonly wiring: Wiring;
  readonly tuning: BoardTuning;
  readonly effects: EffectLevel;
  /** In per cent. */
  readonly brightness: number;
  readonly palette: PaletteName;
  readonly muted: boolean;
  readonly lockMute: boolean;
  /** 0 is never. The board sleeps after twice `dimAfterMs`. */
  readonly abandonAfterMs: number;
  readonly dimAfterMs: number;
  /** From 1 to 65535: that of the first round, and each round's is one more. Without it, deals differ. */
  readonly seed?: number;
}

type Wired = Pick<StandaloneSettings, 'wiring' | 'tuning'>;

/** What a chip says that it has stored. */
export type StoredState =
  | { readonly state: 'none' | 'damaged' }
  | { readonly state: 'whole'; readonly wiringCrc: number; readonly settingsCrc: number };

/** Starts the block, which is otherwise zeros in a plain image. */
export const MARKER = 'NLSTORED';
export const STORED_VERSION = 1;
export const SETUP_BYTES = 105;
export const SWITCHES = 20;
/** The numbers of the two buttons, after those of the cells. */
export const BUTTON_KEYS = { start: 9, colour: 10 } as const;

function littleEndian(value: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => (value >>> (8 * index)) & 0xff);
}

function wiringBytes({ wiring, tuning }: Wired): number[] {
  const setup = setupPayload(wiring, tuning);
  const bits = [...switchBits(wiring)];
  const keys = Array.from({ length: SWITCHES }, (_, bit) => {
    const [key = NONE] = bits.find(([, mask]) => mask & (1 << bit)) ?? [];
    if (key === 'start' || key === 'colour') return BUTTON_KEYS[key];
    return typeof key === 'number' ? key : NONE;
  });
  return [
    setup.length,
    ...Array.from({ length: SETUP_BYTES }, (_, index) => setup[index] ?? 0),
    ...keys,
    wiring.piezoPin === null ? NONE : unoNumber(wiring.piezoPin),
  ];
}

function settingsBytes(settings: StandaloneSettings): number[] {
  const palette = PALETTES[settings.palette];
  const entries = Object.values(paletteEntries(palette)).map((entry) => nine(() => entry));
  return [
    EFFECT_LEVELS.indexOf(settings.effects),
    Number(settings.muted),
    Number(settings.lockMute),
    Math.min(palette.lit.length, LIT_COLOURS),
    ...littleEndian(settings.abandonAfterMs, 4),
    ...littleEndian(settings.dimAfterMs, 4),
    ...littleEndian(settings.seed ?? 0, 2),
    ...entries.flatMap((frame) => toLedFrame(frame, settings.brightness)[0]),
  ];
}

/** A copy of our firmware's image that plays by itself, with these settings. */
export function standaloneImage(image: Uint8Array, settings: StandaloneSettings): Uint8Array {
  const body = [STORED_VERSION, ...wiringBytes(settings), ...settingsBytes(settings)];
  const block = [...body, ...littleEndian(crc16(body), 2)];
  // The block's size follows the marker, so an image with another layout is not matched.
  const head = [...new TextEncoder().encode(MARKER), ...littleEndian(block.length, 2)];
  const start = image.findIndex((_, at) => head.every((byte, index) => image[at + index] === byte));
  if (start < 0) {
    throw new UsageError(
      'This image has no place for the settings of a board with no computer. ' +
        'Use the firmware that comes with this version of Ninelight.',
    );
  }
  const copy = Uint8Array.from(image);
  copy.set(block, start + head.length);
  return copy;
}

/** A chip that is told this in a recall plays by itself only if it has stored the same. */
export function wiringCrcOf(wired: Wired): number {
  return crc16(wiringBytes(wired));
}

/** What a chip that was flashed with these settings says. */
export function storedFor(settings: StandaloneSettings): Extract<StoredState, { state: 'whole' }> {
  return {
    state: 'whole',
    wiringCrc: wiringCrcOf(settings),
    settingsCrc: crc16(settingsBytes(settings)),
  };
}

/** Reads the reply to `KIND.recall`. Firmware 1.1, which stores nothing, replies with a status. */
export function decodeStored({ kind, payload }: CheckedMessage): StoredState {
  if (kind !== KIND.stored || payload[0] === 0) return { state: 'none' };
  if (payload[0] !== 1) return { state: 'damaged' };
  return {
    state: 'whole',
    wiringCrc: fromSeptets(payload, 1, 3),
    settingsCrc: fromSeptets(payload, 4, 3),
  };
}
