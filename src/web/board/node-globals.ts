// What johnny-five, firmata-io and node-pixel expect of Node. Both imports are npm's packages.
import { Buffer } from 'buffer';
import process from 'process';

type Task = (...values: unknown[]) => void;

function hrtime([seconds = 0, nanoseconds = 0]: number[] = []): number[] {
  const elapsed = Math.round(performance.now() * 1e6) - seconds * 1e9 - nanoseconds;
  return [Math.floor(elapsed / 1e9), elapsed % 1e9];
}

export function provideNodeGlobals(): void {
  Object.assign(globalThis, {
    Buffer,
    process: Object.assign(process, { hrtime }),
    global: globalThis,
    setImmediate: (task: Task, ...values: unknown[]) => setTimeout(task, 0, ...values),
    clearImmediate: (timer: number) => clearTimeout(timer),
  });
}
