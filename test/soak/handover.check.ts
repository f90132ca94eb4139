// The real image with stored settings, passed back and forth between its own play and the runtime.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { loadLibraries } from '../../src/board/libraries.ts';
import { GAMES } from '../../src/games/index.ts';
import { legalMoves, START } from '../../src/games/kings/position.ts';
import { B2, CELLS } from '../../src/grid/cell.ts';
import { DARK_FRAME, isDark, sameFrame } from '../../src/grid/colour.ts';
import { DEFAULT_WIRING } from '../../src/grid/wiring.ts';
import { pick } from '../../src/kit/random.ts';
import { Emulator } from '../../src/ports/emulator.ts';
import { startRuntime } from '../../src/runtime/start.ts';
import { imageWith, MENU, untouchedRam } from '../firmware/alone.ts';
import { drive, useVirtualTime } from '../link/rig.ts';
import { FUZZ_SEED } from '../support/property.ts';
import { scratchFolder } from '../support/scratch.ts';
import { HOURS, random } from './visitor.ts';

const HANDOVERS = Math.max(3, Math.ceil(HOURS * 5));
const wiring = { ...DEFAULT_WIRING, relayPin: 19 };
const SETTINGS = '[wiring]\nrelay_pin = "A5"\n[play]\nabandon_after_s = 0';

it(
  `resumes the host's round with no stray key or note, after each of ${HANDOVERS} handovers`,
  { timeout: 40_000 * HANDOVERS },
  async () => {
    const dataDir = scratchFolder();
    const configFile = join(dataDir, 'settings.toml');
    writeFileSync(configFile, SETTINGS);
    await loadLibraries();
    useVirtualTime();
    // With no reset when the port opens, it is the host's first bytes that must take over.
    const chip = new Emulator({ wiring, image: imageWith({ wiring }), autoReset: false });
    const { board, pass, until, settled, connected, keys, events } = drive(chip, { wiring });
    let shown = DARK_FRAME;
    const show = board.show.bind(board);
    board.show = (frame, lamps) => show((shown = frame), lamps);
    const options = { board, play: 'kings', configFile, dataDir, seed: FUZZ_SEED, log() {} };
    const runtime = await startRuntime(options);
    let [notes, relaySwitches] = [0, 0];
    chip.piezo.onTone(({ hz }) => (notes += Number(hz > 0)));
    chip.relay.onSwitch(() => relaySwitches++);
    const tap = async (cell, wait = pass) => {
      chip.keys.set(cell, true);
      await wait(20);
      chip.keys.set(cell, false);
      await wait(20 + random(60));
    };

    /** Each takes the host away, and gives the way to pass time meanwhile. */
    const losses = [
      () => (chip.tamper(() => null), pass),
      // A frozen program, whose timers stand still.
      () => async (ms) => chip.run(ms),
      () => (chip.tamper((_, way) => (way === 'to-chip' ? random(256) : null)), pass),
    ];

    await connected();
    // One move, so that the round differs from a new one.
    await until(() => runtime.status.phase === 'playing');
    for (const cell of legalMoves(START)[0]) await tap(cell);
    expect(runtime.status.position).not.toBe(GAMES.kings.rules.format(START));
    await pass(500);
    for (let turn = 0; turn < HANDOVERS; turn++) {
      const { position } = runtime.status;
      events.length = 0;
      const wait = losses[turn % losses.length]();
      await wait(4500);
      await tap(B2, wait);
      const lit = CELLS.filter((cell) => !isDark(chip.lights[cell]));
      expect(new Set(lit)).toEqual(new Set(Object.values(MENU)));
      await tap(pick(Object.values(MENU), random), wait);
      for (let presses = random(12); presses > 0; presses--) await tap(pick(CELLS, random), wait);

      // The host returns in the middle of a press.
      const held = pick(CELLS, random);
      chip.keys.set(held, true);
      await wait(random(30));
      chip.tamper();
      await until(() => board.link.status !== 'connected');
      expect(await connected()).toBeLessThan(1000);
      notes = 0;
      chip.keys.set(held, false);
      await pass(300);
      await until(() => sameFrame(chip.lights, shown), 100);
      expect([keys(), notes, chip.piezo.hz]).toEqual([[], 0, 0]);
      expect(runtime.status).toMatchObject({ phase: 'playing', position });
      expect(chip.serial.baudRate).toBe(1_000_000);
    }
    await tap(B2);
    expect(keys()).toEqual(['4 down', '4 up']);
    expect([relaySwitches, chip.shorts]).toEqual([0, 0]);
    expect(untouchedRam(chip)).toBeGreaterThanOrEqual(200);
    await settled(runtime.close());
  },
);
