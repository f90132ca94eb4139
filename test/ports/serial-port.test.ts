import { execFileSync, spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { closeSync, existsSync, openSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { bypassThreadPool, wakeAfterWindowsTransfers } from '../../src/ports/binding.ts';
import { openSerialPort, portOver } from '../../src/ports/port.ts';
import { useVirtualTime } from '../link/rig.ts';
import { describeWith } from '../support/programs.ts';
import { scratchFolder } from '../support/scratch.ts';

async function pseudoTerminal() {
  const path = join(scratchFolder(), 'tty');
  const far = spawn('socat', ['STDIO', `PTY,link=${path},rawer`]);
  const received = [];
  far.stdout.on('data', (bytes) => received.push(...bytes));
  const ended = once(far, 'close');
  const unplug = () => (far.kill(), ended);
  onTestFinished(unplug);
  await expect.poll(() => existsSync(path)).toBe(true);
  const port = await openSerialPort(path);
  onTestFinished(() => port.close());
  return { path, far, received, port, unplug };
}

describeWith({ socat: 'socat' }, 'a real port, on a pseudo-terminal', () => {
  it('carries every byte value both ways, in order, across a change of speed', async () => {
    const { port, far, received } = await pseudoTerminal();
    const bytes = [...Array(256).keys()];
    const heard = [];
    port.onData((chunk) => heard.push(...chunk));
    await port.setBaudRate(500000);
    for (const byte of bytes) port.write(Uint8Array.of(byte));
    far.stdin.write(Uint8Array.from(bytes));
    await expect.poll(() => [received, heard]).toEqual([bytes, bytes]);
  });

  it('hears bytes at once in a program whose next timer is far off', async () => {
    const { path, port, far, received } = await pseudoTerminal();
    await port.close();
    const source = new URL('../../src/ports/port.ts', import.meta.url);
    const echo = `const port = await (await import('${source.href}')).openSerialPort(process.argv[1]);
      setTimeout(() => {}, 600_000);
      port.onData((bytes) => port.write(bytes));
      port.write(Uint8Array.of(0));`;
    const child = spawn(process.execPath, [
      '--import',
      'tsx',
      '--input-type=module',
      '-e',
      echo,
      path,
    ]);
    onTestFinished(() => void child.kill());
    for (const byte of [0, 1, 2, 3]) {
      await expect.poll(() => received.at(-1), { timeout: byte ? 5000 : 30_000 }).toBe(byte);
      far.stdin.write(Uint8Array.of(byte + 1));
    }
  });

  it('carries bytes while every thread of the pool waits on a disk', async () => {
    const { port, far, received } = await pseudoTerminal();
    const pipe = join(scratchFolder(), 'pipe');
    execFileSync('mkfifo', [pipe]);
    const stuck = Array.from({ length: 16 }, () => open(pipe, 'r'));
    onTestFinished(async () => {
      const writer = openSync(pipe, 'w');
      for (const file of await Promise.all(stuck)) await file.close();
      closeSync(writer);
    });
    port.onData((bytes) => port.write(bytes));
    far.stdin.write(Uint8Array.of(7));
    await expect.poll(() => received).toEqual([7]);
  });

  it('sends more than the system can hold, in order, and hears meanwhile', async () => {
    const { port, far, received } = await pseudoTerminal();
    const bytes = Buffer.alloc(500_000, 'nine lights');
    const heard = [];
    port.onData((chunk) => heard.push(...chunk));
    far.stdout.pause();
    port.write(bytes);
    far.stdin.write(Uint8Array.of(7));
    far.stdout.resume();
    await expect.poll(() => [received.length, heard], { timeout: 10_000 }).toEqual([500_000, [7]]);
    expect(bytes.equals(Buffer.from(received))).toBe(true);
  });

  it('has no DTR, and works on after refusing it', async () => {
    const { port, received } = await pseudoTerminal();
    expect(await port.pulseReset()).toBe(false);
    port.write(Uint8Array.of(9));
    await expect.poll(() => received).toEqual([9]);
  });

  it('sends its last words before closing, and can be opened again', async () => {
    const { port, received, path } = await pseudoTerminal();
    const lost = vi.fn();
    port.onLost(lost);
    // With the clock stopped, a busy machine cannot use up the time that they are given.
    useVirtualTime();
    port.write(Uint8Array.of(1, 2));
    await Promise.all([port.close(), port.close()]);
    vi.useRealTimers();
    port.write(Uint8Array.of(3));
    await expect.poll(() => received).toEqual([1, 2]);
    await (await openSerialPort(path)).close();
    expect(lost).not.toHaveBeenCalled();
  });

  it('reports an unplug once', async () => {
    const { port, unplug } = await pseudoTerminal();
    const lost = vi.fn();
    port.onLost(lost);
    await unplug();
    port.write(Uint8Array.of(1));
    await expect.poll(() => lost.mock.calls).toEqual([[expect.stringContaining('was unplugged')]]);
  });

  it('is busy for a second opener', async () => {
    await expect(openSerialPort((await pseudoTerminal()).path)).rejects.toThrow('is busy');
  });
});

describe.runIf(process.platform !== 'win32')('a name that is no port', () => {
  it('is missing, a file or a folder', async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'busy.txt'), 'notes');
    await expect(openSerialPort(join(folder, 'ttyUSB0'))).rejects.toThrow('There is no port');
    await expect(openSerialPort(join(folder, 'busy.txt'))).rejects.toThrow('is not a serial port');
    await expect(openSerialPort(folder)).rejects.toThrow('is not a serial port');
  });
});

