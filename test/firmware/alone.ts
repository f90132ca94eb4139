import { paletteEntries } from '../../src/board/standalone/palette.ts';
import { standaloneImage, type StandaloneSettings } from '../../src/board/standalone/stored.ts';
import { A2, B1, B2, B3, C2, CELLS, nine } from '../../src/grid/cell.ts';
import { isDark, sameColour } from '../../src/grid/colour.ts';
import { DEFAULT_TUNING, DEFAULT_WIRING } from '../../src/grid/wiring.ts';
import { PALETTES } from '../../src/kit/palette.ts';
import { Emulator, readImage, type EmulatorOptions } from '../../src/ports/emulator.ts';
import { toLedFrame } from '../../src/scene/lights.ts';

export const SETTINGS: StandaloneSettings = {
  wiring: DEFAULT_WIRING,
  tuning: DEFAULT_TUNING,
  effects: 'full',
  brightness: 40,
  palette: 'standard',
  muted: false,
  lockMute: false,
  abandonAfterMs: 90_000,
  dimAfterMs: 600_000,
};

export const MENU = { squares: B1, kings: B3, echo: A2, moles: C2 } as const;

export const imageWith = (settings: Partial<StandaloneSettings> = {}) =>
  standaloneImage(readImage(), { ...SETTINGS, ...settings });

/** The real image with stored settings, just powered, and a player at its keys. */
export function alone(given: Partial<StandaloneSettings> = {}, options: EmulatorOptions = {}) {
  const settings = { ...SETTINGS, ...given };
  const chip = new Emulator({ wiring: settings.wiring, image: imageWith(given), ...options });
  const entries = Object.entries(paletteEntries(PALETTES[settings.palette])).map(
    ([name, rgb]) =>
      [
        name,
        toLedFrame(
          nine(() => rgb),
          settings.brightness,
        )[0],
      ] as const,
  );
  const notes: number[] = [];
  chip.piezo.onTone(({ hz }) => hz > 0 && notes.push(hz));

  const hold = (key, ms, restMs = 16) => {
    chip.keys.set(key, true);
    chip.run(ms);
    chip.keys.set(key, false);
    chip.run(restMs);
  };
  const tap = (...keys) => keys.forEach((key) => hold(key, 4));
  const lit = () => CELLS.filter((cell) => !isDark(chip.lights[cell]));
  /** The cells that show the palette entry of this name. */
  const showing = (entry) => {
    const [, colour] = entries.find(([name]) => name === entry)!;
    return CELLS.filter((cell) => sameColour(chip.lights[cell], colour));
  };
  const waitForPlay = () => {
    for (let ms = 0; ms < 6000 && lit().length === 0; ms += 10) chip.run(10);
  };
  /** From power-up to the choice of a game. */
  const choose = (game) => {
    waitForPlay();
    tap(B2);
    hold(MENU[game], 4);
  };
  return { chip, notes, hold, tap, lit, showing, waitForPlay, choose };
}

/** RAM that neither variables nor the stack have touched, which still holds what it did at power-up. */
export function untouchedRam(chip: Emulator): number {
  const atPowerUp = new Emulator().memory;
  let [longest, run] = [0, 0];
  chip.memory.forEach((byte, address) => {
    run = address >= 0x100 && byte === atPowerUp[address] ? run + 1 : 0;
    longest = Math.max(longest, run);
  });
  return longest;
}
