// The Overview's Hint, Reset and Solve, each of which reports its result.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { html } from 'hono/html';
import { UsageError } from '../common/errors.ts';
import { within } from '../common/wait.ts';
import type { RuntimeEvent } from '../engine/events.ts';
import type { StaffHost } from './host.ts';
import { actions, section, type Html, type Notice } from './html.ts';

export type PuzzleHost = Pick<
  StaffHost,
  'settings' | 'board' | 'staysSolved' | 'secret' | 'sendLine' | 'wasPulsed' | 'subscribe' | 'log'
>;

/** Events are queued while a game is being saved, and a disk can stall. */
const ANSWER_MS = 5000;

const SOLVE = html`<details>
  <summary>Solve it for them</summary>
  <p>This does all that a win does. It opens whatever is wired to the relay.</p>
  ${actions({ solve: 'Solve' })}
</details>`;

export function puzzlePanel(host: PuzzleHost): Html {
  const { staysSolved, secret, board } = host;
  const hint =
    secret === undefined
      ? 'Hint shows the players their next move.'
      : `The position, which players cannot see, is ${secret}.`;
  const text = staysSolved
    ? `It is solved. Until Reset, the keys do nothing. ${board.relay ? heldRelayText(host) : ''}`
    : `${hint} Reset starts afresh for the next players.`;
  const buttons = actions({ hint: !staysSolved && secret === undefined && 'Hint', reset: 'Reset' });
  return section('The game in play', html`<p>${text}</p>`, buttons, !staysSolved && SOLVE);
}

function heldRelayText({ board }: PuzzleHost): string {
  return board.link.status === 'connected'
    ? 'The relay stays on.'
    : 'The relay is off, because the board is not connected. It comes on when the board is back.';
}

/** Sends an input line, and returns the events that it caused, or undefined if they are held up. */
async function eventsOf(host: PuzzleHost, line: string): Promise<RuntimeEvent[] | undefined> {
  const events: RuntimeEvent[] = [];
  const logLine = `staff sent ${line}`;
  let finish: (all: RuntimeEvent[]) => void;
  const finished = new Promise<RuntimeEvent[]>((resolve) => (finish = resolve));
  const unsubscribe = host.subscribe((event) => {
    if (event.type === 'log' && event.text === logLine) finish(events);
    else events.push(event);
  });
  try {
    const problem = host.sendLine(line);
    if (problem !== undefined) throw new UsageError(problem);
    await nextTurn();
    // Events keep their order, so this one comes after all that the line caused.
    host.log(logLine);
    return await within(ANSWER_MS, finished);
  } finally {
    unsubscribe();
  }
}

function warning(text: string): Notice {
  return { text, isAlert: true };
}

function hintNotice(events: readonly RuntimeEvent[]): Notice {
  const hint = events.find((event) => event.type === 'hint');
  return hint
    ? { text: `The hint is ${hint.move}.` }
    : warning('No hint was given: nobody is playing, or the game has none for this moment.');
}

async function solveNotice(host: PuzzleHost, events: readonly RuntimeEvent[]): Promise<Notice> {
  const { relay, link } = host.board;
  const isAway = link.status !== 'connected';
  if (!events.some(({ type }) => type === 'solved')) {
    return warning(
      host.staysSolved ? 'It was solved already.' : 'Nothing was solved. The log may say why.',
    );
  }
  if (!relay) {
    return { text: `Solved. ${isAway ? 'No board is connected' : 'No relay is set up here'}.` };
  }
  if (host.settings.prop.pulseMs === 0) {
    return { text: `The game is won. ${heldRelayText(host)}`, isAlert: isAway };
  }
  if (await host.wasPulsed()) return { text: 'Solved. The board switched the relay.' };
  return warning(
    isAway
      ? 'The game is won, but the relay did not switch: the board is not connected. Press Solve again when it is back.'
      : 'The game is won, but the board did not confirm the relay. Check it, and press Solve again.',
  );
}

export async function puzzleAction(host: PuzzleHost, action: string | null): Promise<Notice> {
  if (action !== 'hint' && action !== 'reset' && action !== 'solve') {
    throw new UsageError('That button is not known. Load the page again.');
  }
  const events = await eventsOf(host, action);
  if (!events) return warning('That was sent, but has had no answer yet. Check the game itself.');
  if (action === 'hint') return hintNotice(events);
  return action === 'solve' ? solveNotice(host, events) : { text: 'Reset.' };
}
