import { html } from 'hono/html';
import { isFixed } from '../arcade/config.ts';
import { VERSION } from '../common/version.ts';
import { keyName } from '../grid/input.ts';
import { closedNow, openedNow, openingAt } from '../venue/hours.ts';
import type { Health } from '../venue/health.ts';
import type { SettingsHost, StaffHost } from './host.ts';
import {
  actions,
  dayAndTime,
  facts,
  NO_DOWNLOADS,
  section,
  type Html,
  type StaffPage,
} from './html.ts';
import { deskAction, type ActionHost } from './desk-actions.ts';
import { desk, silentKeyTexts, type DeskHost } from './desk.ts';
import { visitFacts } from './visits-page.ts';

type Host = SettingsHost & ActionHost & DeskHost & Pick<StaffHost, 'journal' | 'health'>;

const FAULTS = {
  stuck: 'is stuck down. Free it, and this clears by itself.',
  dead: 'seems dead: the keys around it are pressed, and it never is. Press it to find out.',
};

function faultTexts({ ok, board, faults, problems }: Health): readonly string[] {
  return [
    ...(ok ? [] : [`The board is not connected. ${board.reason ?? ''}`]),
    ...faults.map(({ kind, key }) => `Key ${key} ${FAULTS[kind]}`),
    ...problems,
  ];
}

function boardStatus({ board }: Host, { board: { name, reconnects } }: Health): string {
  if (board.link.status !== 'connected') return 'Not connected';
  if (board.simulated) return 'None: the screen alone';
  return `Connected (${name})${reconnects > 0 ? `, reconnects: ${reconnects}` : ''}`;
}

function statusSection(host: Host): Html {
  const health = host.health();
  const texts = [...faultTexts(health), ...silentKeyTexts(host)];
  const lines = texts.map((text) => html`<p class="trouble">${text}</p>`);
  const { deadKeys } = host.settings.board;
  return section(
    'At a glance',
    lines.length > 0 ? lines : html`<p class="ok">No faults.</p>`,
    facts({
      Board: boardStatus(host, health),
      ...(deadKeys.length > 0 && { 'Keys left out': deadKeys.map(keyName).join(', ') }),
      Station: health.station,
      Version: VERSION,
      "The kiosk's clock": dayAndTime(new Date()),
    }),
  );
}

function openingText({ settings }: Host): string {
  const { open, until } = openingAt(settings.hours, new Date());
  return `${open ? 'Open' : 'Closed'}${until ? ` until ${dayAndTime(until)}` : ''}.`;
}

function openingSection(host: Host): Html {
  const { open } = openingAt(host.settings.hours, new Date());
  return section(
    'Opening',
    html`<p>${openingText(host)}</p>`,
    actions(open ? { close: 'Close now' } : { open: 'Open now' }),
  );
}

function backupSection(ownScreen?: boolean): Html {
  return section(
    'Backup',
    html`<p>
      Scores, visits, settings, wiring, and your own games and pictures, without the PIN or the MQTT
      password.
    </p>`,
    ownScreen
      ? [NO_DOWNLOADS, html`<p>In a browser with an address bar, open /staff/backup.zip.</p>`]
      : html`<div class="row"><a href="staff/backup.zip">Download a backup</a></div>`,
  );
}

async function setOpen(host: Host, open: boolean): Promise<string> {
  const override = (open ? openedNow : closedNow)(host.settings.hours, new Date());
  await host.saveChanges({
    'hours.open_until': override.openUntil ?? 'none',
    'hours.closed_until': override.closedUntil ?? 'none',
  });
  return `${openingText(host)}${open ? '' : ' A round in play may end first.'}`;
}

export function overviewPage(host: Host): StaffPage {
  const hasPuzzle = isFixed(host.loop.state.config);
  return {
    title: 'Overview',
    show: (_, ownScreen) =>
      html`${[
        hasPuzzle && desk(host),
        statusSection(host),
        section('Today', visitFacts(host.journal.visitsToday())),
        openingSection(host),
        !hasPuzzle && desk(host),
        backupSection(ownScreen),
      ]}`,
    act(form) {
      const action = form.get('action');
      if (action === 'open' || action === 'close') return setOpen(host, action === 'open');
      return deskAction(host, form);
    },
  };
}
