import pixel from 'node-pixel';
import { describe, expect, it } from 'vitest';

// If an upgrade fails here, change src/board/strip.ts to suit it, or keep the older node-pixel.
describe("node-pixel's undocumented methods, which src/board/strip.ts calls", () => {
  const COLOUR = 0x123456;
  const SEPTETS = [0x56, 0x68, 0x48, 0x00];

  function stripOfThree() {
    const written = [];
    const firmata = { firmware: {}, write: (bytes) => written.push([...bytes]) };
    const options = { firmata, controller: 'FIRMATA', gamma: 2, skip_firmware_check: true };
    const strip = new pixel.Strip({ ...options, strips: [{ pin: 6, length: 3 }] });
    written.length = 0;
    return { strip, written };
  }

  it('pixel_color sends 0xRRGGBB to one pixel, at once and unchanged', () => {
    const { strip, written } = stripOfThree();
    strip.pixel(2).pixel_color(COLOUR);
    expect(written).toEqual([[0xf0, 0x51, 0x03, 2, 0, ...SEPTETS, 0xf7]]);
  });

  it('strip_color sends 0xRRGGBB to every pixel, at once and unchanged', () => {
    const { strip, written } = stripOfThree();
    strip.strip_color(COLOUR);
    expect(written).toEqual([[0xf0, 0x51, 0x04, ...SEPTETS, 0xf7]]);
  });
});
