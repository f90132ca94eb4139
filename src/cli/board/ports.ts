import { phrases } from '../../board/phrases.ts';
import { otherBoard } from '../../bringup/flash/other-boards.ts';
import { explainAbsence } from '../../ports/advice.ts';
import { describePort, isBoard, isLikely, type KnownBoard } from '../../ports/port-info.ts';
import { findListed, serialSystem, surveyPorts, type SerialSystem } from '../../ports/system.ts';
import { UsageError } from '../../common/errors.ts';
import { printable, quoted } from '../../common/printable.ts';
import { KnownBoards } from '../../store/known-boards.ts';
import { settingsFor } from '../settings.ts';
import type { CommonOptions } from '../options.ts';
import { print, printJson, warn } from '../output.ts';

interface ListedPort {
  readonly path: string;
  readonly description: string;
  readonly usbId: string | null;
  readonly serialNumber: string | null;
  readonly likely: boolean;
  readonly known: boolean;
}

interface Inventory {
  readonly ports: readonly ListedPort[];
  /** Known boards that are not plugged in, under their last names. */
  readonly absent: readonly Pick<KnownBoard, 'path' | 'description'>[];
}

export async function takeInventory(system: SerialSystem, store: KnownBoards): Promise<Inventory> {
  const boards = store.boards();
  const ports = await surveyPorts(system, boards);
  return {
    ports: ports.map((port) => ({
      path: port.path,
      description: describePort(port),
      usbId: port.usb?.id ?? null,
      serialNumber: port.usb?.serialNumber ?? null,
      likely: isLikely(port.usb),
      known: boards.some((board) => isBoard(port, board)),
    })),
    absent: boards
      .filter((board) => !ports.some((port) => isBoard(port, board)))
      .map(({ path, description }) => ({ path, description })),
  };
}

/** Forgets the board that is on this port now, or else the absent ones that were last on it. */
export async function forgetBoards(
  name: string,
  system: SerialSystem,
  store: KnownBoards,
): Promise<KnownBoard[]> {
  const boards = store.boards();
  const ports = await surveyPorts(system, boards);
  const here = findListed(ports, name, system.host);
  const onPort = boards.filter((board) => here && isBoard(here, board));
  const lastOnPort = boards.filter(
    (board) => board.path === name && !ports.some((port) => isBoard(port, board)),
  );
  const all = name.toLowerCase() === 'all';
  const forgotten = all ? [...boards] : onPort.length > 0 ? onPort : lastOnPort;
  if (forgotten.length === 0 && !all) {
    throw new UsageError(
      `No known board is on ${quoted(name, 200)}. \`ninelight ports\` lists them.`,
    );
  }
  await store.forget(forgotten.map(({ identity }) => identity));
  return forgotten;
}

export function inventoryLines({ ports, absent }: Inventory): string[] {
  const rows = [
    ...ports.map(({ path, known, likely, description, usbId }) => ({
      path,
      mark: known ? 'known board' : likely ? 'likely board' : '',
      description: usbId ? `${description} (USB ${usbId})` : description,
    })),
    ...absent.map((board) => ({ ...board, mark: 'known, away' })),
  ];
  const width = Math.max(...rows.map(({ path }) => path.length));
  return rows.map(({ path, mark, description }) =>
    printable(`${path.padEnd(width)}  ${mark.padEnd(12)}  ${description}`),
  );
}

interface PortsOptions extends CommonOptions {
  readonly forget?: string;
}

export function nextStep({ ports }: Inventory, system: SerialSystem): string | undefined {
  if (ports.some(({ known }) => known)) return undefined;
  const likely = ports.find((port) => port.likely);
  if (likely)
    return `If ${likely.path} is your board, start with \`ninelight flash --port ${likely.path}\`.`;
  for (const { path, usbId } of ports) {
    const board = otherBoard(usbId ?? undefined);
    if (board) return `${path} is ${board}. ${phrases.useFirmata}`;
  }
  return `No likely board is plugged in. ${explainAbsence(system.host)}`;
}

export async function runPorts(options: PortsOptions): Promise<void> {
  const system = serialSystem();
  const { settings } = await settingsFor(options);
  const store = new KnownBoards(settings.dataDir, warn);
  if (options.forget !== undefined) {
    const boards = await forgetBoards(options.forget, system, store);
    const forgotten = boards.map(({ path, description }) => ({ path, description }));
    if (options.json) return printJson({ forgotten });
    for (const { path, description } of forgotten)
      print(printable(`Forgot ${path} (${description}).`));
    if (forgotten.length === 0) print('No board was known.');
    return;
  }
  const inventory = await takeInventory(system, store);
  if (options.json) return printJson(inventory);
  for (const line of inventoryLines(inventory)) print(line);
  const advice = nextStep(inventory, system);
  if (advice) warn(advice);
}
