// The only part of the board's code that is in the first load.
/// <reference types="w3c-web-serial" />
import type { VNode } from 'preact';
import { modeOf } from '../../arcade/round.ts';
import type { ArcadeState } from '../../arcade/state.ts';
import type { Host } from '../host.ts';
import { PathIcon, useHost, type HostProps } from '../views.tsx';
import type { WebBoardSession } from './session.ts';

const CHIP = 'M7 7h10v10H7zM10 3v4m4-4v4m-4 10v4m4-4v4M3 10h4m-4 4h4m10-4h4m-4 4h4';

async function loadSession(host: Host): Promise<WebBoardSession | undefined> {
  return (await host.load(import('./dialog.tsx')))?.sessionOf(host);
}

/** A board starts the arcade afresh, which would use up the day's one attempt. */
function untilDailyIsLeft(host: Host): Promise<void> {
  const isInView = ({ round }: ArcadeState): boolean =>
    round?.playedBy.kind === 'people' && modeOf(round)?.daily === true;
  return new Promise((resolve) => {
    if (!host.engine || !isInView(host.engine.loop.state)) return resolve();
    const stop = host.onStep((state) => {
      if (isInView(state)) return;
      stop();
      resolve();
    });
  });
}

/**
 * Plays on a port that was granted before, now or once it is plugged in. All the sites of a host
 * share their grants, so a site that has never set up a board leaves the ports alone.
 */
export function connectGranted(host: Host): Promise<void> {
  const serial = navigator.serial as Serial | undefined;
  const connect = async (): Promise<void> => {
    if (!host.store.values.has('board')) return;
    // It rejects in a frame that may not use ports.
    const granted = await serial?.getPorts().catch(() => []);
    const session = granted?.length && (await loadSession(host));
    if (session) await untilDailyIsLeft(host).then(() => session.useGranted());
  };
  serial?.addEventListener('connect', () => void connect());
  return connect();
}

export function BoardButton({ host }: HostProps): VNode {
  useHost(host);
  return (
    <button
      class="round"
      aria-haspopup="dialog"
      aria-label={host.text('web.board')}
      onClick={() => void loadSession(host).then((session) => session?.open())}
    >
      <PathIcon path={CHIP} />
    </button>
  );
}
