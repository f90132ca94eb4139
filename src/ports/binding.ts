import { readSync, writeSync } from 'node:fs';
import { createRequire } from 'node:module';
import type * as bindings from '@serialport/bindings-cpp';
import { codeOf, Failure, messageOf } from '../common/errors.ts';
import { sleep } from '../common/wait.ts';

export type Binding = bindings.AutoDetectTypes;
export type OpenDevice = Awaited<ReturnType<Binding['open']>>;

/** Between tries at writing to a port whose buffer is full. */
const FULL_PORT_MS = 2;

// `import` would first scan each of the package's files for its exports.
const require = createRequire(import.meta.url);

/** serialport's native half, which only a real port needs. */
export async function loadBinding(): Promise<Binding> {
  try {
    const { autoDetect } = require('@serialport/bindings-cpp') as typeof bindings;
    if (process.platform === 'win32') wakeAfterWindowsTransfers();
    return autoDetect();
  } catch (error) {
    throw new Failure(
      `Serial ports cannot be used, because serialport's native part did not load on ` +
        `${process.platform} ${process.arch} (${messageOf(error).trim().split('\n')[0]}). ` +
        'Install Ninelight again on this computer. `ninelight play --board sim` works without it.',
    );
  }
}

/**
 * serialport calls JavaScript outside any callback scope. From Node 26.4, the waiting read then
 * stays unresumed until something else wakes it, which may be a timer far off.
 * See https://github.com/serialport/node-serialport/issues/3148.
 */
function wake(): void {
  setImmediate(() => undefined);
}

/**
 * On Linux and macOS, serialport reads and writes in Node's thread pool, where a disk that hangs
 * would hold up the board. The port never blocks, so this thread does both, which is quicker too.
 */
export function bypassThreadPool(device: OpenDevice): void {
  if (!('poller' in device)) return;
  const { poller } = device;
  poller.on('readable', wake);

  /** How many bytes were moved, or undefined if the port was not ready. */
  function transfer(move: (fd: number) => number): number | undefined {
    if (device.fd === null) throw new Error('The port is closed');
    try {
      return move(device.fd);
    } catch (error) {
      if (codeOf(error) === 'EAGAIN') return undefined;
      throw error;
    }
  }

  device.read = async (buffer, offset, length) => {
    const error = await new Promise<Error | null>((resolve) => poller.once('readable', resolve));
    if (error) throw error;
    const bytesRead = transfer((fd) => readSync(fd, buffer, offset, length, null));
    // A port that has hung up stays readable, so reading on would never end.
    if (bytesRead === 0) throw new Error('The port has hung up');
    return { buffer, bytesRead: bytesRead ?? 0 };
  };
  device.write = async (buffer) => {
    let sent = 0;
    for (;;) {
      sent += transfer((fd) => writeSync(fd, buffer, sent)) ?? 0;
      if (sent === buffer.length) return;
      // Asking the poller for 'writable' would cancel its wait for 'readable'.
      await sleep(FULL_PORT_MS);
    }
  };
}

type Done = (error: Error | null, bytes?: number) => void;
type Transfer = (...args: [...unknown[], Done]) => void;

/** Windows has no poller to call `wake`, so serialport's read and write are replaced. */
export function wakeAfterWindowsTransfers(): void {
  const dist = '@serialport/bindings-cpp/dist';
  const { binding } = require(`${dist}/serialport-bindings.js`) as {
    binding: Record<'read' | 'write', Transfer>;
  };
  const waking =
    (name: 'read' | 'write') =>
    (...args: unknown[]): Promise<number | undefined> =>
      new Promise((resolve, reject) => {
        binding[name](...args, (error, bytes) => {
          wake();
          if (error) reject(error);
          else resolve(bytes);
        });
      });
  Object.assign(require(`${dist}/load-bindings.js`) as object, {
    asyncRead: waking('read'),
    asyncWrite: waking('write'),
  });
}
