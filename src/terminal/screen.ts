import type { PlayerInput } from '../grid/input.ts';
import type { BestScores } from '../grid/record.ts';
import { printableLines } from '../common/printable.ts';
import type { Display } from '../scene/scene.ts';
import { Controls } from './input/controls.ts';
import { eventOf } from './input/events.ts';
import { createSplitter } from './input/splitter.ts';
import { depthOf } from './output/colours.ts';
import { RawTty, type Streams } from './output/tty.ts';
import { initialState } from './state.ts';
import { dumbRenderer, fullRenderer } from './renderers.ts';
import { tableLines } from './scores.ts';
import { sayIn } from './texts.ts';

const NOTICE_MS = 12_000;
const NOTICES_KEPT = 5;

export interface ScreenOptions {
  send(input: PlayerInput): void;
  /** `asked` by Ctrl-C, Ctrl-D or SIGQUIT, or the terminal is `lost`. The caller then closes the screen. */
  quit(why: 'asked' | 'lost'): void;
  /** Called just before Ctrl-Z stops the process, and when it goes on. */
  onSuspend?(): void;
  onResume?(): void;
  /** The tables for the menu's Best scores. */
  bestScores?(): BestScores | undefined;
  /** Only quitting works. */
  readonly readOnly?: boolean;
  /** The keyboard's keys for A1 to C3, in place of Q W E, A S D, Z X C. */
  readonly letterKeys?: string;
}

export interface Screen extends Required<Omit<Display, 'playTune'>> {
  /** Offers something while play goes on. Y accepts, Esc declines, a newer offer replaces it. */
  ask(question: string, onYes: () => void): void;
}

export interface Terminal extends Streams {
  readonly errors: { readonly isTTY?: boolean; write(text: string): unknown };
  readonly env: NodeJS.ProcessEnv;
}

function ownTerminal(): Terminal {
  return { input: process.stdin, output: process.stdout, errors: process.stderr, env: process.env };
}

/** The terminal simulator. It holds the terminal until it is closed or the process ends. */
export function openScreen(options: ScreenOptions, terminal = ownTerminal()): Screen {
  const state = initialState(options.readOnly, options.letterKeys);
  const isDumb = terminal.env['TERM'] === 'dumb';
  let notices: readonly string[] = [];
  let noticeTimer: NodeJS.Timeout | undefined;
  let language = 'en';
  let closing: Promise<void> | undefined;

  const write = (text: string, done?: () => void): void => tty.write(text, done);
  const renderer = isDumb
    ? dumbRenderer(state, write)
    : fullRenderer(state, terminal.output, depthOf(terminal.output, terminal.env), write);
  const controls = new Controls(state, {
    send: (input) => options.send(input),
    quit: () => options.quit('asked'),
    suspend: () => void tty.suspend(),
    redraw: () => renderer.requestAll(),
    targetAt: (x, y) => renderer.targetAt(x, y),
  });
  const splitter = createSplitter((sequence) => {
    const event = eventOf(sequence);
    if (event === undefined) return;
    controls.handle(event);
    renderer.request();
  });
  const tty = new RawTty(terminal, !isDumb, {
    onBytes: (bytes) => splitter.feed(bytes),
    onStale: () => renderer.requestAll(),
    onEnd: (why) => options.quit(why),
    onSuspend: () => options.onSuspend?.(),
    onResume: () => options.onResume?.(),
  });

  function update(change: Partial<typeof state>): void {
    Object.assign(state, change);
    renderer.request();
  }

  async function close(): Promise<void> {
    clearTimeout(noticeTimer);
    splitter.close();
    renderer.close();
    const isRestored = await tty.release();
    // A dumb terminal has shown them already, and a write to a stalled one would never return.
    if (isDumb || (!isRestored && terminal.errors.isTTY)) return;
    const text = notices.map((notice) => `${printableLines(notice)}\n`).join('');
    if (text) terminal.errors.write(text);
  }

  function showNotice(notice: string): void {
    notices = [...notices.filter((older) => older !== notice), notice].slice(-NOTICES_KEPT);
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(() => update({ notice: null }), NOTICE_MS).unref();
    update({ notice });
  }

  return {
    showScene(scene) {
      if (scene.screen !== 'initials') state.typedInitials = '';
      const scores = scene.showsScores ? options.bestScores?.() : undefined;
      update({ scene, table: scores ? tableLines(scene, scores, state.say, language) : [] });
    },
    showFrame: (frame) => update({ frame }),
    showNotice,
    showTexts(chosen, texts) {
      language = chosen;
      update({ say: sayIn(language, texts) });
    },
    ask: (question, onYes) => update({ offer: state.readOnly ? null : { question, onYes } }),
    close: () => (closing ??= close()),
  };
}
