import { awaitsNextStep } from '../arcade/chain.ts';
import { isComputersTurn } from '../arcade/round.ts';
import type { ArcadeInput, ArcadeState } from '../arcade/state.ts';
import { printable, quoted } from '../common/printable.ts';
import { within } from '../common/wait.ts';
import { accept, reject, type Parsed } from '../kit/rules.ts';
import { parseCell } from '../grid/cell.ts';
import { ACTIONS } from '../grid/input.ts';
import { DISK_WAIT_MS, type EventStream } from './events.ts';
import type { Loop } from './loop.ts';

const WORDS = [...ACTIONS, 'reset', 'solve', 'skip'] as const;
export const MAX_CLUE_LENGTH = 200;
/** How long `quit` waits for the first round. A board takes up to four seconds to answer. */
const QUIT_TIMEOUT_MS = 5000;
/** A script that runs this far ahead of the journal is slowed down. */
const MAX_QUEUED_EVENTS = 1000;

function parseClue(line: string): Parsed<ArcadeInput> {
  const text = printable(line.trim().split(/\s+/).slice(1).join(' '));
  if (text.length <= MAX_CLUE_LENGTH) return accept({ type: 'clue', text });
  return reject(`A clue has at most ${MAX_CLUE_LENGTH} characters. Shorten it.`);
}

export function parseLine(line: string): Parsed<ArcadeInput | 'quit'> {
  const [word, ...rest] = line.trim().toLowerCase().split(/\s+/);
  if (word === 'clue') return parseClue(line);
  if (word === 'press') {
    const cell = parseCell(rest.join(' '));
    if (cell !== undefined) return accept({ type: 'press', cell });
    return reject(`${quoted(line)} names no cell. Write A1 to C3, or a keypad digit from 1 to 9.`);
  }
  const type = WORDS.find((known) => known === (word === 'color' ? 'colour' : word));
  if (rest.length === 0 && type) return accept({ type: type === 'start' ? 'restart' : type });
  if (rest.length === 0 && word === 'quit') return accept('quit');
  return reject(
    `${quoted(line)} is not an input. Write press A1, ${WORDS.join(', ')}, clue TEXT or quit.`,
  );
}

/** Whether the arcade is about to move by itself, so that a line would come too early. */
function isBusy(state: ArcadeState): boolean {
  const { round, menu } = state;
  if (round?.playedBy.kind !== 'people') return state.waiting;
  if (awaitsNextStep(state, round)) return true;
  return !round.paused && !menu && (!round.begun || isComputersTurn(round));
}

function untilReady(loop: Loop): Promise<void> {
  if (!isBusy(loop.state)) return Promise.resolve();
  return new Promise((resolve) => {
    const unsubscribe = loop.onStep((state) => {
      if (isBusy(state)) return;
      unsubscribe();
      resolve();
    });
  });
}

/** Gives each line to `execute` when the arcade is ready for it. A wrong one is an `error` event. */
export async function playLines(
  lines: AsyncIterable<string> | Iterable<string>,
  loop: Loop,
  events: EventStream,
  execute: (input: ArcadeInput) => Promise<void>,
): Promise<'quit' | 'end'> {
  const deadline = performance.now() + QUIT_TIMEOUT_MS;
  for await (const line of lines) {
    const input = parseLine(line);
    if (!input.ok) {
      events.queue({ type: 'error', error: input.error });
    } else if (input.value === 'quit') {
      const left = Math.max(0, deadline - performance.now());
      await (loop.state.waiting ? within(left, untilReady(loop)) : untilReady(loop));
      return 'quit';
    } else {
      await untilReady(loop);
      await execute(input.value);
    }
    // Screens, timers and signals get their turn between lines.
    await new Promise<void>((resolve) => loop.defer(resolve));
    if (events.waiting > MAX_QUEUED_EVENTS) await within(DISK_WAIT_MS, events.flush());
  }
  await untilReady(loop);
  return 'end';
}
