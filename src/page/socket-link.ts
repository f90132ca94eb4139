import { BEAT_MS, SOCKET_PATH, type LinkMessage, type PageLink } from './protocol.ts';

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 2000;
/** A server that lost power does not close the socket, so a long silence counts as a close. */
const SILENCE_MS = BEAT_MS * 3;

/** Keeps connected to the page's server, and reloads the page if the server has another build. */
export function socketLink(build: string): PageLink {
  let socket: WebSocket | undefined;
  let retryMs = FIRST_RETRY_MS;

  function open(receive: (message: LinkMessage) => void): void {
    const url = new URL(`.${SOCKET_PATH}`, location.href.replace('http', 'ws'));
    const own = (socket = new WebSocket(url));
    let silence = setTimeout(reconnect, SILENCE_MS);
    let outdated = false;
    own.onclose = reconnect;
    own.onmessage = ({ data }: MessageEvent<string>) => {
      retryMs = FIRST_RETRY_MS;
      clearTimeout(silence);
      silence = setTimeout(reconnect, SILENCE_MS);
      const message = JSON.parse(data) as LinkMessage;
      if (message.type === 'hello' && message.build !== build) {
        // Until it has reloaded, this copy of the page may not understand the other messages.
        outdated = true;
        location.reload();
      }
      if (!outdated) receive(message);
    };

    function reconnect(): void {
      clearTimeout(silence);
      own.onclose = own.onmessage = null;
      own.close();
      setTimeout(open, retryMs, receive);
      retryMs = Math.min(LONGEST_RETRY_MS, retryMs * 2);
      receive({ type: 'lost' });
    }
  }

  return {
    open,
    send(message) {
      if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    },
  };
}
