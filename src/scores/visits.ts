import { dayOf } from '../common/day.ts';
import type { VisitEntry } from './entry.ts';

/** Some visits, added up. */
interface Group {
  readonly seconds: number[];
  rounds: number;
  finished: number;
  withWait: number;
}

interface Day extends Group {
  readonly byHour: Map<number, Group>;
  readonly byGame: Map<string, Group>;
}

/** Kept by day, so that any period can be reported without reading the journal. */
export class Visits {
  readonly byDay = new Map<string, Day>();
}

/** A figure is null where there is nothing to divide by. */
export interface VisitFigures {
  readonly count: number;
  readonly medianS: number | null;
  readonly rounds: number;
  readonly finished: number;
  readonly roundsPerVisit: number | null;
  /** From 0 to 1. */
  readonly shareFinished: number | null;
  /** How many of the lengths include the wait after the player had left. */
  readonly withWait: number;
}

export interface VisitReport extends VisitFigures {
  readonly days: readonly (VisitFigures & { readonly day: string })[];
  readonly hours: readonly (VisitFigures & { readonly hour: number })[];
  /** The visits in which a game was played, with the rounds of that game alone. */
  readonly games: readonly (VisitFigures & { readonly game: string })[];
}

function noGroup(): Group {
  return { seconds: [], rounds: 0, finished: 0, withWait: 0 };
}

function groupFor<Key>(groups: Map<Key, Group>, key: Key): Group {
  const group = groups.get(key) ?? noGroup();
  groups.set(key, group);
  return group;
}

export function addVisit(visits: Visits, visit: VisitEntry): void {
  const { at, durationMs, withoutWait, games } = visit;
  const addTo = (group: Group, played: VisitEntry['games']): void => {
    group.seconds.push(Math.round(durationMs / 1000));
    if (!withoutWait) group.withWait += 1;
    for (const { rounds, finished } of played) {
      group.rounds += rounds;
      group.finished += finished;
    }
  };
  const day = visits.byDay.get(dayOf(at)) ?? { ...noGroup(), byHour: new Map(), byGame: new Map() };
  visits.byDay.set(dayOf(at), day);
  addTo(day, games);
  addTo(groupFor(day.byHour, Number(at.slice(11, 13))), games);
  for (const played of games) addTo(groupFor(day.byGame, played.game), [played]);
}

function addGroup(sum: Group, { seconds, rounds, finished, withWait }: Group): void {
  for (const length of seconds) sum.seconds.push(length);
  sum.rounds += rounds;
  sum.finished += finished;
  sum.withWait += withWait;
}

function ratio(part: number, whole: number): number | null {
  return whole === 0 ? null : Math.round((1000 * part) / whole) / 1000;
}

export function figuresOf(
  { seconds, rounds, finished, withWait }: Group = noGroup(),
): VisitFigures {
  const count = seconds.length;
  const [lower, upper] = Float64Array.from(seconds)
    .sort()
    .subarray((count - 1) / 2, count / 2 + 1);
  return {
    count,
    medianS: lower === undefined ? null : (lower + (upper ?? lower)) / 2,
    rounds,
    finished,
    roundsPerVisit: ratio(rounds, count),
    shareFinished: ratio(finished, rounds),
    withWait,
  };
}

/** What a reader must know before comparing these lengths with others. */
export function waitNotice({ count, withWait }: VisitFigures): string | undefined {
  if (withWait === 0) return undefined;
  return (
    `Version 1.1 measured ${withWait} of the ${count} here, and counted the wait after the ` +
    'player had left (usually 90 s), so the median may read too long.'
  );
}

export function inOrder<Key, Value>(groups: ReadonlyMap<Key, Value>): [Key, Value][] {
  return [...groups].sort(([a], [b]) => (a < b ? -1 : 1));
}

export function reportOf(visits: Visits, counts = (_day: string): boolean => true): VisitReport {
  const [byDay, byHour, byGame] = [
    new Map<string, Group>(),
    new Map<number, Group>(),
    new Map<string, Group>(),
  ];
  const all = noGroup();
  for (const [name, day] of visits.byDay) {
    if (!counts(name)) continue;
    byDay.set(name, day);
    addGroup(all, day);
    for (const [hour, group] of day.byHour) addGroup(groupFor(byHour, hour), group);
    for (const [game, group] of day.byGame) addGroup(groupFor(byGame, game), group);
  }
  return {
    ...figuresOf(all),
    days: inOrder(byDay).map(([day, group]) => ({ day, ...figuresOf(group) })),
    hours: inOrder(byHour).map(([hour, group]) => ({ hour, ...figuresOf(group) })),
    games: inOrder(byGame).map(([game, group]) => ({ game, ...figuresOf(group) })),
  };
}
