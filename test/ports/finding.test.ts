import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { rememberBoard } from '../../src/ports/connectors.ts';
import { choosePort, openWhenFree } from '../../src/cli/board/choose-port.ts';
import { KnownBoards } from '../../src/store/known-boards.ts';
import { CLONE, fakeComputer, HAS_POSIX_FILES, MODEM, UNO } from './fake-computer.ts';

const FTDI_CLONE = { id: '0403:6001', serial: 'A50285BI' };

/** A computer on which this board has been flashed, and is still plugged in. */
async function computerKnowing(name, device) {
  const computer = fakeComputer();
  computer.plug(name, device);
  await (await choosePort(computer.context(computer.dev(name)), computer)).remember();
  return computer;
}

describe.runIf(HAS_POSIX_FILES)('play with no port named', () => {
  it('offers a likely board once, and never opens it unasked', async () => {
    const computer = fakeComputer();
    computer.builtIn('ttyS0');
    computer.plug('ttyUSB0', CLONE);
    computer.plug('ttyUSB1', MODEM, '1-2');
    const { look, offers } = computer.play();
    for (let attempt = 0; attempt < 5; attempt++)
      expect(await look()).toContain(`--port ${computer.dev('ttyUSB0')}`);
    expect(offers).toMatchObject([
      { name: computer.dev('ttyUSB0'), description: expect.stringContaining('CH340') },
    ]);
    expect(computer.opened).toEqual([]);
  });

  it('keeps looking, opens an accepted board, and knows it next time under another name', async () => {
    const computer = fakeComputer();
    const { look, offers } = computer.play();
    expect(await look()).toContain('No board is plugged in');
    computer.plug('ttyACM0', UNO);
    await look();
    offers[0].accept();
    expect(await look()).toBe('ttyACM0');
    await expect.poll(computer.known).toEqual([`usb 2341:0043 serial ${UNO.serial}`]);
    computer.unplug('ttyACM0');
    computer.plug('ttyACM3', UNO, '2-4');
    expect(await computer.play().look()).toBe('ttyACM3');
  });

  it('does not remember an accepted printer, whose firmware never answers', async () => {
    const computer = fakeComputer();
    computer.plug('ttyUSB0', CLONE);
    const { look, offers } = computer.play();
    await look();
    offers[0].accept();
    expect(await look({ answers: false })).toBe('ttyUSB0');
    expect(await computer.play().look()).toContain('may be a board');
  });

  it('leaves alone another Uno that has taken the board’s port name', async () => {
    const computer = await computerKnowing('ttyACM0', UNO);
    computer.unplug('ttyACM0');
    computer.plug('ttyACM0', { ...UNO, serial: 'PRINTER' });
    expect(await computer.play().look()).toContain('may be a board');
  });

  it.each([
    ['no serial number', CLONE],
    ['the serial number that all its kind have', { id: '10c4:ea60', serial: '0001' }],
    ['the serial number of every FTDI clone', FTDI_CLONE],
  ])('tells a clone with %s from a printer by its socket', async (_, device) => {
    const computer = await computerKnowing('ttyUSB0', device);
    computer.unplug('ttyUSB0');
    computer.plug('ttyUSB0', device, '1-2');
    computer.plug('ttyUSB1', device, '1-1');
    const { look, offers } = computer.play();
    expect(await look()).toBe('ttyUSB1');
    expect(offers.map(({ name }) => name)).toEqual([computer.dev('ttyUSB0')]);
  });

  it('still opens an FTDI clone that was stored by its number, and then knows it by its socket', async () => {
    const computer = fakeComputer();
    const stored = { identity: 'usb 0403:6001 serial A50285BI', path: 'ttyUSB3', description: '' };
    await new KnownBoards(computer.dataDir, () => {}).remember(stored);
    computer.plug('ttyUSB0', FTDI_CLONE);
    expect(await computer.play().look()).toBe('ttyUSB0');
    await expect.poll(computer.known).toEqual(['usb 0403:6001 socket 1-1']);
  });

  it('names the known board once each time that it is absent', async () => {
    const computer = await computerKnowing('ttyACM0', UNO);
    const { look, warnings } = computer.play();
    for (const times of [1, 2]) {
      await look();
      computer.unplug('ttyACM0');
      await look();
      await look();
      expect(warnings).toEqual(
        Array(times).fill(expect.stringMatching(/ttyACM0 \(Arduino Uno\) is not plugged in/)),
      );
      computer.plug('ttyACM0', UNO);
    }
  });

  it('stops resetting a silent twin in the clone’s socket, until it is plugged in again', async () => {
    const computer = await computerKnowing('ttyUSB0', CLONE);
    const { look, offers } = computer.play();
    for (let attempt = 0; attempt < 10; attempt++) await look({ answers: false });
    expect([computer.opened.length, offers.length]).toEqual([3, 1]);
    computer.unplug('ttyUSB0');
    await look();
    computer.plug('ttyUSB0', CLONE);
    expect(await look()).toBe('ttyUSB0');
  });

  it('never gives up on a clone that has answered', async () => {
    const computer = await computerKnowing('ttyUSB0', CLONE);
    const { look } = computer.play();
    await look();
    for (let attempt = 0; attempt < 10; attempt++)
      expect(await look({ answers: false })).toBe('ttyUSB0');
  });

  it('gets past a known board that is silent or busy to one that works', async () => {
    const computer = await computerKnowing('ttyACM0', UNO);
    computer.plug('ttyACM1', { ...UNO, serial: 'B' }, '1-2');
    await (await choosePort(computer.context(computer.dev('ttyACM1')), computer)).remember();
    const { look } = computer.play();
    expect([await look({ answers: false }), await look()]).toEqual(['ttyACM0', 'ttyACM1']);
    computer.refuse('ttyACM0', 'Error: Device or resource busy');
    expect(await computer.play().look()).toBe('ttyACM1');
    computer.unplug('ttyACM1');
    expect(await look()).toContain('is busy');
  });

  it('notices a board flashed in another window', async () => {
    const computer = fakeComputer();
    computer.plug('ttyACM0', UNO);
    const { look } = computer.play();
    expect(await look()).toContain('may be a board');
    await (await choosePort(computer.context(computer.dev('ttyACM0')), computer)).remember();
    expect(await look()).toBe('ttyACM0');
  });

  it('opens a Pi’s serial0 once it has been named', async () => {
    const computer = fakeComputer();
    computer.builtIn('ttyAMA0');
    computer.link('dev/serial0', 'dev/ttyAMA0');
    await computer.play(computer.dev('ttyAMA0')).look();
    await expect.poll(computer.known).toHaveLength(1);
    expect(await computer.play().look()).toBe('serial0');
  });
});

