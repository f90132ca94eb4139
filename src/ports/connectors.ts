// The two ways to find the board each time that the link needs it: as a known board, or by port name.
import { existsSync } from 'node:fs';
import { Failure } from '../common/errors.ts';
import { printable } from '../common/printable.ts';
import { NoBoard, type Connector, type Port } from '../board/port.ts';
import type { PortOffer } from '../engine/events.ts';
import { explainAbsence, explainPortless } from './advice.ts';
import {
  describePort,
  formerIdentityOf,
  hasOwnSerialNumber,
  identityOf,
  isBoard,
  isLikely,
  type KnownBoard,
  type PortInfo,
} from './port-info.ts';
import { portNamed, surveyPorts, type SerialSystem } from './system.ts';

/** Where known boards are kept, oldest first. Neither member throws or rejects. */
interface BoardStore {
  boards(): readonly KnownBoard[];
  remember(board: KnownBoard, formerIdentity?: string): Promise<void>;
}

/** Never remembered: the system reuses these numbers for terminal windows. */
const PSEUDO_TERMINAL = /^\/dev\/(pts\/|ttys)\d+$/;

export async function rememberBoard(
  store: BoardStore,
  info: PortInfo,
  path = info.path,
): Promise<void> {
  if (PSEUDO_TERMINAL.test(info.path)) return;
  const board = { identity: identityOf(info), path, description: describePort(info) };
  await store.remember(board, formerIdentityOf(info));
}

/**
 * A board with no serial number is known only by its kind and socket, and a printer may have taken
 * its place. After this many silent attempts it is offered like a new one.
 */
const MAX_SILENT_ATTEMPTS = 3;

/** What has been tried at a port since it was plugged in. */
interface Attempts {
  offered: boolean;
  trusted: boolean;
  silent: number;
}

function describeAbsence({ path, description }: KnownBoard): string {
  return printable(
    `The board that was on ${path} (${description}) is not plugged in. It will be used when it ` +
      `returns. If it has gone for good, run \`ninelight ports --forget ${path}\`.`,
  );
}

function whyNoKnownBoard([first]: readonly PortInfo[], { host }: SerialSystem): Failure {
  if (!first) {
    const portless = explainPortless(host);
    if (portless) return new Failure(portless);
    return new NoBoard(`No board is plugged in. ${explainAbsence(host)}`);
  }
  const name = printable(first.path);
  return new NoBoard(
    `${name} (${describePort(first)}) may be a board, but opening it would reset it. ` +
      `If it is yours, name it once with --port ${name}.`,
  );
}

/** Opens known and accepted boards, and only offers the rest. Each absence is reported once. */
export function knownBoardConnector(
  system: SerialSystem,
  store: BoardStore,
  onOffer: (offer: PortOffer) => void,
  onAbsent: (message: string) => void = () => {},
): Connector {
  const opened = new WeakMap<Port, { info: PortInfo; attempts: Attempts }>();
  const accepted = new Set<string>();
  const plugged = new Map<string, Attempts>();
  let absenceReported = false;

  function attemptsAt(info: PortInfo): Attempts {
    const identity = identityOf(info);
    const attempts = plugged.get(identity) ?? { offered: false, trusted: false, silent: 0 };
    plugged.set(identity, attempts);
    return attempts;
  }

  function mayOpen(info: PortInfo, known: readonly KnownBoard[]): boolean {
    const isKnown = known.some((board) => isBoard(info, board));
    if (!isKnown && !accepted.has(identityOf(info))) return false;
    const { trusted, silent } = attemptsAt(info);
    return trusted || !info.usb || hasOwnSerialNumber(info.usb) || silent < MAX_SILENT_ATTEMPTS;
  }

  function offerOnce(info: PortInfo): void {
    const attempts = attemptsAt(info);
    if (attempts.offered) return;
    attempts.offered = true;
    const accept = (): void => {
      accepted.add(identityOf(info));
      attempts.trusted = true;
    };
    onOffer({ name: info.path, description: describePort(info), accept });
  }

  /** The least tried goes first, so that a silent or busy board cannot hide one that works. */
  async function openAny(candidates: readonly PortInfo[]): Promise<Port | undefined> {
    const failures: unknown[] = [];
    const byAttempts = (a: PortInfo, b: PortInfo): number =>
      attemptsAt(a).silent - attemptsAt(b).silent;
    for (const info of candidates.toSorted(byAttempts)) {
      const port = await system
        .open(info.path)
        .catch((error: unknown) => void failures.push(error));
      if (!port) continue;
      attemptsAt(info).silent++;
      opened.set(port, { info, attempts: attemptsAt(info) });
      return port;
    }
    if (failures.length > 0) throw failures[0];
    return undefined;
  }

  return {
    async open() {
      const known = store.boards();
      const ports = await surveyPorts(system, known, { usbOnly: true });
      for (const identity of plugged.keys()) {
        if (!ports.some((info) => identityOf(info) === identity)) plugged.delete(identity);
      }
      const unknown = ports.filter((info) => isLikely(info.usb) && !mayOpen(info, known));
      unknown.forEach(offerOnce);
      const port = await openAny(ports.filter((info) => mayOpen(info, known)));
      const absent = ports.some((info) => known.some((board) => isBoard(info, board)))
        ? undefined
        : known.at(-1);
      if (absent && !port && !absenceReported) onAbsent(describeAbsence(absent));
      absenceReported = absent !== undefined;
      if (!port) throw whyNoKnownBoard(unknown, system);
      return port;
    },
    answered(port) {
      const entry = opened.get(port);
      if (!entry) return;
      Object.assign(entry.attempts, { trusted: true, silent: 0 });
      void rememberBoard(store, entry.info);
    },
  };
}

/** Opens the port of this name, or the board that answered there under its new name. */
export function namedConnector(path: string, system: SerialSystem, store: BoardStore): Connector {
  const opened = new WeakMap<Port, PortInfo>();
  let answered: { identity: string } | undefined;

  async function locate(): Promise<{ name: string; info: PortInfo | undefined }> {
    // While the port is away this is polled, and only a USB device can return under another name.
    const usbOnly = !existsSync(path);
    // A named port must open even where ports cannot be listed.
    const listed = await system.list({ usbOnly }).catch(() => []);
    const named = portNamed(path, listed, system.host);
    const wanted =
      answered ?? (named ? undefined : store.boards().findLast((board) => board.path === path));
    const moved = wanted && listed.find((port) => port !== named && isBoard(port, wanted));
    return moved ? { name: moved.path, info: moved } : { name: path, info: named };
  }

  return {
    async open() {
      const { name, info } = await locate();
      const port = await system.open(name);
      if (info) opened.set(port, info);
      return port;
    },
    answered(port) {
      const info = opened.get(port);
      if (!info) return;
      answered = { identity: identityOf(info) };
      void rememberBoard(store, info, path);
    },
  };
}
