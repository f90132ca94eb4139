// Carries out the desk's buttons, and tells staff what came of each.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { UsageError } from '../common/errors.ts';
import type { RuntimeEvent } from '../engine/events.ts';
import type { StaffHost } from './host.ts';
import { warning, type Notice } from './html.ts';

export type ActionHost = Pick<
  StaffHost,
  'settings' | 'board' | 'loop' | 'relay' | 'sendLine' | 'subscribe' | 'log'
>;

export function heldRelayText({ board, relay }: Pick<ActionHost, 'board' | 'relay'>): string {
  if (!board.relay) return '';
  if (!relay.isHeld())
    return 'The relay is off: no board had answered. Solve it again once one has.';
  return board.link.status === 'connected'
    ? 'The relay stays on.'
    : 'The relay is off, because the board is not connected. It comes on when the board is back.';
}

/** Sends an input line, and returns the events that it caused. */
async function eventsOf(host: ActionHost, line: string): Promise<RuntimeEvent[]> {
  const events: RuntimeEvent[] = [];
  // Without a clue's words, which may give a code away.
  const logLine = `staff sent ${line.split(' ')[0]}`;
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
    return await finished;
  } finally {
    unsubscribe();
  }
}

function hintNotice(events: readonly RuntimeEvent[]): Notice {
  const hint = events.find((event) => event.type === 'hint');
  return hint
    ? { text: `The hint is ${hint.move}.` }
    : warning(
        'No hint was given: nobody is playing, or the game has none for this moment. You can send a clue.',
      );
}

async function solveNotice(host: ActionHost, events: readonly RuntimeEvent[]): Promise<Notice> {
  const { relay, link } = host.board;
  const isAway = link.status !== 'connected';
  if (!events.some(({ type }) => type === 'solved')) {
    return warning(
      host.loop.state.solved
        ? 'It was solved already.'
        : 'Nothing was solved. The log may say why.',
    );
  }
  if (!relay) {
    return { text: `Solved. ${isAway ? 'No board is connected' : 'No relay is set up here'}.` };
  }
  if (host.settings.prop.pulseMs === 0) {
    return { text: `The game is won. ${heldRelayText(host)}`, isAlert: isAway };
  }
  if (await host.relay.wasPulsed()) return { text: 'Solved. The board switched the relay.' };
  return warning(
    isAway
      ? 'The game is won, but the relay did not switch: the board is not connected. Press Solve again when it is back.'
      : 'The game is won, but the board did not confirm the relay. Check it, and press Solve again.',
  );
}

function inputLineOf({ loop }: ActionHost, form: URLSearchParams): string {
  const action = form.get('action');
  if (action === 'hint' || action === 'reset' || action === 'solve') return action;
  if (action === 'unclue') return 'clue';
  if (action === 'clue') {
    const text = form.get('clue')?.trim();
    if (text) return `clue ${text}`;
    throw new UsageError('Type a clue first.');
  }
  if (action !== 'skip') throw new UsageError('That button is not known. Load the page again.');
  if (form.get('step') === String(loop.state.config.step)) return action;
  throw new UsageError('Nothing was skipped: that step is over already.');
}

export async function deskAction(host: ActionHost, form: URLSearchParams): Promise<Notice> {
  const line = inputLineOf(host, form);
  const events = await eventsOf(host, line);
  if (line === 'hint') return hintNotice(events);
  if (line === 'reset') return { text: 'Reset.' };
  if (line === 'solve' || events.some(({ type }) => type === 'solved'))
    return solveNotice(host, events);
  if (line === 'skip') return { text: 'Skipped.' };
  if (line === 'clue') return { text: 'The clue is taken down.' };
  return host.loop.state.clue
    ? { text: 'The clue was sent.' }
    : warning('No clue was shown: the kiosk is closed.');
}
