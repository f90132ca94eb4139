import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { offeredGames } from '../../src/arcade/config.ts';
import { openFirmataBoard } from '../../src/board/firmata/board.ts';
import { openSerialBoard } from '../../src/board/serial/board.ts';
import { pick } from '../../src/kit/random.ts';
import { CELLS } from '../../src/grid/cell.ts';
import { DARK_FRAME } from '../../src/grid/colour.ts';
import { savedWiring } from '../../src/runtime/library.ts';
import { startRuntime } from '../../src/runtime/start.ts';
import { inStepWith } from '../firmata/rig.ts';
import { FirmataChip } from '../firmata/firmata-chip.ts';
import { FakeChip } from '../support/fake-chip.ts';
import { FUZZ_SEED } from '../support/property.ts';
import { scratchFolder } from '../support/scratch.ts';
import { heapMb, HOURS, keepCount, keysToPress, MENU, random } from './visitor.ts';

const BUTTONS = 'key_pins = ["D2", "D3", "D4", "D5", "D7", "D8", "D10", "D11", "D12"]';
const LAMPS = 'lamp_pins = ["D5", "D7", "D8", "D10", "D11", "D12", "D13", "A3", "A4"]';
const RELAY = 'relay_pin = "A5"';
const WIRINGS = {
  'a matrix and a strip': RELAY,
  'buttons and an RGBW strip': `${BUTTONS}\ncolour_order = "GRBW"\n${RELAY}\nrelay_active = "low"`,
  'a matrix and lamps': `${LAMPS}\nled_pin = "none"\n${RELAY}`,
  'a matrix, a strip and active-low lamps': `${LAMPS}\nlamp_active = "low"`,
};

const START = new Date(2026, 5, 1, 10);
const PULSE_MS = 1000;
/** For the message's way to the chip, and its being sent again on a noisy line. */
const PULSE_MARGIN_MS = 1000;
/** Less than the 10 s that the journal gives a write. */
const DISK_STOP_MS = 9000;
/** It begins at 10:00, and closes for three minutes then and for an hour later. */
const SETTINGS = `
[board]
current_limit_ma = 4000
[prop]
pulse_ms = ${PULSE_MS}
[hours]
daily = "9:00-10:05, 10:08-12:00, 13:00-09:00"
[wiring]
`;

/** Virtual time that stops for the real disk, which the journal would otherwise report as hung. */
function inStepWithDisk(diskIsIdle) {
  let untilStop = DISK_STOP_MS;
  return async (ms) => {
    let left = ms;
    for (; left >= untilStop; untilStop = DISK_STOP_MS) {
      await vi.advanceTimersByTimeAsync(untilStop);
      left -= untilStop;
      await diskIsIdle();
    }
    untilStop -= left;
    await vi.advanceTimersByTimeAsync(left);
  };
}

/** Our firmware at the level of bytes, which is quick enough for hours. */
function serialRig({ wiring, tuning }, diskIsIdle) {
  vi.useFakeTimers({ now: START });
  const wait = inStepWithDisk(diskIsIdle);
  const chip = new FakeChip({ bootMs: 1500, wiring });
  const faults = [
    async () => {
      chip.unplug({ quietly: random(2) === 0 });
      await wait(random(20_000));
      chip.plugIn(`port${random(3)}`);
    },
    async () => chip.reset(),
    async () => chip.brownOut(),
    async () => {
      chip.silence(pick(['to-chip', 'to-host'], random));
      await wait(random(3000));
      chip.tamper();
    },
    async (play) => {
      chip.tamper((byte) => (random(150) > 0 ? byte : random(2) ? null : byte ^ (1 << random(8))));
      for (let turn = 0; turn < 8; turn++) await play();
      chip.tamper();
    },
    () => wait(random(2) * random(200_000)),
  ];
  const board = openSerialBoard({ connector: chip.connector, wiring, tuning });
  return { chip, board, wait, faults, relayIsOn: () => chip.relayIsOn };
}

/** node-pixel's firmware on avr8js. It has no checksums, so its line is left clean. */
function firmataRig({ wiring, tuning }) {
  const chip = new FirmataChip({ wiring });
  const { pass: wait } = inStepWith(chip, START);
  const faults = [
    async () => {
      chip.unplug();
      await wait(random(2000));
      chip.plugIn();
    },
    async () => chip.reset(),
  ];
  const board = openFirmataBoard({ connector: chip.connector, wiring, tuning });
  return { chip, board, wait, faults, relayIsOn: () => false };
}

