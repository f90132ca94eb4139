import { once } from 'node:events';
import type { Writable } from 'node:stream';
import { codeOf } from '../common/errors.ts';
import { printableLines } from '../common/printable.ts';

/** With this much unread, an unattended program drops its output rather than fill the memory. */
const MAX_UNREAD_BYTES = 2 ** 20;

/** How many messages each stream has lost since it was last written to. */
const dropped = new Map<Writable, number>();
const silenced = new Set<Writable>();
let unattended = false;
let readerLeft = false;

/** A reader that stops early, such as `head`, is not an error. A full disk is. */
export function watchOutput(): void {
  process.stderr.on('error', () => undefined);
  process.stdout.on('error', (error) => {
    const isFirstFailure = !readerLeft && codeOf(error) !== 'EPIPE';
    readerLeft = true;
    if (isFirstFailure) warn(`ninelight: the output could not be written: ${error.message}`);
    if (isFirstFailure && !unattended) process.exitCode = 1;
  });
}

/** Once the output has been read, a timer or socket that a plug-in left open must not hold the process. */
export function exitWhenRead(): void {
  const { stdout, stderr } = process;
  setInterval(() => {
    if (stdout.writableLength + stderr.writableLength === 0) process.exit();
  }, 1000).unref();
}

/** From now on, no reader that stalls or goes away can hold the program up or make it fail. */
export function ignoreStalledReaders(): void {
  unattended = true;
  for (const stream of [process.stdout, process.stderr]) {
    // Node's writes to a terminal block, so Ctrl-S or a dead ssh would freeze the LEDs.
    const { _handle: handle } = stream as { _handle?: { setBlocking?(blocking: boolean): void } };
    handle?.setBlocking?.(false);
  }
}

/** Nothing more is written to a terminal. */
export function silenceTerminal(): void {
  for (const stream of [process.stdout, process.stderr]) if (stream.isTTY) silenced.add(stream);
}

export function write(text: string, stream: Writable = process.stdout): void {
  if (silenced.has(stream)) return;
  const lost = dropped.get(stream) ?? 0;
  if (unattended && stream.writableLength > (lost > 0 ? 0 : MAX_UNREAD_BYTES)) {
    dropped.set(stream, lost + 1);
    return;
  }
  dropped.delete(stream);
  if (lost > 0) warn(`ninelight: ${lost} messages were dropped while nothing read them.`);
  stream.write(text);
}

/** Whether there is a person to ask, at a terminal that can draw menus. They go to stderr. */
export function atTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY) && process.env['TERM'] !== 'dumb';
}

/** A result, on stdout. */
export function print(line = ''): void {
  write(`${line}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value));
}

/** A diagnostic, on stderr. */
export function warn(message: string): void {
  write(`${printableLines(message)}\n`, process.stderr);
}

/** Waits for a slow reader, so that output does not pile up. False once stdout has no reader. */
export async function stdoutReady(): Promise<boolean> {
  const { stdout, stderr } = process;
  for (const stream of unattended ? [stdout] : [stdout, stderr]) {
    if (stream.writableNeedDrain) await once(stream, 'drain').catch(() => undefined);
  }
  return stdout.writable && !readerLeft;
}
