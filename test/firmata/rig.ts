import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, onTestFinished, vi } from 'vitest';
import { openFirmataProbe } from '../../src/board/firmata/probe.ts';
import { openFirmataBoard } from '../../src/board/firmata/board.ts';
import { loadLibraries } from '../../src/board/libraries.ts';
import { nine } from '../../src/grid/cell.ts';
import { DEFAULT_TUNING, DEFAULT_WIRING, NO_STRIP, parsePin } from '../../src/grid/wiring.ts';
import { FirmataChip } from './firmata-chip.ts';

// Loading takes real time, during which a test's virtual time would run on.
await loadLibraries();

export const pins = (names: string) => names.split(' ').map(parsePin) as never;

export const MATRIX = { ...DEFAULT_WIRING, piezoPin: null };
export const BUTTONS = {
  ...MATRIX,
  keyPins: pins('D2 D3 D4 D5 D7 D8 D10 D11 D12'),
  startPin: parsePin('A0'),
  colourPin: parsePin('A1'),
};
/** Pins that an Uno lacks, or numbers otherwise, on five of a Mega's ports. */
export const MEGA_LAMPS = {
  ...BUTTONS,
  ...NO_STRIP,
  keyPins: pins('D22 D23 D14 D15 A9 A15 D53 D40 D2'),
  lampPins: pins('D3 D24 D25 D44 D45 A8 D16 D49 D7'),
};

/** Different in every cell and channel, and well under the current limit. */
export const frame = (shift: number) => nine((cell) => [cell + 1, 30 + cell, shift] as const);

/** Moves the chip and the host's timers on together, so that a busy machine changes nothing. */
export function inStepWith(chip: FirmataChip, now = new Date()) {
  vi.useFakeTimers({
    toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'performance', 'Date'],
    now,
  });
  async function pass(ms: number, eachMs = () => {}) {
    for (let left = ms; left > 0; left--) {
      eachMs();
      chip.run(1);
      vi.advanceTimersByTime(1);
      await nextTurn();
    }
  }
  async function until(condition: () => unknown, limitMs = 10_000) {
    for (let left = limitMs; left > 0 && !condition(); left--) await pass(1);
    expect(condition(), String(condition)).toBeTruthy();
  }
  async function settled<T>(work: Promise<T>, limitMs?: number) {
    let done = false;
    const result = work.finally(() => (done = true));
    result.catch(() => {});
    await until(() => done, limitMs);
    return result;
  }
  return { pass, until, settled };
}

type Options = { wiring?; tuning?; fitted?; model?; diodes?; name? };

/** The backend, talking to node-pixel's firmware in virtual time. */
export function startRig(
  { wiring = BUTTONS, tuning = {}, fitted = wiring, ...options } = {} as Options,
) {
  const chip = new FirmataChip({ ...options, wiring: fitted });
  const time = inStepWith(chip);
  const rig = { chip, plugged: chip, keys: [], warnings: [], links: [] };
  const board = openFirmataBoard({
    connector: { open: async () => rig.plugged.openPort() },
    wiring,
    tuning: { ...DEFAULT_TUNING, ...tuning },
  });
  board.subscribe((event) => {
    if (event.type === 'link') rig.links.push(event.link);
    else rig.keys.push(`${event.key} ${event.down ? 'down' : 'up'}`);
  });
  board.onWarning((message) => rig.warnings.push(message));
  const close = () => time.settled(board.close());
  onTestFinished(async () => {
    if (vi.isFakeTimers()) await close();
    vi.useRealTimers();
  });
  const becomes = (status) => time.until(() => board.link.status === status);
  return Object.assign(rig, time, { board, becomes, close });
}

export async function connectedRig(options?) {
  const rig = startRig(options);
  await rig.becomes('connected');
  await rig.pass(30);
  return rig;
}

export async function probeRig(options) {
  const chip = new FirmataChip(options);
  const time = inStepWith(chip);
  onTestFinished(() => void vi.useRealTimers());
  const opening = openFirmataProbe(chip.openPort(), DEFAULT_TUNING);
  return { chip, probe: await time.settled(opening), ...time };
}
