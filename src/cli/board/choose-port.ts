import type { Connector, Port } from '../../board/port.ts';
import { explainAbsence, PortBusy } from '../../ports/advice.ts';
import { namedConnector, rememberBoard } from '../../ports/connectors.ts';
import {
  describePort,
  isBoard,
  isLikely,
  type KnownBoard,
  type PortInfo,
} from '../../ports/port-info.ts';
import { portNamed, serialSystem, surveyPorts, type SerialSystem } from '../../ports/system.ts';
import { Failure } from '../../common/errors.ts';
import { printable } from '../../common/printable.ts';
import { sleep } from '../../common/wait.ts';
import { KnownBoards } from '../../store/known-boards.ts';
import type { LoadedSettings } from '../../store/settings/load.ts';
import { atTerminal, warn } from '../output.ts';

interface ChosenPort {
  readonly path: string;
  readonly usb: PortInfo['usb'];
  /** Follows the board if it returns under another name, and remembers it once it answers. */
  readonly connector: Connector;
  /** Lets `play` open this board without asking. Never rejects. */
  remember(): Promise<void>;
}

/** Asks which of these ports is the board; undefined for none. */
type PortPicker = (ports: readonly PortInfo[]) => Promise<PortInfo | undefined>;

interface ChoiceOptions {
  readonly system?: SerialSystem;
  /** Null when there is nobody to ask. */
  readonly pick?: PortPicker | null;
}

function label(port: PortInfo): string {
  return `${printable(port.path)} (${describePort(port)})`;
}

async function pickAtTerminal(ports: readonly PortInfo[]): Promise<PortInfo | undefined> {
  const { select } = await import('@clack/prompts');
  const index = await select({
    message: 'Which is your board? Opening a port resets whatever is on it, a 3D printer too.',
    options: [
      ...ports.map((port, value) => ({ value, label: label(port) })),
      { value: ports.length, label: 'None of these' },
    ],
    output: process.stderr,
  });
  return typeof index === 'number' ? ports[index] : undefined;
}

async function findBoard(
  known: readonly KnownBoard[],
  system: SerialSystem,
  pick: PortPicker | null,
): Promise<PortInfo> {
  const ports = await surveyPorts(system, known);
  const present = ports.filter((port) => known.some((board) => isBoard(port, board)));
  if (present.length === 1 && present[0]) return present[0];
  // Any USB port may be a board with an unusual bridge, and a Pi may have one on its pins.
  const possible = ports.filter((port) => port.usb ?? port.path.endsWith('serial0'));
  const choices = present.length > 0 ? present : possible;
  const noBoard = `No board was found. ${explainAbsence(system.host)}`;
  if (choices.length === 0) throw new Failure(`${noBoard} --port names a port of another kind.`);
  if (!pick) {
    const anyLikely = present.length > 0 || choices.some((port) => isLikely(port.usb));
    const flags = choices.map((port) => `\n  --port ${label(port)}`).join('');
    throw new Failure(
      `${anyLikely ? '' : `${noBoard}\n`}Opening a port resets whatever is on it, so say which one is your board:${flags}`,
    );
  }
  const picked = await pick(choices);
  if (!picked) throw new Failure(`No port was opened. ${explainAbsence(system.host)}`);
  return picked;
}

/** The port for a one-off command: the named one, else the known board, else the user's choice. */
export async function choosePort(
  { settings }: Pick<LoadedSettings, 'settings'>,
  { system = serialSystem(), pick = atTerminal() ? pickAtTerminal : null }: ChoiceOptions = {},
): Promise<ChosenPort> {
  const store = new KnownBoards(settings.dataDir, warn);
  const path = settings.board.port ?? (await findBoard(store.boards(), system, pick)).path;
  const lookUp = async (): Promise<PortInfo | undefined> =>
    portNamed(path, await system.list().catch(() => []), system.host);
  return {
    path,
    usb: (await lookUp())?.usb,
    connector: namedConnector(path, system, store),
    async remember() {
      const info = await lookUp();
      if (info) await rememberBoard(store, info, path);
    },
  };
}

/** A `play` that cannot use its board holds the port for up to 8 s, and then leaves it free for 3. */
const BUSY_WAIT_S = 10;
const BUSY_POLL_MS = 200;

/** Opens a port, after a short wait if another program has it. */
export async function openWhenFree(open: () => Promise<Port>): Promise<Port> {
  for (let waitedMs = 0; ; waitedMs += BUSY_POLL_MS) {
    try {
      return await open();
    } catch (error) {
      if (!(error instanceof PortBusy) || waitedMs >= 1000 * BUSY_WAIT_S) throw error;
      if (waitedMs === 0) warn(`The port is busy. Waiting up to ${BUSY_WAIT_S} seconds for it.`);
      await sleep(BUSY_POLL_MS);
    }
  }
}
