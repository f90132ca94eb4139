import type { Connector } from '../board/port.ts';
import type { PortOffer } from '../engine/events.ts';
import { knownBoardConnector, namedConnector } from '../ports/connectors.ts';
import { serialSystem, type SerialSystem } from '../ports/system.ts';
import { KnownBoards } from '../store/known-boards.ts';

interface ConnectorOptions {
  /** Called once for each likely new board, each time that it is plugged in. */
  readonly onOffer: (offer: PortOffer) => void;
  /** Called for trouble with the file of known boards, and once whenever the known board is absent. */
  readonly onWarning?: (message: string) => void;
  /** Do not warn of an absent board, as someone who plays on a laptop expects none. */
  readonly quietAbsence?: boolean;
  readonly system?: SerialSystem;
}

interface PortSettings {
  readonly dataDir: string;
  readonly board: { readonly port: string | null };
}

/** How the board is found: at the named port, or else only among the known boards. */
export function createConnector(
  settings: PortSettings,
  { onOffer, onWarning = () => {}, quietAbsence, system = serialSystem() }: ConnectorOptions,
): Connector {
  const memory = new KnownBoards(settings.dataDir, onWarning);
  return settings.board.port === null
    ? knownBoardConnector(system, memory, onOffer, quietAbsence ? undefined : onWarning)
    : namedConnector(settings.board.port, system, memory);
}
