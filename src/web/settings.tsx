import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { EFFECT_LEVELS, PALETTE_NAMES } from '../grid/choices.ts';
import type { WebTextId } from './texts.ts';
import { exportJournal, importJournal } from './transfer.ts';
import { PathIcon, Sheet, useHost, type HostProps } from './views.tsx';

const SLIDERS = 'M4 7h9m4 0h3M4 17h3m4 0h9M15 4.5v5M9 14.5v5';

/** The masthead's button and its dialog. */
export function Settings({ host }: HostProps): VNode {
  useHost(host);
  const [isOpen, setOpen] = useState(false);
  const title = host.text('web.settings');
  return (
    <>
      <button class="round" aria-haspopup="dialog" aria-label={title} onClick={() => setOpen(true)}>
        <PathIcon path={SLIDERS} />
      </button>
      {isOpen && (
        <Sheet host={host} title={title} onClose={() => setOpen(false)}>
          <Choice host={host} name="effects" values={EFFECT_LEVELS} />
          <Choice host={host} name="palette" values={PALETTE_NAMES} />
          <Transfer host={host} />
        </Sheet>
      )}
    </>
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
