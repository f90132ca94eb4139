import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { codeOf, messageOf } from '../../common/errors.ts';
import { printable, quoted } from '../../common/printable.ts';
import { sleep, within } from '../../common/wait.ts';
import type { EventStream } from '../../engine/events.ts';

export const TIME_LIMIT_MS = 30_000;
/** How long the end of the program waits for a command that is still running. */
const GRACE_MS = 2000;
/** A background job can hold stderr open after the command has exited. */
const STDERR_WAIT_MS = 100;
const STDERR_KEPT = 200;
const JOB_POLL_MS = 100;
const SECRETS = /^NINELIGHT_(MQTT|STAFF)_/i;
/** In a process group of its own, it can be stopped together with whatever it has started. */
const HAS_GROUPS = process.platform !== 'win32';

/** Whether there was anything left to signal. */
function signalGroup({ pid }: ChildProcess, signal: 'SIGKILL' | 0): boolean {
  try {
    return pid !== undefined && process.kill(HAS_GROUPS ? -pid : pid, signal);
  } catch {
    return false;
  }
}

/**
 * Kills the group when this program's end of a pipe closes, which even SIGKILL brings about.
 * Windows ends a program's children by itself.
 */
function startWatchdog({ pid }: ChildProcess): ChildProcess | undefined {
  if (!HAS_GROUPS || pid === undefined) return undefined;
  return spawn('/bin/sh', ['-c', `read _; kill -s KILL -- -${pid}`], {
    env: {},
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  }).on('error', () => {});
}

function whyNotStarted(error: unknown): string {
  if (codeOf(error) === 'EACCES') return 'may not be run. Make it executable';
  if (codeOf(error) !== 'ENOENT') return `could not be started: ${printable(messageOf(error))}`;
  return 'was not found. There is no shell: write the program and each argument as items of their own';
}

/** Runs `prop.command` in `folder` on `solved`, one at a time, with the event on its stdin. */
export function startCommand(
  [program = '', ...args]: readonly string[],
  folder: string,
  events: EventStream,
): { close(): Promise<void> } {
  const logFailure = (what: string): void =>
    events.log(`prop.command: ${quoted(program, 80)} ${what}.`);
  /** A run lasts until the command's background jobs have ended too. */
  const runs = new Set<Promise<void>>();
  const stoppers = new Set<(why: string) => void>();
  /** The command itself is running. Its background jobs do not hold up the next win. */
  let busy = false;

  async function run(input: string, onExit: () => void): Promise<void> {
    // Starting a process blocks for some milliseconds, so the relay and the screens go first.
    await nextTurn();
    const child = spawn(program, args, {
      cwd: existsSync(folder) ? folder : undefined,
      env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !SECRETS.test(name))),
      stdio: ['pipe', 'ignore', 'pipe'],
      detached: HAS_GROUPS,
      windowsHide: true,
    });
    const watchdog = startWatchdog(child);
    const closed = new Promise((resolve) => child.once('close', resolve));
    let stderr = '';
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      stderr = (stderr + text).slice(-STDERR_KEPT);
    });
    // Many programs never read it.
    child.stdin?.on('error', () => {}).end(input);

    let exited = false;
    const stop = (why: string): void => {
      if (!stoppers.delete(stop) || !signalGroup(child, 'SIGKILL')) return;
      logFailure(`${exited ? 'left a background job, which ' : ''}was stopped ${why}`);
    };
    stoppers.add(stop);
    const limit = setTimeout(() => stop(`after ${TIME_LIMIT_MS / 1000} s`), TIME_LIMIT_MS);
    try {
      const [status, signal] = await once(child, 'exit');
      exited = true;
      onExit();
      if (status !== 0 && stoppers.has(stop)) {
        await within(STDERR_WAIT_MS, closed);
        const detail = stderr.trim() && `: ${printable(stderr.trim().replace(/\s+/g, ' '))}`;
        logFailure(`failed with ${signal ?? `status ${status}`}${detail}`);
      }
      // Once the group is empty its id is free for another program, and must not be signalled.
      while (HAS_GROUPS && stoppers.has(stop) && signalGroup(child, 0)) await sleep(JOB_POLL_MS);
    } finally {
      clearTimeout(limit);
      stoppers.delete(stop);
      watchdog?.kill('SIGKILL');
      child.stderr?.destroy();
    }
  }

  function stopAll(): void {
    for (const stop of stoppers) stop('because Ninelight is ending');
  }

  const unsubscribe = events.subscribe((event) => {
    if (event.type !== 'solved') return;
    if (busy) return logFailure('is still running, so it was not started for this win');
    busy = true;
    const running = run(`${JSON.stringify(event)}\n`, () => (busy = false))
      .catch((error: unknown) => {
        busy = false;
        logFailure(whyNotStarted(error));
      })
      .finally(() => runs.delete(running));
    runs.add(running);
  });
  // After a signal, the program exits before the grace is over.
  process.on('exit', stopAll);

  return {
    async close() {
      unsubscribe();
      await within(GRACE_MS, Promise.all(runs));
      stopAll();
      await Promise.all(runs);
      process.off('exit', stopAll);
    },
  };
}
