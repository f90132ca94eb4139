// The only part of the board's code that is in the first load.
/// <reference types="w3c-web-serial" />
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { PathIcon, useHost, type HostProps } from '../views.tsx';

const CHIP = 'M7 7h10v10H7zM10 3v4m4-4v4m-4 10v4m4-4v4M3 10h4m-4 4h4m10-4h4m-4 4h4';

/** The masthead's button. It also connects a port that was granted before. */
export function BoardButton({ host }: HostProps): VNode {
  useHost(host);
  const load = async () => (await host.load(import('./dialog.tsx')))?.sessionOf(host);
  useEffect(() => {
    const serial = navigator.serial as Serial | undefined;
    const connect = async (): Promise<void> => {
      // It rejects in a frame that may not use ports.
      const granted = await serial?.getPorts().catch(() => []);
      if (granted?.length) (await load())?.useGranted();
    };
    serial?.addEventListener('connect', () => void connect());
    void connect();
  }, [host]);
  return (
    <button
      class="round"
      aria-haspopup="dialog"
      aria-label={host.text('web.board')}
      onClick={() => void load().then((session) => session?.open())}
    >
      <PathIcon path={CHIP} />
    </button>
  );
}