/** Visitors play, with a fault between them. The lights must come right after each. */
async function soak(openRig, wiringLines: string, hours: number) {
  const dataDir = scratchFolder();
  const configFile = join(dataDir, 'settings.toml');
  writeFileSync(configFile, SETTINGS + wiringLines);
  const saved = await savedWiring(configFile);
  onTestFinished(() => void vi.useRealTimers());
  const { chip, board, wait, faults, relayIsOn } = openRig(saved, () => runtime.journal.refresh());
  const shown = { frame: DARK_FRAME, lamps: undefined, at: 0 };
  const show = board.show.bind(board);
  board.show = (frame, lamps) => {
    Object.assign(shown, { frame, lamps, at: performance.now() });
    show(frame, lamps);
  };
  const options = { board, games: MENU, configFile, dataDir, seed: FUZZ_SEED, log() {} };
  const runtime = await startRuntime(options);
  // Lamps cannot show the games that need colour.
  const offered = offeredGames(runtime.engine.loop.state.config).map(({ id }) => id);

  const { count, seen, expectAllStored } = keepCount(runtime, /as it should$|relay stayed off/);
  const wrong = { presses: 0, relay: 0 };
  const owed = CELLS.map(() => 0);
  board.subscribe((event) => {
    if (event.type === 'key' && event.down && --owed[event.key] < 0) wrong.presses += 1;
  });
  let solvedAt = -Infinity;
  let relayWasOn = false;
  // From the arcade's steps, since the event stream waits for the disk and the relay does not.
  runtime.engine.loop.onStep(({ events }) => {
    if (events.some(({ type }) => type === 'solved')) solvedAt = performance.now();
  });
  const relayWatch = setInterval(() => {
    if (!relayIsOn()) return;
    relayWasOn = true;
    if (performance.now() - solvedAt > PULSE_MS + PULSE_MARGIN_MS) wrong.relay += 1;
  }, 100);

  async function play() {
    for (const cell of keysToPress(runtime.status as never)) {
      owed[cell] += 1;
      chip.setKey(cell, true);
      await wait(random(25) === 0 ? 1200 : 40 + random(100));
      chip.setKey(cell, false);
    }
    await wait(100 + random(900));
  }

  const heap = [];
  while (board.link.status !== 'connected') await wait(20);
  const began = performance.now();
  const hoursGone = () => (performance.now() - began) / 3_600_000;
  runtime.sendLine('solve');
  while (hoursGone() < hours) {
    for (let turns = random(40); turns > 0 && hoursGone() < hours; turns--) await play();
    if (random(8) === 0) runtime.sendLine(pick(['solve', 'reset'], random));
    // Many visitors begin at attract mode, and so choose a game.
    else if (random(3) === 0) runtime.sendLine('reset');
    await pick<(play) => unknown>(faults, random)(play);
    await wait(8000);
    expect(board.link.status).toBe('connected');
    if (performance.now() - shown.at > 100) {
      if (saved.wiring.ledCount > 0) expect(chip.lights).toEqual(shown.frame);
      if (saved.wiring.lampPins) expect(chip.lamps).toEqual(shown.lamps);
    }
    if (runtime.status.phase === 'closed') expect(chip.lights).toEqual(DARK_FRAME);
    owed.fill(0);
    if (hours >= 4 && heap.length < hoursGone()) heap.push(heapMb());
  }
  clearInterval(relayWatch);
  await Promise.all([runtime.close(), wait(1000)]);
  vi.useRealTimers();

  await expectAllStored();
  expect(count.finished).toBeGreaterThan(hours * 10);
  expect([wrong, relayWasOn]).toEqual([{ presses: 0, relay: 0 }, board.relay !== undefined]);
  if (heap.length === 0) return;
  expect([...seen]).toEqual(expect.arrayContaining(['closed', ...offered]));
  // The first hours fill the compiler's caches and the score tables.
  const [settled, last] = [heap[2], heap.at(-1)];
  console.log(`${count.finished} games; heap ${settled.toFixed(1)} MB, then ${last.toFixed(1)} MB`);
  expect(last / settled).toBeLessThan(1.1);
}

const timeout = 120_000 + HOURS * 120_000;

it.each(Object.entries(WIRINGS))(
  `on %s, loses no game and opens for nothing but a win, in ${HOURS} virtual hours`,
  { timeout },
  (_name, lines) => soak(serialRig, lines, HOURS),
);

it(`does the same on the firmata backend, in ${HOURS} virtual minutes`, { timeout }, () =>
  soak(firmataRig, `${BUTTONS}\npiezo_pin = "none"`, HOURS / 60),
);
