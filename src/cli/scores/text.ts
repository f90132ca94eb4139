import stringWidth from 'string-width';
import { printable } from '../../common/printable.ts';
import { titleOf, type Game } from '../../kit/game.ts';
import type { BestEntry, BestScore, BestTables, BestTime } from '../../grid/record.ts';
import { formatSeconds } from '../../grid/text.ts';
import type { Summary } from '../../store/journal/scores.ts';
import { waitNotice, type VisitFigures } from '../../scores/visits.ts';

const DAYS_SHOWN = 14;
const HIDDEN_SHOWN = 6;
const LONGEST_BAR = 30;

/** A table's columns by their headings. A heading that starts with ">" aligns to the right. */
type Columns<Row> = Readonly<Record<string, (row: Row, index: number) => string | number>>;
type NameOf = (id: string) => string;

/** A game that is not among `known`, as when its plug-in is gone, goes by its id. */
export function summaryLines(summary: Summary, known: readonly Game[]): string[] {
  const { gamesPlayed, games, since, best, from, to, visits } = summary;
  const nameOf: NameOf = (id) => titleOf(known.find((game) => game.id === id) ?? { id });
  const period = `${from ? ` from ${from}` : ''}${to ? ` to ${to}` : ''}`;
  if (gamesPlayed === 0 && visits.count === 0) {
    const none = period
      ? `No games${period} in ${summary.journal}.`
      : `No games yet in ${summary.journal}. \`ninelight play\` starts one.`;
    return [printable(none)];
  }
  const shares = games.map(({ game, played }) => `${played} of ${nameOf(game)}`).join(', ');
  return [
    `${counted(gamesPlayed, 'game')} played${period}${shares && `: ${shares}`}.`,
    ...(since ? [`Best scores and results count from the reset on ${when(since)}.`] : []),
    ...bestLines('today', best.today, nameOf),
    ...bestLines(period ? 'of those days' : 'of all time', best.allTime, nameOf),
    ...opponentLines(summary, nameOf),
    ...dayLines(summary),
    ...visitLines(summary, nameOf),
    ...recentLines(summary, nameOf),
    ...hiddenLines(summary),
  ].map(printable);
}

function bestLines(period: string, { tables }: BestTables, nameOf: NameOf): string[] {
  const ranking = <Row extends BestEntry>(
    what: string,
    game: string,
    rows: readonly Row[],
    figures: Columns<Row>,
  ): string[] =>
    table(`Best ${what} ${period} (${nameOf(game)})`, rows, {
      '>#': (_, index) => index + 1,
      Who: ({ initials }) => initials ?? '-',
      ...figures,
      When: ({ at }) => when(at),
      Id: ({ id }) => id,
    });
  return tables.flatMap(({ game, by, rows }) => {
    if (by === 'turns') return ranking('turns', game, rows, { '>Turns': ({ score }) => score });
    if (by !== 'score')
      return ranking(by === 'time' ? 'times' : 'daily puzzle times', game, rows, TIME_FIGURES);
    return rows.some(({ level }) => level !== undefined)
      ? ranking('campaigns', game, rows, { ...SCORE_FIGURES, '>Level': ({ level }) => level ?? '' })
      : ranking('scores', game, rows, SCORE_FIGURES);
  });
}

const SCORE_FIGURES = { '>Score': ({ score }) => score } satisfies Columns<BestScore>;
const TIME_FIGURES = {
  '>Time': ({ durationMs }) => seconds(durationMs),
  '>Presses': ({ presses }) => presses,
  '>Minimum': ({ minimum }) => minimum,
} satisfies Columns<BestTime>;

function opponentLines({ opponents }: Summary, nameOf: NameOf): string[] {
  return table('Results against each opponent', opponents, {
    Game: ({ game }) => nameOf(game),
    Opponent: ({ opponent }) => (opponent === 'human' ? 'human (for Green)' : opponent),
    '>Played': ({ played }) => played,
    '>Won': ({ won }) => won,
    '>Drawn': ({ drawn }) => drawn,
    '>Lost': ({ lost }) => lost,
    '>Assisted': ({ assisted }) => assisted,
  });
}

/** The days to show, and what to add to a title if those are not all. */
function lastDays<Day>({ from }: Summary, days: readonly Day[], csv: string): [Day[], string] {
  const shown = days.slice(from ? 0 : -DAYS_SHOWN);
  const note = ` (the last ${DAYS_SHOWN} played on; \`--csv ${csv}\` has all)`;
  return [shown, shown.length < days.length ? note : ''];
}

