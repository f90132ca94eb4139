import { createRequire } from 'node:module';
import type * as bindings from '@serialport/bindings-cpp';
import { Failure, messageOf } from '../common/errors.ts';

export type Binding = bindings.AutoDetectTypes;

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

/** On Linux and macOS those calls come from the device's poller. */
export function wakeAfterPolls(device: Awaited<ReturnType<Binding['open']>>): void {
  if ('poller' in device) device.poller.on('readable', wake).on('writable', wake);
}

type Done = (error: Error | null, bytes?: number) => void;
type Transfer = (...args: [...unknown[], Done]) => void;

/** On Windows they settle promises inside the library, so its two transfers are replaced. */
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
