import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { openSerialBoard } from '../../src/board/serial/board.ts';
import { parseCell } from '../../src/grid/cell.ts';
import { pick } from '../../src/kit/random.ts';
import { savedWiring } from '../../src/runtime/library.ts';
import { startRuntime } from '../../src/runtime/start.ts';
import { FakeChip } from '../support/fake-chip.ts';
import { scratchFolder } from '../support/scratch.ts';
import { HOURS, random } from './visitor.ts';

const TURNS = Math.round(HOURS * 200);
const ANSWERS = ['C2 A3 B1 B1', 'A1', 'C2 B2'];
const SETTINGS = `
wiring.relay_pin = "A5"
prop.pulse_ms = 0
puzzle = [
  { game = "lock", position = "${ANSWERS[0]}" },
  { game = "squares", position = "110/110/000", time_limit_s = 0 },
  { game = "kings", position = "RRR/G.G/.G. g", opponent = "perfect" },
]`;

it(
  `keeps a chain's step and its relay right through ${TURNS} wins, restarts and unplugs`,
  { timeout: 120_000 + HOURS * 120_000 },
  async () => {
    const dataDir = scratchFolder();
    const configFile = join(dataDir, 'settings.toml');
    writeFileSync(configFile, SETTINGS);
    const saved = await savedWiring(configFile);
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const wait = (ms) => vi.advanceTimersByTimeAsync(ms);
    const chip = new FakeChip({ bootMs: 1500, wiring: saved.wiring });
    const start = () => {
      const board = openSerialBoard({ connector: chip.connector, ...saved });
      return startRuntime({ board, configFile, dataDir, log() {} });
    };
    let runtime = await start();
    const stop = () => Promise.all([runtime.close(), wait(1000)]);
    /** Steps won since the last reset. */
    let won = 0;
    let opened = 0;

    async function answer() {
      if (won === ANSWERS.length) return staff('reset', 0);
      for (const key of ANSWERS[won].split(' ')) {
        chip.setKey(parseCell(key), true);
        await wait(80);
        chip.setKey(parseCell(key), false);
        await wait(500);
      }
      won += 1;
      if (won === ANSWERS.length) opened += 1;
    }
    function staff(line, after) {
      runtime.sendLine(line);
      won = after;
    }
    const actions = [
      ...Array(6).fill(answer),
      () =>
        staff(
          ...pick(
            [
              ['reset', 0],
              ['skip', Math.min(won + 1, ANSWERS.length)],
            ] as [string, number][],
            random,
          ),
        ),
      () => wait(random(200_000)),
      () => chip.reset(),
      async () => {
        chip.unplug();
        await wait(random(20_000));
        chip.plugIn();
      },
      async () => {
        await stop();
        expect(chip.relayIsOn).toBe(false);
        runtime = await start();
      },
    ];

    for (let turn = 0; turn <= TURNS; turn++) {
      await wait(12_000);
      const isSolved = won === ANSWERS.length;
      // Events wait for the journal, which is written in real time.
      await vi.waitFor(() => {
        expect([runtime.status, chip.relayIsOn], `turn ${turn}`).toMatchObject([
          { step: isSolved ? won : won + 1, phase: isSolved ? 'won' : 'playing' },
          isSolved,
        ]);
      }, 10_000);
      await pick(actions, random)();
    }
    await stop();
    expect(opened).toBeGreaterThan(TURNS / 50);
  },
);
