import { BEAT_MS, SOCKET_PATH, type ClientMessage, type ServerMessage } from './protocol.ts';

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 2000;
/** A server that lost power closes nothing; it only falls silent. */
const SILENCE_MS = BEAT_MS * 3;
/** The game is told this often, at most, that someone is there who presses nothing. */
const ACTIVITY_MS = 1000;

let socket: WebSocket | undefined;
let sentAt = -Infinity;
export let viewOnly = false;

/** Inputs made while the link is down are dropped, not played late. */
export function send(message: ClientMessage): void {
  if (viewOnly || socket?.readyState !== WebSocket.OPEN) return;
  sentAt = performance.now();
  socket.send(JSON.stringify(message));
}

export function sendActivity(): void {
  if (performance.now() - sentAt > ACTIVITY_MS) send({ type: 'activity' });
}

export function keepConnected(
  receive: (message: ServerMessage) => void,
  lost: () => void,
  retryMs = FIRST_RETRY_MS,
): void {
  const url = new URL(`.${SOCKET_PATH}`, location.href.replace('http', 'ws'));
  const own = (socket = new WebSocket(url));
  let silence = setTimeout(giveUp, SILENCE_MS);
  own.onclose = giveUp;
  own.onmessage = ({ data }: MessageEvent<string>) => {
    retryMs = FIRST_RETRY_MS;
    clearTimeout(silence);
    silence = setTimeout(giveUp, SILENCE_MS);
    const message = JSON.parse(data) as ServerMessage;
    if (message.type === 'hello') viewOnly = message.viewOnly;
    receive(message);
  };

  function giveUp(): void {
    clearTimeout(silence);
    own.onclose = own.onmessage = null;
    own.close();
    setTimeout(keepConnected, retryMs, receive, lost, Math.min(LONGEST_RETRY_MS, retryMs * 2));
    lost();
  }
}
