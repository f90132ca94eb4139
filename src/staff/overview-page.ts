import { VERSION } from '../common/version.ts';
import { keyName } from '../grid/input.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { closedNow, openedNow, openingAt } from '../venue/hours.ts';
import { saveChanges } from '../venue/staff-changes.ts';
import type { Health } from '../venue/venue.ts';
import { actions, dayAndTime, facts, html, section, type Html, type Page } from './html.ts';
import { puzzleAction, puzzlePanel } from './puzzle-panel.ts';
import { visitFacts } from './visits-page.ts';

const FAULTS = {
  stuck: 'is stuck down. Free it, and this clears by itself.',
  dead: 'seems dead: the keys around it are pressed, and it never is. Press it to find out.',
};

function troubles({ ok, board, faults, problems }: Health): readonly string[] {
  return [
    ...(ok ? [] : [`The board is not connected. ${board.reason ?? ''}`]),
    ...faults.map(({ kind, key }) => `Key ${key} ${FAULTS[kind]}`),
    ...problems,
  ];
}

function boardStatus({ board }: Runtime, { board: { name, reconnects } }: Health): string {
  if (board.link.status !== 'connected') return 'Not connected';
  if (board.simulated) return 'None: the screen alone';
  return `Connected (${name})${reconnects > 0 ? `, reconnects: ${reconnects}` : ''}`;
}

function condition(runtime: Runtime, health: Health): Html {
  const lines = troubles(health).map((text) => html`<p class="trouble">${text}</p>`);
  const { deadKeys } = runtime.settings.board;
  return section(
    'At a glance',
    lines.length > 0 ? lines : html`<p class="well">No faults.</p>`,
    facts({
      Board: boardStatus(runtime, health),
      ...(deadKeys.length > 0 && { 'Keys left out': deadKeys.map(keyName).join(', ') }),
      Station: health.station,
      Version: VERSION,
      "The kiosk's clock": dayAndTime(new Date()),
    }),
  );
}

function openingText({ settings }: Runtime): string {
  const { open, until } = openingAt(settings.hours, new Date());
  return `${open ? 'Open' : 'Closed'}${until ? ` until ${dayAndTime(until)}` : ''}.`;
}

function opening(runtime: Runtime): Html {
  const { open } = openingAt(runtime.settings.hours, new Date());
  return section(
    'Opening',
    html`<p>${openingText(runtime)}</p>`,
    actions(open ? { close: 'Close now' } : { open: 'Open now' }),
  );
}

const BACKUP = section(
  'Backup',
  html`<p>Scores, visits, settings and wiring, without the PIN or the MQTT password.</p>
    <div class="row"><a href="/staff/backup.zip" download>Download a backup</a></div>`,
);

async function setOpen(runtime: Runtime, open: boolean): Promise<string> {
  const byHand = (open ? openedNow : closedNow)(runtime.settings.hours, new Date());
  await saveChanges(runtime, {
    'hours.open_until': byHand.openUntil ?? 'none',
    'hours.closed_until': byHand.closedUntil ?? 'none',
  });
  return `${openingText(runtime)}${open ? '' : ' A round in play may end first.'}`;
}

export function overviewPage(runtime: Runtime, health: () => Health): Page {
  return {
    title: 'Overview',
    show: () =>
      html`${[
        condition(runtime, health()),
        section('Today', visitFacts(runtime.journal.visitsToday())),
        opening(runtime),
        puzzlePanel(runtime),
        BACKUP,
      ]}`,
    act(form) {
      const action = form.get('action');
      if (action === 'open' || action === 'close') return setOpen(runtime, action === 'open');
      return puzzleAction(runtime, action);
    },
  };
}
