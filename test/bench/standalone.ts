// The chip with no host. All but the stock stack's figure are in the chip's own virtual time.
import { fileURLToPath } from 'node:url';
import { KIND } from '../../src/board/serial/protocol.ts';
import { B2 } from '../../src/grid/cell.ts';
import { DEFAULT_WIRING } from '../../src/grid/wiring.ts';
import { readImage } from '../../src/ports/emulator.ts';
import { alone, imageWith } from '../firmware/alone.ts';
import { BUTTONS, OLD_NANO, PIXEL, range, setUp } from '../firmware/bench.ts';
import { percentile, type Figure } from './figure.ts';
import { measureStock } from './link/stock.ts';

const RELEASED = fileURLToPath(new URL('../firmware/version-1.1.hex', import.meta.url));
const PRESSES = 120;

const ms = (value: number) => `${value.toFixed(2)} ms`;

/** From the centre key closing to the LEDs' next latch, at every phase of the sampler. */
function pressTimes(chip, restMs: number) {
  let latchedAt = 0;
  chip.leds.onLatch(({ atMs }) => (latchedAt ||= atMs));
  return range(PRESSES).map((press) => {
    chip.run(restMs + press / PRESSES);
    const at = chip.nowMs;
    latchedAt = 0;
    chip.keys.set(B2, true);
    chip.run(10);
    const taken = latchedAt ? latchedAt - at : Infinity;
    chip.keys.set(B2, false);
    return taken;
  });
}

function withNoHost(wiring) {
  const { chip, choose } = alone({ wiring, seed: 7 });
  choose('squares');
  chip.run(1600);
  // All within the 20 s before the time warning, which would latch frames of its own.
  return pressTimes(chip, 100);
}

/** A host that takes no time: it answers a report of a press with five pixels. */
function withHost(image, packed: boolean) {
  const { chip, port, messages, write } = setUp({ image });
  let [down, level] = [false, 0];
  chip.keys.onOperated(() => (down = !down));
  let answered = false;
  port.onData(() => {
    const reported = messages.splice(0).some(({ kind }) => kind === KIND.keys);
    if (!reported || down === answered) return;
    answered = down;
    if (!down) return;
    level = level ? 0 : 99;
    const pixels = [1, 3, 4, 5, 7].map((cell) => [cell, [0, 0, level]] as const);
    if (packed) write(PIXEL.packed(pixels));
    else write(...pixels.map(([cell, rgb]) => PIXEL.set(cell, rgb)), PIXEL.show);
  });
  return percentile(pressTimes(chip, 60), 0.5);
}

function secondsToPlay() {
  const { chip, waitForPlay } = alone({}, { bootloader: readImage(OLD_NANO) });
  waitForPlay();
  const lost = setUp({ image: imageWith() });
  lost.die();
  const lostAt = lost.chip.nowMs;
  // The amber light of a waiting board is one cell, and the attract pattern is three.
  lost.chip.runUntil(() => lost.chip.lights.filter((rgb) => rgb.some(Boolean)).length > 1, 9000);
  return [chip.nowMs / 1000, (lost.chip.nowMs - lostAt) / 1000];
}

export async function measure(): Promise<Figure[]> {
  const stock = percentile((await measureStock()).quiet, 0.5);
  const [before, now] = [withHost(readImage(RELEASED), false), withHost(imageWith(), true)];
  const [fromPower, fromLoss] = secondsToPlay();
  return [
    ...Object.entries({ matrix: DEFAULT_WIRING, 'single buttons': BUTTONS }).map(
      ([keys, wiring]) => {
        const times = withNoHost(wiring);
        const median = percentile(times, 0.5);
        return {
          measure: `contact to light with no host, centre key of Squares, median, ${keys}`,
          baseline: ms(stock),
          measured: `${ms(median)} (1/${(stock / median).toFixed(1)}); slowest ${ms(Math.max(...times))}`,
          target: 'under 1.2 ms',
          met: median < 1.2,
        };
      },
    ),
    {
      measure: 'the same with a host that takes no time, matrix',
      baseline: `${ms(before)} on firmware 1.1`,
      measured: ms(now),
      target: 'under 1.5 ms',
      met: now < 1.5,
    },
    {
      measure: "from power to play, behind the old Nano's bootloader",
      measured: `${fromPower.toFixed(1)} s`,
      target: 'within 3 s',
      met: fromPower <= 3,
    },
    {
      measure: "from a host's last message to play",
      measured: `${fromLoss.toFixed(1)} s`,
      target: 'within 5 s',
      met: fromLoss <= 5,
    },
  ];
}
