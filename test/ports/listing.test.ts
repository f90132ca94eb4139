import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { knownBoardConnector } from '../../src/ports/connectors.ts';
import { findListed, fromListed, likelyFirst } from '../../src/ports/system.ts';
import { identityOf } from '../../src/ports/port-info.ts';
import { choosePort } from '../../src/cli/board/choose-port.ts';
import { runFlash } from '../../src/cli/board/flash.ts';
import {
  forgetBoards,
  inventoryLines,
  nextStep,
  takeInventory,
} from '../../src/cli/board/ports.ts';
import { KnownBoards } from '../../src/store/known-boards.ts';
import { runCommand } from '../support/command.ts';
import { scratchFolder } from '../support/scratch.ts';
import { CLONE, fakeComputer, HAS_POSIX_FILES, MODEM, UNO } from './fake-computer.ts';

async function busyDesk() {
  const computer = fakeComputer();
  computer.builtIn('ttyS0');
  computer.builtIn('ttyS1', '0');
  computer.write('sys/class/tty/tty1/dev');
  computer.plug('ttyACM0', { ...MODEM, product: 'Modem\u001B[2J' }, '1-3');
  computer.plug('ttyACM1', UNO);
  computer.plug('ttyUSB0', CLONE, '1-2');
  await (await choosePort(computer.context(computer.dev('ttyACM1')), computer)).remember();
  const memory = new KnownBoards(computer.dataDir, () => {});
  const lines = async () =>
    inventoryLines(await takeInventory(computer.system, memory)).map((line) =>
      line.replace(computer.dev(''), ''),
    );
  return { computer, memory, lines };
}

describe.runIf(HAS_POSIX_FILES)('ports on Linux', () => {
  it('lists boards first, marks them, and opens nothing', async () => {
    const { computer, lines } = await busyDesk();
    expect(await lines()).toEqual([
      'ttyACM1  known board   Arduino Uno (USB 2341:0043)',
      'ttyUSB0  likely board  CH340 bridge, as on many clones (USB 1a86:7523)',
      'ttyACM0                Modem\uFFFD[2J (USB 12d1:1001)',
      'ttyS0                  serial port',
    ]);
    expect(computer.opened).toEqual([]);
  });

  it.each([
    '2341:0043',
    '2341:0001',
    '2341:0243',
    '2A03:0043',
    '2341:006A',
    '2341:0062',
    '0403:6001',
    '1A86:7523',
    '10C4:EA60',
  ])('thinks %s likely', async (id) => {
    const computer = fakeComputer();
    computer.plug('ttyUSB0', { id });
    const { ports } = await takeInventory(
      computer.system,
      new KnownBoards(computer.dataDir, () => {}),
    );
    expect(ports).toMatchObject([{ likely: true, known: false }]);
  });

  it.each([
    ['2341:0042', 'Mega'],
    ['2A03:0010', 'Mega'],
    ['2341:8036', 'Leonardo'],
    ['1B4F:9206', 'Pro Micro'],
    ['2E8A:000A', 'Pico'],
    ['303A:1001', 'ESP32'],
    ['2341:1002', 'R4'],
    ['2341:0058', 'Nano Every'],
  ])('knows %s for a %s, which needs stock Firmata', async (id, name) => {
    const computer = fakeComputer();
    computer.plug('ttyACM0', { id });
    const inventory = await takeInventory(
      computer.system,
      new KnownBoards(computer.dataDir, () => {}),
    );
    expect(nextStep(inventory, computer.system)).toMatch(new RegExp(`${name}.*--board firmata`));
    const flags = {
      port: computer.dev('ttyACM0'),
      dataDir: computer.dataDir,
      config: join(computer.dataDir, 'settings.toml'),
    };
    await expect(runFlash(flags, computer.system)).rejects.toThrow(
      new RegExp(`${name}.*Nothing was written.*--board firmata`),
    );
  });

  it.each([true, false])('forgets a board (plugged in: %s)', async (plugged) => {
    const { computer, memory, lines } = await busyDesk();
    if (!plugged) computer.unplug('ttyACM1');
    expect((await lines()).join()).toContain(plugged ? 'known board' : 'ttyACM1  known, away');
    await expect(forgetBoards(computer.dev('ttyUSB0'), computer.system, memory)).rejects.toThrow(
      'No known board',
    );
    expect(await forgetBoards(computer.dev('ttyACM1'), computer.system, memory)).toHaveLength(1);
    expect(computer.known()).toEqual([]);
  });
});

describe('ports on Windows and macOS', () => {
  const windows = { platform: 'win32' as const, root: '/' };
  const listed = likelyFirst(
    [
      { path: 'COM1' },
      {
        path: 'COM10',
        vendorId: '1A86',
        productId: '7523',
        serialNumber: '5&2F1&0&2',
        locationId: 'Port_#0002.Hub_#0001',
      },
      { path: 'COM3', vendorId: '2341', productId: '0043', serialNumber: '7573' },
    ].map(fromListed),
  );

  it('prefers the Arduino on COM3 to COM1', async () => {
    const offers = [];
    const system = { host: windows, list: async () => listed, open: async (name) => ({ name }) };
    const memory = { boards: () => [{ identity: 'usb 2341:0043 serial 7573', path: 'COM7' }] };
    const port = await knownBoardConnector(system, memory, ({ name }) => offers.push(name)).open();
    expect(listed.map(({ path }) => path)).toEqual(['COM3', 'COM10', 'COM1']);
    expect([port.name, offers]).toEqual(['COM3', ['COM10']]);
  });

  it('does not trust a serial number that Windows made up', () => {
    expect(identityOf(listed[1])).toBe('usb 1a86:7523 socket Port_#0002.Hub_#0001');
  });

  it('knows a port by its other spellings', () => {
    expect(findListed(listed, 'com3', windows).path).toBe('COM3');
    expect(findListed(listed, '\\\\.\\COM10', windows).path).toBe('COM10');
    const mac = [{ path: '/dev/tty.usbmodem14101' }];
    expect(findListed(mac, '/dev/cu.usbmodem14101', { platform: 'darwin', root: '/' })).toBe(
      mac[0],
    );
  });
});

describe('the ports command', () => {
  it('works with no udevadm on PATH, and forgets', async () => {
    const dataDir = scratchFolder();
    const board = { path: '/dev/ttyUSB77', description: 'Arduino Uno' };
    await new KnownBoards(dataDir, () => {}).remember({
      identity: 'usb 2341:0043 serial X',
      ...board,
    });
    const ports = (...args) =>
      runCommand(['ports', '--json', '--data-dir', dataDir, ...args], { env: { PATH: dataDir } });
    const listing = await ports();
    expect([listing.status, listing.stderr]).toEqual([0, '']);
    expect(JSON.parse(listing.stdout)).toEqual({ ports: expect.any(Array), absent: [board] });
    expect(JSON.parse((await ports('--forget', 'all')).stdout)).toEqual({ forgotten: [board] });
  });
});
