import { html } from 'hono/html';
import type { BestScore, BestTables, BestTime } from '../grid/record.ts';
import { formatSeconds } from '../grid/text.ts';
import { setHidden } from '../store/journal/scores.ts';
import type { StaffHost } from './host.ts';
import { gameName, section, table, type Html, type StaffPage } from './html.ts';
import { summaryFor } from './visits-page.ts';

type Host = Pick<StaffHost, 'settings' | 'games' | 'journal' | 'log'>;

/** Enough to undo a mistake. `ninelight scores` has the rest. */
const HIDDEN_SHOWN = 10;

const TABLE_NAMES = { time: 'times', turns: 'turns', score: 'scores', daily: 'daily puzzle' };

function row(entry: BestTime | BestScore, index: number): readonly (Html | string)[] {
  const { id, at } = entry;
  const initials = entry.initials ?? '–';
  const result = 'score' in entry ? String(entry.score) : `${formatSeconds(entry.durationMs)} s`;
  return [
    `${index + 1}. ${initials}`,
    result,
    at.slice(0, 10),
    html`<button name="hide" value="${id}" aria-label="Hide ${initials}, ${result}">Hide</button>`,
  ];
}

function tables(host: Host, period: string, best: BestTables): Html[] {
  return best.tables
    .filter(({ rows }) => rows.length > 0)
    .map(({ game, by, rows }) =>
      section(
        `${period}: ${gameName(host, game)}, ${TABLE_NAMES[by]}`,
        html`<form method="post">${table(['Who', 'Result', 'Day', 'Hide'], rows.map(row))}</form>`,
      ),
    );
}

function hiddenEntries(ids: readonly string[]): Html {
  const buttons = ids
    .slice(-HIDDEN_SHOWN)
    .reverse()
    .map((id) => html`<button name="unhide" value="${id}">Bring back ${id}</button>`);
  return section('Hidden, latest first', html`<form method="post" class="row">${buttons}</form>`);
}

export function scoresPage(host: Host): StaffPage {
  return {
    title: 'Scores',
    async show() {
      const { best, hidden } = await summaryFor(host);
      const sections = [
        ...tables(host, 'Today', best.today),
        ...tables(host, 'All time', best.allTime),
      ];
      const none = section('Best scores', html`<p>There are none yet.</p>`);
      return html`${sections.length > 0 ? sections : none}${hidden.length > 0 && hiddenEntries(hidden)}`;
    },
    async act(form) {
      const hiding = form.has('hide');
      const reference = form.get(hiding ? 'hide' : 'unhide') ?? '';
      const warn = (text: string): void => host.log(text);
      const { id } = await setHidden(host.settings.dataDir, reference, hiding, { warn });
      await host.journal.refresh();
      host.log(`staff ${hiding ? 'hid' : 'brought back'} game ${id}`);
      return hiding
        ? `Entry ${id} is hidden. It can be brought back below.`
        : `Entry ${id} is back.`;
    },
  };
}
