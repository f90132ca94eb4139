// Doctor against the shipped image on the emulated chip, in virtual time.
import { expect, it } from 'vitest';
import { openSerialProbe } from '../../src/board/serial/probe.ts';
import { openWorkbench } from '../../src/bringup/connect.ts';
import { runChecks } from '../../src/bringup/doctor/run-checks.ts';
import { Emulator } from '../../src/ports/emulator.ts';
import { DEFAULT_TUNING, DEFAULT_WIRING } from '../../src/grid/wiring.ts';
import { program, REST } from '../emulator/assemble.ts';
import { clockFor, useVirtualTime } from '../link/rig.ts';
import { besideChip } from '../setup/at-the-bench.ts';
import { person } from '../setup/person.ts';

/** What is not well, after one check. */
async function doctor(chip, check, connector = chip.connector) {
  useVirtualTime();
  const access = {
    connector,
    expectsOurFirmware: true,
    openProbe: (port) => openSerialProbe(port, DEFAULT_TUNING),
  };
  const troubles = [];
  const run = runChecks({
    checks: [check],
    wiring: DEFAULT_WIRING,
    tuning: DEFAULT_TUNING,
    attended: true,
    openPort: () => connector.open(),
    otherUsersOf: () => undefined,
    openBench: (port) => openWorkbench(access, port, person(besideChip(chip))),
    report: (name, { status, message }) =>
      status === 'ok' || troubles.push(`${status} ${name}: ${message}`),
  });
  await clockFor(chip).settled(run);
  return troubles;
}

it('blames the supply when the chip restarts under full load', async () => {
  const chip = new Emulator();
  chip.leds.onLatch(({ currentMa }) => currentMa > 200 && chip.after(1, () => chip.brownOut()));
  expect(await doctor(chip, 'leds')).toEqual([
    expect.stringMatching(/^failed leds: The board stopped .* supply is too weak/),
  ]);
});

it('shows RGBW parts in several colours, and names them when told so', async () => {
  expect(await doctor(new Emulator({ rgbw: true }), 'leds')).toEqual([
    expect.stringMatching(/^failed leds: .*are RGBW parts/),
  ]);
});

it('says that a chip with no firmware needs flashing', async () => {
  expect(await doctor(new Emulator({ image: program(REST) }), 'firmware')).toEqual([
    expect.stringMatching(/^failed firmware: .*ninelight flash/),
  ]);
});

it('says that a board at 8 MHz cannot run the firmware', async () => {
  const chip = new Emulator();
  // To a chip at half speed, the host's bytes seem twice as fast.
  const open = async () => {
    const port = chip.openPort(2 * 57600);
    const setBaudRate = port.setBaudRate.bind(port);
    return Object.assign(port, { setBaudRate: (baudRate) => setBaudRate(2 * baudRate) });
  };
  expect(await doctor(chip, 'firmware', { open })).toEqual([
    expect.stringMatching(/^failed firmware: .*runs at 8 MHz/),
  ]);
});
