import { html } from 'hono/html';
import { UsageError } from '../common/errors.ts';
import { CELL_NAMES } from '../grid/cell.ts';
import { BUTTONS } from '../grid/input.ts';
import type { Health } from '../venue/health.ts';
import type { SettingsHost, StaffHost } from './host.ts';
import { actions, section, table, type Html, type StaffPage } from './html.ts';
import { TEST_COLOURS, type KeyTest } from './key-test.ts';
import { checkboxes, settingsForm, type Group } from './settings-form.ts';

type Host = SettingsHost & Pick<StaffHost, 'board' | 'health'>;

const KEYS = CELL_NAMES.map((name) => [name, name]);
const DEAD_KEYS: Group = {
  title: 'Dead keys',
  help: 'No deal will need these. A game that cannot do without one is not offered on the board.',
  controls: [checkboxes('board.dead_keys', 'Keys to leave out', KEYS)],
};

function hasBoard({ board }: Host): boolean {
  return board.link.status === 'connected' && !board.simulated;
}

function testControls(host: Host, { progress }: KeyTest): Html {
  if (!progress.running) {
    return hasBoard(host)
      ? html`<p>Lights every key and ticks off each one that you press. Play waits meanwhile.</p>
          ${actions({ white: 'Start the test' })}`
      : html`<p>No board is connected, so there is nothing to test.</p>`;
  }
  const tick = (key: string): Html => html`<b data-key="${key}" hidden>${key} works</b>`;
  const colours = host.board.lighting !== 'lamps';
  return html`<p>All nine should be lit. Press each: it beeps, and its own light goes out.</p>
    <div class="ticks" aria-live="polite">
      ${CELL_NAMES.map((key) => html`<div>${key}${tick(key)}</div>`)} ${BUTTONS.map(tick)}
    </div>
    ${actions({
      white: colours ? 'White' : 'Light them again',
      ...(colours && { red: 'Red', green: 'Green', blue: 'Blue' }),
      stop: 'End the test',
    })}`;
}

function counts({ presses, totalPresses, faults }: Health): Html {
  const faultOf = (name: string): string | undefined =>
    faults.find(({ key }) => key === name)?.kind;
  const buttons = BUTTONS.filter((name) => totalPresses[name] || faultOf(name));
  const rows = [...CELL_NAMES, ...buttons].map((name) => [
    name,
    totalPresses[name],
    presses[name],
    faultOf(name) && html`<span class="trouble">${faultOf(name)}</span>`,
  ]);
  return table(['Key', 'In all', 'Since start', 'Fault'], rows);
}

export function keysPage(host: Host, test: KeyTest): StaffPage {
  const deadKeys = settingsForm(host, () => [DEAD_KEYS]);
  return {
    title: 'Keys',
    show: async (typed) =>
      html`${[
        section('Key and light test', testControls(host, test)),
        await deadKeys.show(typed),
        section('Presses', counts(host.health())),
      ]}`,
    act(form) {
      const action = form.get('action') ?? '';
      const colour = TEST_COLOURS.get(action);
      if (colour) {
        if (!hasBoard(host)) throw new UsageError('No board is connected. Plug it in first.');
        test.start(colour);
        return 'The test ends by itself a minute after the last press.';
      }
      if (action !== 'stop') return deadKeys.act(form);
      test.stop();
      return 'The board is back in play.';
    },
  };
}