function dayLines(summary: Summary): string[] {
  const [days, note] = lastDays(summary, summary.days, 'days');
  const most = days.reduce((high, { played }) => Math.max(high, played), LONGEST_BAR);
  return table(`Games a day${note}`, days, {
    Day: ({ day }) => day,
    '>Games': ({ played }) => played,
    '': ({ played }) => '#'.repeat(Math.ceil((played * LONGEST_BAR) / most)),
  });
}

const VISIT_FIGURES = {
  '>Visits': ({ count }) => count,
  '>Median': ({ medianS }) => minutes(medianS ?? 0),
  '>Rounds a visit': ({ roundsPerVisit }) => (roundsPerVisit ?? 0).toFixed(1),
  '>Finished': ({ shareFinished }) => (shareFinished === null ? '-' : percent(shareFinished)),
} satisfies Columns<VisitFigures>;

function visitLines(summary: Summary, nameOf: NameOf): string[] {
  const { count, medianS, roundsPerVisit, shareFinished, hours, games } = summary.visits;
  if (medianS === null || roundsPerVisit === null) return [];
  const [days, note] = lastDays(summary, summary.visits.days, 'visits');
  const notice = waitNotice(summary.visits);
  const finished = shareFinished === null ? '' : `, ${percent(shareFinished)} of them finished`;
  return [
    '',
    `${counted(count, 'visit')}: median length ${minutes(medianS)}, ` +
      `${roundsPerVisit.toFixed(1)} rounds a visit${finished}.`,
    ...(notice ? [notice] : []),
    ...table(`Visits by day${note}`, days, { Day: ({ day }) => day, ...VISIT_FIGURES }),
    ...table('Visits by the hour in which they began', hours, {
      Hour: ({ hour }) => `${String(hour).padStart(2, '0')}:00`,
      ...VISIT_FIGURES,
    }),
    ...table('Visits by game', games, { Game: ({ game }) => nameOf(game), ...VISIT_FIGURES }),
  ];
}

function recentLines({ recent }: Summary, nameOf: NameOf): string[] {
  return table('Recent games (`ninelight replay ID` plays one back)', recent, {
    Id: ({ id }) => id,
    When: ({ at }) => when(at),
    Game: ({ game, mode, level, opponent }) =>
      opponent === undefined
        ? `${nameOf(game)}, ${mode}${level === undefined ? '' : ` ${level}`}`
        : `${nameOf(game)} v ${opponent}`,
    Result: ({ result, winner, ranking, score, assisted }) =>
      [
        winner ? `${winner} won` : result,
        ranking === 'score' && `score ${score}`,
        ranking === 'turns' && `${score} turns`,
        assisted && 'assisted',
      ]
        .filter(Boolean)
        .join(', '),
    '>Time': ({ durationMs }) => seconds(durationMs),
  });
}

function hiddenLines({ hidden }: Summary): string[] {
  const more = hidden.length > HIDDEN_SHOWN ? ' … (`--json` has all)' : '';
  const latest = hidden.slice(-HIDDEN_SHOWN).reverse().join(' ');
  return hidden.length === 0 ? [] : ['', `Hidden: ${latest}${more}`];
}

/** Nothing at all when there are no rows. */
function table<Row>(title: string, rows: readonly Row[], columns: Columns<Row>): string[] {
  if (rows.length === 0) return [];
  const padded = Object.entries(columns).map(([heading, cellOf]) => {
    const cells = [heading.replace('>', ''), ...rows.map(cellOf)].map(String).map(printable);
    const width = Math.max(...cells.map((cell) => stringWidth(cell)));
    return cells.map((cell) => {
      const space = ' '.repeat(width - stringWidth(cell));
      return heading.startsWith('>') ? space + cell : cell + space;
    });
  });
  const line = (index: number): string => `  ${padded.map((cells) => cells[index]).join('  ')}`;
  return [
    '',
    title,
    ...Array.from({ length: rows.length + 1 }, (_, index) => line(index).trimEnd()),
  ];
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

function seconds(ms: number): string {
  return `${formatSeconds(ms)} s`;
}

function minutes(totalS: number): string {
  const whole = Math.round(totalS);
  return whole < 60
    ? `${whole} s`
    : `${Math.floor(whole / 60)} min ${String(whole % 60).padStart(2, '0')} s`;
}

function when(time: string): string {
  return time.slice(0, 16).replace('T', ' ');
}
