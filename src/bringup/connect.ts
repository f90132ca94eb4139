import type { Connector, Port } from '../board/port.ts';
import type { Probe } from '../board/probe.ts';
import { halfSpeedFault } from './flash/other-boards.ts';
import type { Guide } from './guide.ts';
import { Workbench } from './workbench.ts';

/** How a host reaches the board for `setup` and `doctor`. */
export interface BoardAccess {
  readonly connector: Connector;
  readonly expectsOurFirmware: boolean;
  /** Closes the port if it fails. */
  openProbe(port: Port): Promise<Probe>;
}

/** If our firmware does not answer, the port is opened once more to look for a slow clock. */
async function connect(access: BoardAccess, port: Port): Promise<Probe> {
  const { connector } = access;
  const probe = await access.openProbe(port).catch(async (error: unknown) => {
    const again = access.expectsOurFirmware && (await connector.open().catch(() => undefined));
    throw (again && (await halfSpeedFault(again).finally(() => again.close()))) || error;
  });
  connector.answered?.(port);
  return probe;
}

/** `port` comes from the connector. Without `waitsForReturn`, an unplug is a failure. */
export async function openWorkbench(
  access: BoardAccess,
  port: Port,
  guide: Guide,
  waitsForReturn = false,
): Promise<Workbench> {
  const reopen = async (): Promise<Probe> => connect(access, await access.connector.open());
  return new Workbench(await connect(access, port), guide, waitsForReturn ? { reopen } : {});
}