it('takes the end of the file for an unplug, though the poller reports no error', async () => {
  const file = join(scratchFolder(), 'empty');
  writeFileSync(file, '');
  const done = async () => {};
  const poller = new EventEmitter();
  const device = { fd: openSync(file, 'r'), poller, set: done, flush: done, close: done };
  onTestFinished(() => closeSync(device.fd));
  bypassThreadPool(device);
  const lost = vi.fn();
  (await portOver('COM3', device)).onLost(lost);
  poller.emit('readable', null);
  await expect.poll(() => lost.mock.calls).toEqual([[expect.stringContaining('was unplugged')]]);
});

describe('a port with modem lines', () => {
  async function recordedPort(overrides = {}) {
    const calls = [];
    const record = (name) => async (value) =>
      void calls.push([name, Buffer.isBuffer(value) ? [...value] : value]);
    const device = Object.fromEntries(
      ['write', 'drain', 'update', 'set', 'flush', 'close'].map((name) => [name, record(name)]),
    );
    const port = await portOver('COM3', {
      ...device,
      read: () => new Promise(() => {}),
      ...overrides,
    });
    return { port, calls };
  }

  it('asks for low latency, and keeps it through a reset', async () => {
    const { port, calls } = await recordedPort();
    expect(await port.pulseReset()).toBe(true);
    expect(calls).toEqual(
      [
        [true, true],
        [false, false],
        [false, true],
        [true, true],
      ].map(([dtr, rts]) => ['set', { dtr, rts, lowLatency: true }]),
    );
  });

  it('resets by hanging up on a bridge that has no BREAK, and keeps its speed', async () => {
    const set = () => Promise.reject(new Error('Error: Operation not supported, cannot set'));
    const { port, calls } = await recordedPort({ set });
    await port.setBaudRate(115200);
    expect(await port.pulseReset()).toBe(true);
    expect(calls.slice(-2)).toEqual([0, 115200].map((baudRate) => ['update', { baudRate }]));
  });

  it('changes speed after earlier bytes have left and before later ones', async () => {
    const { port, calls } = await recordedPort();
    port.write(Uint8Array.of(1));
    port.write(Uint8Array.of(2));
    const changed = port.setBaudRate(500000);
    port.write(Uint8Array.of(3));
    await changed;
    await expect
      .poll(() => calls.slice(1))
      .toEqual([
        ['write', [1, 2]],
        ['drain', undefined],
        ['update', { baudRate: 500000 }],
        ['write', [3]],
      ]);
  });

  it('says when a speed is refused', async () => {
    const { port } = await recordedPort({
      update: () => Promise.reject(new Error('Invalid argument')),
    });
    await expect(port.setBaudRate(500000)).rejects.toThrow('COM3 refused 500000 baud');
  });

  it.each(['write', 'drain'])(
    'drops what cannot leave, and closes, though %s hangs',
    async (call) => {
      const { port, calls } = await recordedPort({ [call]: () => new Promise(() => {}) });
      port.write(Uint8Array.of(1));
      await port.close();
      expect(calls.slice(-2).map(([name]) => name)).toEqual(['flush', 'close']);
    },
  );

  it.each(['write', 'drain'])('is lost when %s hangs before a change of speed', async (call) => {
    useVirtualTime();
    const { port, calls } = await recordedPort({ [call]: () => new Promise(() => {}) });
    const told = vi.fn();
    port.onLost(told);
    port.write(Uint8Array.of(1));
    port.setBaudRate(57600).catch((error) => told(error.message));
    await vi.advanceTimersByTimeAsync(3000);
    expect(told.mock.calls.flat()).toEqual(Array(2).fill(expect.stringContaining('takes no more')));
    expect(calls.slice(-2).map(([name]) => name)).toEqual(['flush', 'close']);
  });
});

it.each(['read', 'write'])(
  'wakes Node in the very call that ends a %s on Windows',
  async (name) => {
    const require = createRequire(import.meta.url);
    const { binding } = require('@serialport/bindings-cpp/dist/serialport-bindings.js');
    const { WindowsPortBinding } = require('@serialport/bindings-cpp/dist/win32.js');
    const native = binding[name];
    onTestFinished(() => void (binding[name] = native));
    binding[name] = vi.fn();
    wakeAfterWindowsTransfers();
    useVirtualTime();
    const transfer = new WindowsPortBinding(3, {})[name](Buffer.alloc(4), 0, 4);
    binding[name].mock.calls[0].at(-1)(null, 4);
    expect(vi.getTimerCount()).toBe(1);
    expect((await transfer)?.bytesRead).toBe(name === 'read' ? 4 : undefined);
  },
);

it('says so when the native binding cannot load', async () => {
  vi.resetModules();
  vi.doMock('node:module', () => ({
    createRequire: () => () => {
      throw new Error('No native build was found');
    },
  }));
  onTestFinished(() => vi.doUnmock('node:module'));
  const fresh = await import('../../src/ports/port.ts');
  await expect(fresh.openSerialPort(join(scratchFolder(), 'tty'))).rejects.toThrow(
    /native part did not load.*--board sim/,
  );
});
