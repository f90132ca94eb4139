// Runs the code of game files, so that its mistakes are stopped and traced to the file.
import { AsyncLocalStorage } from 'node:async_hooks';
import { closeSync, writeSync } from 'node:fs';
import { createContext, Script } from 'node:vm';
import { Worker } from 'node:worker_threads';
import { messageOf } from '../common/errors.ts';
import { printable } from '../common/printable.ts';
import type { Runner } from '../kit/guard.ts';
import { formatFinding } from '../kit/findings.ts';
import type { HungGames } from './hung-games.ts';
import { placeInStack } from './source-places.ts';

const LONGEST_CALL_S = 5;
const LONGEST_STALL_S = 6;
/** With this much of stderr unread, what a game prints is dropped rather than fill the memory. */
const MAX_UNREAD_BYTES = 2 ** 20;
const ON_STALL = 'ninelight.onStall';

/**
 * A thread that pings the main one. Only the inspector can run code there in the middle of a loop;
 * it opens no port. Pings are counted, not timed, so that a suspended process is not a stalled one.
 */
const WATCHDOG = `
  const { parentPort } = require('node:worker_threads');
  let unanswered = 0;
  parentPort.on('message', () => (unanswered = 0));
  setInterval(() => {
    if (unanswered === 0) parentPort.postMessage(null);
    if (unanswered++ < ${LONGEST_STALL_S}) return;
    const session = new (require('node:inspector').Session)();
    session.connectToMainThread();
    session.post('Runtime.evaluate', { expression: 'globalThis[Symbol.for("${ON_STALL}")]()' });
    session.disconnect();
  }, 1000);`;

/** The file whose code is running. It follows that code into its timers and promises. */
const running = new AsyncLocalStorage<string | undefined>();
/** The modules of each game's file, once it has loaded. */
export const modulesOf = new Map<string, readonly string[]>();
let inCall = false;
let watching = false;

/** Where a game's faults are reported and remembered. The command sets both. */
export const supervisor: {
  report: (file: string, text: string) => void;
  hung?: HungGames;
} = { report: (_file, text) => console.error(printable(text)) };

/** A loop in a timer or at loading has no caller to return to, so the process must end. */
function onStall(): void {
  const file = running.getStore();
  if (file === undefined || inCall) return;
  process.once('exit', () => {
    const text = `ninelight: The game ${file} ran for ${LONGEST_STALL_S} s without a break, as it loaded or in a timer or promise. Look for an endless loop.`;
    writeSync(2, `${printable(text)}\n`);
    // Otherwise Node adds that it is waiting for a debugger.
    closeSync(2);
  });
  supervisor.hung?.add(file);
  running.run(undefined, () => process.exit(1));
}

function watch(): void {
  const { stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  stdout.write = (...args: unknown[]): boolean => {
    if (running.getStore() === undefined) return Reflect.apply(write, stdout, args);
    if (stderr.writableLength < MAX_UNREAD_BYTES)
      Reflect.apply(stderr.write.bind(stderr), stderr, args);
    return true;
  };
  // Node has left a microtask's context by the time that it reports the microtask's error.
  const enqueue = queueMicrotask;
  globalThis.queueMicrotask = (task): void => {
    if (running.getStore() === undefined) return enqueue(task);
    enqueue(() => {
      try {
        task();
      } catch (error) {
        blameGame(error);
      }
    });
  };
  Reflect.set(globalThis, Symbol.for(ON_STALL), onStall);
  const watchdog = new Worker(WATCHDOG, { eval: true, execArgv: [], env: {} });
  watchdog.on('message', () => watchdog.postMessage(null)).unref();
  watching = true;
}

/** Runs `load` as the file's own code. */
export function loadingAs<T>(file: string, load: () => T): T {
  if (!watching) watch();
  return running.run(file, load);
}

/** Calls a file's members under a time limit. A game that has overrun it is not called again. */
export function runnerFor(file: string): Runner {
  const [context, script] = [createContext(), new Script('call()')];
  let overrun: Error | undefined;
  return (call) => {
    if (overrun) throw overrun;
    context['call'] = call;
    inCall = true;
    try {
      const limit = { timeout: LONGEST_CALL_S * 1000, displayErrors: false };
      return running.run(file, () => script.runInContext(context, limit));
    } catch (error) {
      // Node makes this error in the script's context, so it is no instance of our `Error`.
      if (Object(error).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      overrun = new Error(`a call gave no answer in ${LONGEST_CALL_S} s`);
      const text = `The game ${file} is off until Ninelight restarts: ${overrun.message}. Look for an endless loop.`;
      queueMicrotask(() => supervisor.report(file, text));
      throw overrun;
    } finally {
      inCall = false;
    }
  };
}

/** For an `uncaughtException` listener. Reports the error if it is a game's, and says whether it was. */
export function blameGame(error: unknown): boolean {
  const file = running.getStore();
  if (file === undefined) return false;
  const finding = {
    message: messageOf(error),
    place: placeInStack(error, modulesOf.get(file) ?? [file]),
  };
  const text = `The game ${file} failed in a timer or promise: ${formatFinding(finding)}`;
  running.run(undefined, () => supervisor.report(file, text));
  return true;
}
