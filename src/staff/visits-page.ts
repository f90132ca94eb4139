import { html } from 'hono/html';
import { DAY_MS, localDay } from '../common/day.ts';
import { REPORT_TABLES } from '../store/journal/csv-tables.ts';
import { isWithin, type Period } from '../store/journal/day-index.ts';
import { periodOf, type Summary } from '../store/journal/scores.ts';
import { reportOf, waitNotice, type VisitFigures } from '../scores/visits.ts';
import type { StaffHost } from './host.ts';
import {
  facts,
  gameName,
  NO_DOWNLOADS,
  minutesAndSeconds,
  section,
  table,
  type Html,
  type StaffPage,
} from './html.ts';

type Host = Pick<StaffHost, 'settings' | 'games' | 'journal'>;

const DEFAULT_DAYS_BACK = 13;
/** With more days than this, the chart has a bar for each month. */
const MAX_DAY_BARS = 62;

interface Range {
  readonly from: string;
  readonly to: string;
}

type Bars = ReadonlyMap<string, number>;

/** An empty or missing date leaves that end open. */
export function periodIn({ from, to }: Partial<Range>): Period {
  return periodOf({ from: from || undefined, to: to || undefined });
}

function figuresOf({ count, medianS, roundsPerVisit, shareFinished }: VisitFigures): string[] {
  return [
    String(count),
    medianS === null ? '–' : minutesAndSeconds(Math.round(medianS)),
    roundsPerVisit?.toFixed(1) ?? '–',
    shareFinished === null ? '–' : `${Math.round(shareFinished * 100)}%`,
  ];
}

export function visitFacts(visits: VisitFigures): Html {
  const [count = '', median = '', rounds = '', finished = ''] = figuresOf(visits);
  const notice = waitNotice(visits);
  const figures = facts({
    Visits: count,
    'Median length (min:s)': median,
    'Rounds a visit': rounds,
    'Rounds finished': finished,
  });
  return html`${[figures, notice !== undefined && html`<p>${notice}</p>`]}`;
}

function chart(title: string, bars: Bars): Html {
  const longest = Math.max(1, ...bars.values());
  const rows = [...bars].map(
    ([label, count]) =>
      html`<tr>
        <th scope="row">${label}</th>
        <td style="--size: ${count / longest}"><span class="data outside">${count}</span></td>
      </tr>`,
  );
  return section(
    title,
    html`<table class="charts-css bar show-labels data-spacing-2" aria-label="${title}">
      <tbody>
        ${rows}
      </tbody>
    </table>`,
  );
}

/** Quiet days between the first and the last get their empty bars. */
function dayChart({ days }: Summary['visits']): Html {
  const counts = new Map(days.map(({ day, count }) => [Date.parse(day), count]));
  const [first, last] = [Math.min(...counts.keys()), Math.max(...counts.keys())];
  const byMonth = (last - first) / DAY_MS > MAX_DAY_BARS;
  const label = new Intl.DateTimeFormat('en-GB', {
    timeZone: 'UTC',
    month: 'short',
    ...(byMonth ? { year: 'numeric' } : { weekday: 'short', day: 'numeric' }),
  });
  const bars = new Map<string, number>();
  if (!byMonth) for (let day = first; day <= last; day += DAY_MS) bars.set(label.format(day), 0);
  for (const [day, count] of counts)
    bars.set(label.format(day), (bars.get(label.format(day)) ?? 0) + count);
  return chart(byMonth ? 'Visits by month' : 'Visits by day', bars);
}

function hourChart({ hours }: Summary['visits']): Html {
  const busy = hours.filter(({ count }) => count > 0).map(({ hour }) => hour);
  const bars = new Map<string, number>();
  for (let hour = Math.min(...busy); hour <= Math.max(...busy); hour += 1) {
    const count = hours.find((row) => row.hour === hour)?.count ?? 0;
    bars.set(`${String(hour).padStart(2, '0')}:00`, count);
  }
  return chart('Visits by hour', bars);
}

function lastDays(daysBack: number): Range {
  return { from: localDay(new Date(), -daysBack), to: localDay(new Date()) };
}

function periods(): Record<string, Range> {
  const now = new Date();
  const first = new Date(now.getFullYear(), now.getMonth());
  const firstBefore = new Date(now.getFullYear(), now.getMonth() - 1);
  return {
    Today: lastDays(0),
    '7 days': lastDays(6),
    '30 days': lastDays(29),
    'This month': lastDays(now.getDate() - 1),
    'Last month': { from: localDay(firstBefore), to: localDay(first, -1) },
    'A year': lastDays(364),
  };
}

function queryOf(fields: object): string {
  return String(new URLSearchParams({ ...fields }));
}

function rangeForm({ from, to }: Range): Html {
  const links = Object.entries(periods()).map(
    ([name, range]) => html`<a href="staff/visits?${queryOf(range)}">${name}</a>`,
  );
  return html`<div class="row">${links}</div>
    <form>
      <label class="field">From <input type="date" name="from" value="${from}" /></label>
      <label class="field">To <input type="date" name="to" value="${to}" /></label>
      <div class="row"><button>Show</button></div>
    </form>`;
}

function exportLinks(range: Range): Html {
  const links = REPORT_TABLES.map(
    ([name, label]) =>
      html`<a href="staff/export.csv?${queryOf({ table: name, ...range })}">${label}</a>`,
  );
  return html`<div class="row">
      <a href="staff/export.xlsx?${queryOf(range)}">Excel workbook</a>
    </div>
    <p>Or one table as CSV, for other programs:</p>
    <div class="row">${links}</div>`;
}

export function visitsPage(host: Host): StaffPage {
  return {
    title: 'Visits',
    async show(query, ownScreen) {
      const usual = lastDays(DEFAULT_DAYS_BACK);
      const range = { from: query.get('from') ?? usual.from, to: query.get('to') ?? usual.to };
      const period = periodIn(range);
      const { tally } = await host.journal.reading();
      const visits = reportOf(tally.visits, (day) => isWithin(period, day));
      const games = visits.games.map((row) => [gameName(host, row.game), ...figuresOf(row)]);
      return html`${[
        section('Period', rangeForm(range)),
        section('In this period', visitFacts(visits)),
        visits.count > 0 && [dayChart(visits), hourChart(visits)],
        games.length > 0 &&
          section('By game', table(['Game', 'Visits', 'Median', 'Rounds', 'Finished'], games)),
        section('Export this period', ownScreen && NO_DOWNLOADS, exportLinks(range)),
      ]}`;
    },
  };
}
