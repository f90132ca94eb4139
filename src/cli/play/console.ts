import type { Display } from '../../scene/scene.ts';
import { logLine, type RuntimeEvent } from '../../engine/events.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import type { Screen } from '../../terminal/screen.ts';
import type { Lifetime } from '../lifetime.ts';
import { ignoreStalledReaders, print, printJson, warn, write } from '../output.ts';
import { avoidBeingStopped, inBackground, onSuspend } from './job-control.ts';

interface ConsoleOptions {
  readonly json: boolean;
  /** With no terminal to draw on, keep a log instead of printing each position. */
  readonly logs: boolean;
  readonly readOnly: boolean;
}

/** While the game is drawn, only problems and the kiosk's address are worth a notice. */
function noticeFor(event: RuntimeEvent): string | undefined {
  if (event.type === 'board') return event.status === 'connected' ? undefined : event.reason;
  return event.type === 'state' ? undefined : logLine(event);
}

/** With --json. Events that are not part of the JSON output, and errors, are logged to stderr. */
function printEvent(event: RuntimeEvent, isJsonEvent: boolean): void {
  if (isJsonEvent) printJson(event);
  const line = isJsonEvent && event.type !== 'error' ? undefined : logLine(event);
  if (line !== undefined) warn(line);
}

function logEvent(event: RuntimeEvent): void {
  const line = logLine(event);
  if (line !== undefined) (event.type === 'kiosk' ? print : warn)(line);
}

function showEvent(screen: Screen, event: RuntimeEvent): void {
  if (event.type === 'offer') {
    const { offer } = event;
    screen.ask(`Is ${offer.name} (${offer.description}) your board?`, () => offer.accept());
  } else {
    const notice = noticeFor(event);
    if (notice !== undefined) screen.showNotice(notice);
  }
}

/** Shows the game on the whole terminal. If an unattended program loses it, it logs instead. */
function takeTerminal(
  openScreen: typeof import('../../terminal/screen.ts').openScreen,
  runtime: Runtime,
  lifetime: Lifetime,
  readOnly: boolean,
): Display {
  let resume: (() => void) | undefined;
  const leave = (): void => {
    unsubscribe();
    void screen.close().then(ignoreStalledReaders);
    runtime.subscribe(logEvent);
  };
  const screen = openScreen({
    readOnly,
    letterKeys: runtime.settings.play.letterKeys,
    send: (input) => runtime.send(input),
    bestScores: () => runtime.journal.bestScores(),
    quit: (why) => (why === 'lost' && lifetime.unattended ? leave() : lifetime.end()),
    onSuspend: () => (resume = runtime.engine.loop.suspend()),
    onResume() {
      resume?.();
      if (lifetime.unattended && inBackground()) leave();
    },
  });
  if (!readOnly) runtime.engine.loop.send({ type: 'configure', changes: { showsScores: true } });
  const unsubscribe = runtime.subscribe((event) => showEvent(screen, event));
  lifetime.onEnd(() => screen.close());
  return screen;
}

/**
 * Starts the runtime, and shows it to whoever ran the command: as JSON, on the whole terminal, as a
 * log or as plain text. `onScreen` is true when stdin carries key presses instead of input lines.
 */
export async function openConsole(
  start: () => Promise<Runtime>,
  lifetime: Lifetime,
  { json, logs, readOnly }: ConsoleOptions,
): Promise<{ runtime: Runtime; onScreen: boolean }> {
  const detached = lifetime.unattended && inBackground();
  const onScreen = !json && !detached && process.stdout.isTTY && process.stdin.isTTY;
  if (lifetime.unattended) {
    ignoreStalledReaders();
    if (detached) avoidBeingStopped();
    process.on('SIGCONT', () => inBackground() && avoidBeingStopped());
  } else {
    process.stdout.on('error', lifetime.end);
  }
  // Loaded first: events begin in the turn after the start, and none may be missed.
  const terminal = onScreen ? await import('../../terminal/screen.ts') : undefined;
  const plain = onScreen || json || logs ? undefined : await import('../../terminal/plain.ts');

  const runtime = await start();
  lifetime.onEnd(() => runtime.close());
  if (terminal) {
    runtime.addDisplay(takeTerminal(terminal.openScreen, runtime, lifetime, readOnly));
    return { runtime, onScreen: true };
  }
  onSuspend(() => runtime.engine.loop.suspend());
  if (plain) {
    runtime.addDisplay(plain.openPlainText(write));
    runtime.subscribe((event) => {
      const notice = noticeFor(event);
      if (notice !== undefined) warn(notice);
    });
  } else {
    runtime.subscribe(json ? printEvent : logEvent);
  }
  return { runtime, onScreen: false };
}
