// The dialog of settings. It is not in the first load.
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { EFFECT_LEVELS, PALETTE_NAMES } from '../grid/choices.ts';
import type { WebTextId } from './texts.ts';
import { exportJournal, importJournal } from './transfer.ts';
import { Sheet, type HostProps, type SheetProps } from './views.tsx';

export function SettingsSheet({ host, onClose }: SheetProps): VNode {
  return (
    <Sheet host={host} title={host.text('web.settings')} onClose={onClose}>
      <Choice host={host} name="effects" values={EFFECT_LEVELS} />
      <Choice host={host} name="palette" values={PALETTE_NAMES} />
      <Transfer host={host} />
    </Sheet>
  );
}

interface ChoiceProps extends HostProps {
  readonly name: 'effects' | 'palette';
  readonly values: readonly string[];
}

function Choice({ host, name, values }: ChoiceProps): VNode {
  return (
    <fieldset>
      <legend>{host.text(`web.${name}`)}</legend>
      <div class="row">
        {values.map((value) => (
          <label class="action">
            <input
              type="radio"
              name={name}
              checked={host.preferences[name] === value}
              onChange={() => void host.store.set(name, value)}
            />
            {host.text(`web.${name}.${value}` as WebTextId)}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

function Transfer({ host: { store, text } }: HostProps): VNode {
  const [result, setResult] = useState('');
  const chooser = useRef<HTMLInputElement>(null);

  async function read(input: HTMLInputElement): Promise<void> {
    const [file] = input.files ?? [];
    if (file) setResult(text(...(await importJournal(store, file))));
    // So that the same file can be chosen again.
    input.value = '';
  }

  return (
    <div>
      <p>{text(store.problem ? `web.store_${store.problem}` : 'web.kept')}</p>
      <div class="row">
        <button class="action" onClick={() => exportJournal(store)}>
          {text('web.export')}
        </button>
        <button class="action" onClick={() => chooser.current?.click()}>
          {text('web.import')}
        </button>
      </div>
      <input
        type="file"
        hidden
        ref={chooser}
        onChange={(event) => void read(event.currentTarget)}
      />
      <p role="status">{result}</p>
    </div>
  );
}
