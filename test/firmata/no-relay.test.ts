import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { createJohnnyFiveBoard } from '../../src/board/firmata/plug-in.ts';
import { openFirmataBoard } from '../../src/board/firmata/board.ts';
import { DEFAULT_TUNING } from '../../src/grid/wiring.ts';
import { runCommand } from '../support/command.ts';
import { scratchFolder } from '../support/scratch.ts';
import { RaspiIO } from './local-io.mjs';
import { BUTTONS } from './rig.ts';

const WAYS_OUT = /names a relay.*Ninelight's firmware.*prop\.command or MQTT/s;

it.each(['play', 'kiosk', 'setup', 'doctor'])(
  '`%s` refuses a relay on stock Firmata before it looks for the port',
  async (command) => {
    const folder = scratchFolder();
    const config = join(folder, 'settings.toml');
    writeFileSync(config, '[wiring]\nrelay_pin = "A5"\n');
    const flags = ['--board', 'firmata', '--port', join(folder, 'absent'), '--config', config];
    const { status, stderr } = await runCommand([command, ...flags]);
    expect([status, stderr]).toEqual([2, expect.stringMatching(WAYS_OUT)]);
    expect(stderr).not.toContain('absent');
  },
);

it('`config` refuses it too', async () => {
  const config = join(scratchFolder(), 'settings.toml');
  writeFileSync(config, '[board]\nbackend = "firmata"\n[wiring]\nrelay_pin = "A5"\n');
  const { status, stderr } = await runCommand(['config', '--config', config]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(WAYS_OUT)]);
});

it('the library refuses a relay before it opens a port or touches a pin', async () => {
  const wiring = { ...BUTTONS, relayPin: 19 };
  const [io, connector] = [new RaspiIO(), { open: vi.fn() }];
  expect(() => createJohnnyFiveBoard({ io, wiring })).toThrow(WAYS_OUT);
  expect(() => openFirmataBoard({ connector, wiring, tuning: DEFAULT_TUNING })).toThrow(WAYS_OUT);
  await new Promise((ready) => io.once('ready', ready));
  expect(connector.open).not.toHaveBeenCalled();
  expect(io.pins.filter((pin) => 'mode' in pin)).toEqual([]);
});
