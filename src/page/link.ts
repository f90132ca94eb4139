import type { ClientMessage, ServerMessage } from './protocol.ts';

/** `lost` puts the game away until the next scene. */
export type LinkMessage = ServerMessage | { readonly type: 'lost' };

/** The page's connection to a game, which may run on a server or in the same window. */
export interface PageLink {
  /** Called once, when the page is ready for messages. */
  open(receive: (message: LinkMessage) => void): void;
  /** An input that cannot be delivered at once is dropped, never played late. */
  send(message: ClientMessage): void;
}
