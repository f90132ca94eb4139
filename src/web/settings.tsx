import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { PathIcon, useHost, type HostProps } from './views.tsx';

const SLIDERS = 'M4 7h9m4 0h3M4 17h3m4 0h9M15 4.5v5M9 14.5v5';

type Loaded = typeof import('./settings-sheet.tsx');

export const loadSettingsSheet = (): Promise<Loaded> => import('./settings-sheet.tsx');

/** The masthead's button and its dialog. */
export function Settings({ host }: HostProps): VNode {
  useHost(host);
  const [open, setOpen] = useState<Loaded>();
  return (
    <>
      <button
        class="round"
        aria-haspopup="dialog"
        aria-label={host.text('web.settings')}
        onClick={() => void host.load(loadSettingsSheet()).then(setOpen)}
      >
        <PathIcon path={SLIDERS} />
      </button>
      {open && <open.SettingsSheet host={host} onClose={() => setOpen(undefined)} />}
    </>
  );
}
