// Whole rounds and long waits of the chip with no host.
import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { B2, CELLS } from '../../src/grid/cell.ts';
import { DEFAULT_WIRING } from '../../src/grid/wiring.ts';
import { randomFor } from '../../src/kit/random.ts';
import { readImage } from '../../src/ports/emulator.ts';
import { TUNES } from '../../src/scene/tunes.ts';
import { alone, MENU, untouchedRam } from './alone.ts';
import { EVERYTHING, OLD_NANO, range } from './bench.ts';
import { playEcho, playKings, playMoles, sameNotes } from './rounds.ts';

describe('the chip with no host', { timeout: 300_000 }, () => {
  it.each(['easy', 'medium', 'perfect'])('plays whole games of Three Kings as %s', (strength) => {
    for (const seed of [1, 2]) playKings(strength, seed, 20);
  });

  it('wins Echo at its goal', () => playEcho(1, 8));
  it('loses Echo for being late', () => playEcho(2, 1, true));
  it('wins a round of Moles', () => playMoles(1, Infinity, 80));
  it('loses a round of Moles', () => playMoles(40_000, Infinity, 10));

  it('warns, and ends Squares after 30 s', () => {
    const { chip, choose, showing, lit, notes } = alone({ seed: 7 });
    choose('squares');
    chip.run(1500 + 19_900);
    const board = lit();
    notes.length = 0;
    chip.run(200);
    expect(showing('BAD_GLOW')).toEqual(CELLS.filter((cell) => !board.includes(cell)));
    chip.run(9850);
    expect(showing('LIT_0')).toEqual(board);
    chip.run(1500);
    expect(showing('BAD')).toEqual(board);
    sameNotes(notes, [...range(5).flatMap(() => TUNES.lastSeconds), ...TUNES.loss]);
  });

  it('keeps an ending on show until tapping has rested', () => {
    const { chip, choose, hold, notes } = alone({ seed: 7 });
    choose('echo');
    // Nobody repeats the first cell, which loses.
    chip.runUntil(() => chip.piezo.hz > 0 && chip.piezo.hz < 200, 20_000);
    for (let taps = 0; taps < 8; taps++) hold(B2, 20, 480);
    notes.length = 0;
    hold(B2, 20, 1600);
    expect(notes).toEqual([]);
    hold(B2, 20, 100);
    expect(notes).not.toEqual([]);
  });

  it('goes back to its attract pattern, dims, sleeps, and wakes at a key, silently if muted', () => {
    const { chip, choose, lit, tap, notes } = alone({
      abandonAfterMs: 500,
      dimAfterMs: 1000,
      muted: true,
    });
    const brightest = () => Math.max(...chip.lights.flat());
    choose('kings');
    chip.run(600);
    expect([lit().length, brightest()]).toEqual([3, 102]);
    chip.run(600);
    expect([lit().length, brightest()]).toEqual([3, 18]);
    chip.run(1000);
    expect(lit()).toEqual([]);
    tap(B2);
    expect([new Set(lit()), notes]).toEqual([new Set(Object.values(MENU)), []]);
  });

  it('deals differently at each power-up, though the keys come at the same times', () => {
    const { chip, lit, tap } = alone();
    const deals = range(6).map(() => {
      chip.unplug();
      chip.plugIn();
      chip.run(1100);
      tap('start');
      return lit().join();
    });
    expect(new Set(deals).size).toBe(deals.length);
  });

  it.skipIf(!existsSync(OLD_NANO))(
    "plays within 3 s of power, behind the old Nano's bootloader",
    () => {
      const { chip, waitForPlay } = alone({}, { bootloader: readImage(OLD_NANO) });
      waitForPlay();
      expect(chip.nowMs).toBeLessThan(3000);
    },
  );

  it('answers a press with light in under 1.2 ms, at the median', () => {
    const { chip, choose, tap } = alone({ seed: 7 });
    choose('squares');
    chip.run(1600);
    let latchedAt = 0;
    chip.leds.onLatch(({ atMs }) => (latchedAt ||= atMs));
    const times = range(81).map((press) => {
      chip.run(3 + press / 100);
      const at = chip.nowMs;
      latchedAt = 0;
      tap(B2);
      return latchedAt - at;
    });
    expect(Math.min(...times)).toBeGreaterThan(0);
    expect(times.toSorted((a, b) => a - b)[40]).toBeLessThan(1.2);
  });

  it.each(Object.keys(MENU))(
    'keeps to the flash limit, its RAM and its relay under mashing in %s',
    (game) => {
      const wiring = game === 'echo' ? DEFAULT_WIRING : EVERYTHING;
      const { chip, choose, hold } = alone({ wiring, seed: 3 });
      const random = randomFor(game);
      const changes: number[][] = CELLS.map(() => []);
      let [before, touchedAt] = [chip.lights, 0];
      chip.keys.onOperated(() => (touchedAt = chip.nowMs));
      chip.leds.onLatch(({ atMs }) => {
        // Only the response to a key may be one change too many. A release counts after 12 ms.
        for (const cell of CELLS.filter((one) => chip.lights[one].join() !== before[one].join())) {
          if (atMs - touchedAt > 15)
            expect(atMs - (changes[cell].at(-6) ?? -1000)).toBeGreaterThanOrEqual(1000);
          changes[cell].push(atMs);
        }
        before = chip.lights;
      });
      choose(game);
      while (chip.nowMs < 12_000)
        hold(random(9), random(25) === 0 ? 1100 : 5 + random(40), 20 + random(120));
      expect(changes.flat().length).toBeGreaterThan(50);
      expect([chip.relay.on, chip.shorts, chip.leds.violations]).toEqual([false, 0, []]);
      expect(untouchedRam(chip)).toBeGreaterThanOrEqual(200);
    },
  );
});