describe.runIf(HAS_POSIX_FILES)('play with a port named', () => {
  it('follows the board to its new name, though a printer takes the old one', async () => {
    const computer = fakeComputer();
    computer.plug('ttyUSB0', CLONE);
    const { look } = computer.play(computer.dev('ttyUSB0'));
    expect(await look()).toBe('ttyUSB0');
    await expect.poll(computer.known).toHaveLength(1);
    computer.unplug('ttyUSB0');
    computer.plug('ttyUSB1', CLONE);
    expect(await computer.play(computer.dev('ttyUSB0')).look()).toBe('ttyUSB1');
    computer.plug('ttyUSB0', CLONE, '1-2');
    expect(await look()).toBe('ttyUSB1');
  });

  it('never opens some other known board instead', async () => {
    const computer = await computerKnowing('ttyACM0', UNO);
    computer.refuse('ttyUSB0', 'Error: No such file or directory');
    expect(await computer.play(computer.dev('ttyUSB0')).look()).toContain('There is no port');
  });

  it('knows the board behind a link such as /dev/serial/by-id', async () => {
    const computer = fakeComputer();
    computer.plug('ttyACM0', UNO);
    computer.link('dev/serial/by-id/uno', 'dev/ttyACM0');
    await computer.play(computer.dev('serial/by-id/uno')).look();
    await expect.poll(computer.known).toEqual([`usb 2341:0043 serial ${UNO.serial}`]);
  });

  it('does not remember a pseudo-terminal, which will be somebody’s window tomorrow', async () => {
    const remembered = [];
    const memory = { boards: () => [], remember: async ({ path }) => void remembered.push(path) };
    for (const path of ['/dev/pts/3', '/dev/ttys004', '/dev/ttyS4'])
      await rememberBoard(memory, { path });
    expect(remembered).toEqual(['/dev/ttyS4']);
  });
});

describe.runIf(HAS_POSIX_FILES)('flash, setup and doctor', () => {
  const choose = (computer, pick = null) => choosePort(computer.context(), { ...computer, pick });

  it('take the known board without asking', async () => {
    const computer = await computerKnowing('ttyACM0', UNO);
    computer.plug('ttyUSB0', CLONE, '1-2');
    expect((await choose(computer)).path).toBe(computer.dev('ttyACM0'));
  });

  it('ask about a new board, likely ones first, and remember nothing yet', async () => {
    const computer = fakeComputer();
    computer.builtIn('ttyS0');
    computer.plug('ttyACM0', MODEM);
    computer.plug('ttyUSB0', CLONE, '1-2');
    let offered;
    const chosen = await choose(computer, async (ports) => (offered = ports)[0]);
    expect(offered.map(({ path }) => path)).toEqual(['ttyUSB0', 'ttyACM0'].map(computer.dev));
    expect([chosen.path, computer.known()]).toEqual([computer.dev('ttyUSB0'), []]);
    await expect(choose(computer, async () => undefined)).rejects.toThrow('No port was opened');
  });

  it('say what to pass when there is nobody to ask', async () => {
    const computer = fakeComputer();
    computer.plug('ttyACM0', UNO);
    await expect(choose(computer)).rejects.toThrow(
      `--port ${computer.dev('ttyACM0')} (Arduino Uno)`,
    );
  });

  it('offer a Pi’s serial0', async () => {
    const computer = fakeComputer();
    computer.builtIn('ttyS0');
    computer.link('dev/serial0', 'dev/ttyS0');
    await expect(choose(computer)).rejects.toThrow(
      `--port ${computer.dev('serial0')} (Raspberry Pi`,
    );
  });

  it.each([
    ['is let go after 8 s', 'Error: Device or resource busy', 8000, /ttyACM0$/],
    ['stays busy', 'Error: Device or resource busy', 11_000, /is busy/],
    ['is forbidden for a moment', 'Error: Permission denied', 100, /no permission/],
  ])('wait only for a busy port, and not for long: one that %s', async (_, error, ms, outcome) => {
    const computer = fakeComputer();
    computer.plug('ttyACM0', UNO);
    computer.refuse('ttyACM0', error);
    vi.useFakeTimers();
    const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
    onTestFinished(() => (stderr.mockRestore(), void vi.useRealTimers()));
    setTimeout(() => computer.refuse('ttyACM0', undefined), ms);
    const opening = openWhenFree(() => computer.system.open(computer.dev('ttyACM0'))).then(
      ({ name }) => name,
      ({ message }) => message,
    );
    await vi.runAllTimersAsync();
    expect(await opening).toMatch(outcome);
  });

  it('blame a charge-only cable when there is no port at all', async () => {
    await expect(choose(fakeComputer())).rejects.toThrow(/No board was found.*some only charge/);
  });
});
