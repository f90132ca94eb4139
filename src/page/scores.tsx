import type { VNode } from 'preact';
import { tableOf, type BestScore, type BestScores, type BestTime } from '../grid/record.ts';
import { formatSeconds } from '../grid/text.ts';
import type { Scene } from '../scene/scene.ts';
import { usePage } from './context.ts';

const ATTRACT_PLACES = 3;

type Entries = readonly (BestTime | BestScore)[];

interface Table {
  readonly title: string;
  readonly today: Entries;
  /** The daily puzzle has none. */
  readonly allTime: Entries | null;
}

export function tablesIn({ game, tables }: Scene, scores?: BestScores): Table[] {
  return tables.map(({ title, ranking }) => {
    const rows = (period: keyof BestScores): Entries =>
      scores ? tableOf(scores[period], game ?? '', ranking) : [];
    return { title, today: rows('today'), allTime: ranking === 'daily' ? null : rows('allTime') };
  });
}

export function hasEntries({ today, allTime }: Table): boolean {
  return today.length + (allTime?.length ?? 0) > 0;
}

/** The first places of each table, for attract mode. A period with no entries is left out. */
export function TopScores({ tables, rules }: { tables: Table[]; rules: Scene['rules'] }): VNode {
  const { text } = usePage();
  const column = (heading: string, period: 'today' | 'allTime'): VNode | false =>
    tables.some((table) => table[period]?.length) && (
      <div>
        <h3>{heading}</h3>
        {tables.map(({ title, [period]: entries }) =>
          entries?.length ? (
            <section>
              <h4>{title}</h4>
              <Places entries={entries.slice(0, ATTRACT_PLACES)} optional />
            </section>
          ) : null,
        )}
      </div>
    );
  return (
    <div class="card fit" data-card="scores">
      <div class="scores">
        {column(text('page.today'), 'today')}
        {column(text('page.all_time'), 'allTime')}
      </div>
      {tables.length === 1 && (
        <p class="rules" data-optional={1}>
          {rules.join(' ')}
        </p>
      )}
    </div>
  );
}

/** Every place of one table. */
export function WholeTable({ table: { today, allTime } }: { table: Table }): VNode {
  const { text } = usePage();
  const column = (heading: string, entries: Entries): VNode => (
    <div>
      <h3>{heading}</h3>
      {entries.length > 0 ? (
        <Places entries={entries} />
      ) : (
        <p class="ranking vacant">{text('page.no_scores')}</p>
      )}
    </div>
  );
  return (
    <div class="card fit" data-card="table">
      <div class="scores">
        {column(text('page.today'), today)}
        {allTime && column(text('page.all_time'), allTime)}
      </div>
    </div>
  );
}

/** Where room is short, the last of `optional` places is left out first. */
function Places({ entries, optional = false }: { entries: Entries; optional?: boolean }): VNode {
  const { config, text, number } = usePage();
  return (
    <ol class="ranking">
      {entries.map((entry, index) => (
        <li data-optional={optional && index > 0 ? ATTRACT_PLACES - index : null}>
          <b>{entry.initials || text('page.no_initials')}</b>
          <span>
            {'score' in entry
              ? number(entry.score)
              : text('page.score_time', {
                  seconds: formatSeconds(entry.durationMs, config.language),
                })}
          </span>
        </li>
      ))}
    </ol>
  );
}
