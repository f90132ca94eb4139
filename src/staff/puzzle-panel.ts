// The Overview's Hint, Reset and Solve, each of which says what came of it.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { UsageError } from '../common/errors.ts';
import { within } from '../common/wait.ts';
import type { RuntimeEvent } from '../engine/events.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { wasPulsed } from '../venue/props/relay.ts';
import { actions, html, section, type Html, type Notice } from './html.ts';

/** Events wait in line behind a game that is being written, and a disk can stall. */
const ANSWER_MS = 5000;

const SOLVE = html`<details>
  <summary>Solve it for them</summary>
  <p>This does all that a win does. It opens whatever the relay works.</p>
  ${actions({ solve: 'Solve' })}
</details>`;

export function puzzlePanel(runtime: Runtime): Html {
  const { staysSolved, board } = runtime;
  const text = staysSolved
    ? `It is solved. Until Reset, the keys do nothing. ${board.relay ? heldRelayText(runtime) : ''}`
    : 'Hint shows the players their next move. Reset starts afresh for the next players.';
  const buttons = actions({ hint: !staysSolved && 'Hint', reset: 'Reset' });
  return section('The game in play', html`<p>${text}</p>`, buttons, !staysSolved && SOLVE);
}

function heldRelayText({ board }: Runtime): string {
  return board.link.status === 'connected'
    ? 'The relay stays on.'
    : 'The relay is off, because the board is not connected. It comes on when the board is back.';
}

/** Sends an input line, and gives the events that came of it, or undefined if they are held up. */
async function eventsOf(runtime: Runtime, line: string): Promise<RuntimeEvent[] | undefined> {
  const events: RuntimeEvent[] = [];
  const logLine = `staff sent ${line}`;
  let finish: (all: RuntimeEvent[]) => void;
  const finished = new Promise<RuntimeEvent[]>((resolve) => (finish = resolve));
  const unsubscribe = runtime.subscribe((event) => {
    if (event.type === 'log' && event.text === logLine) finish(events);
    else events.push(event);
  });
  try {
    const problem = runtime.sendLine(line);
    if (problem !== undefined) throw new UsageError(problem);
    await nextTurn();
    // Events keep their order, so this one comes after all that the line caused.
    runtime.log(logLine);
    return await within(ANSWER_MS, finished);
  } finally {
    unsubscribe();
  }
}

function warning(text: string): Notice {
  return { text, refused: true };
}

function hintNotice(events: readonly RuntimeEvent[]): Notice {
  const hint = events.find((event) => event.type === 'hint');
  return hint
    ? { text: `The hint is ${hint.move}.` }
    : warning('No hint was given: nobody is playing, or the game has none for this moment.');
}

async function solveNotice(runtime: Runtime, events: readonly RuntimeEvent[]): Promise<Notice> {
  const { relay, link } = runtime.board;
  const isAway = link.status !== 'connected';
  if (!events.some(({ type }) => type === 'solved')) {
    return warning(
      runtime.staysSolved ? 'It was solved already.' : 'Nothing was solved. The log may say why.',
    );
  }
  if (!relay) {
    return { text: `Solved. ${isAway ? 'No board is connected' : 'No relay is set up here'}.` };
  }
  if (runtime.settings.prop.pulseMs === 0) {
    return { text: `The game is won. ${heldRelayText(runtime)}`, refused: isAway };
  }
  if (await wasPulsed(relay)) return { text: 'Solved. The board switched the relay.' };
  return warning(
    isAway
      ? 'The game is won, but the relay did not switch: the board is not connected. Press Solve again when it is back.'
      : 'The game is won, but the board did not confirm the relay. Check it, and press Solve again.',
  );
}

export async function puzzleAction(runtime: Runtime, action: string | null): Promise<Notice> {
  if (action !== 'hint' && action !== 'reset' && action !== 'solve') {
    throw new UsageError('That button is not known. Load the page again.');
  }
  const events = await eventsOf(runtime, action);
  if (!events) return warning('That was sent, but has had no answer yet. Check the game itself.');
  if (action === 'hint') return hintNotice(events);
  return action === 'solve' ? solveNotice(runtime, events) : { text: 'Reset.' };
}
