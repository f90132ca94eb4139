// What there is to share: for each thing, a short text and a link.
import { recordOf, scoreOf } from '../../arcade/result.ts';
import { modeOf, type Round } from '../../arcade/round.ts';
import type { ArcadeState } from '../../arcade/state.ts';
import { dayOf } from '../../common/day.ts';
import type { GameRecord } from '../../grid/record.ts';
import type { Game } from '../../kit/game.ts';
import { decodeLine, replayIn } from '../../scores/read-line.ts';
import type { Host } from '../host.ts';
import { attemptAt, numberOf, resultOf, streakAt, type Daily, type Result } from './daily.ts';
import { dailyLink, readLink, replayLink, roundLink } from './links.ts';
import { LinkError } from './packed.ts';

const SQUARE: Readonly<Record<string, string>> = { '+': '🟩', '-': '⬛', '?': '🟦' };
const ROW_LENGTH = 5;
const MAX_MARKS = 20;
const RECENT_GAMES = 5;

export interface Offer {
  readonly label: string;
  readonly lines: readonly string[];
  /** The part after the `#`; empty for the site itself. */
  readonly link: string;
}

/** A square for each move. It shows whether the move helped, and never its key. */
export function gridOf(marks: string): string[] {
  const shown = marks.slice(0, MAX_MARKS).match(new RegExp(`.{1,${ROW_LENGTH}}`, 'g')) ?? [];
  const rows = shown.map((row) => row.replace(/./g, (mark) => SQUARE[mark] ?? ''));
  return marks.length > MAX_MARKS ? [...rows, `+${marks.length - MAX_MARKS}`] : rows;
}

function resultLines({ text }: Host, { won, hinted, presses, ms, marks }: Result): string[] {
  const figures = text('web.figures', { presses, seconds: Math.round(ms / 100) / 10 });
  return [`${won ? '✅' : '🏁'} ${figures}${hinted ? ' 💡' : ''}`, ...gridOf(marks)];
}

function titleOf(host: Host, id: string): string {
  return host.gameText(id, `game.${id}`) ?? id;
}

function headingOf(host: Host, { id }: Pick<Game, 'id'>): string {
  return `${host.pageConfig.title} · ${titleOf(host, id)}`;
}

/** The first attempt, however many have followed it. */
export function dailyOffer(host: Host, daily: Daily): Offer {
  const { values } = host.store;
  const { result } = attemptAt(values, daily) ?? {};
  const days = result ? streakAt(values, daily) : 0;
  const lines = [
    `${headingOf(host, daily.game)} ${numberOf(daily.day)}`,
    ...(result ? resultLines(host, result) : []),
    ...(days > 0 ? [`🔥 ${host.text('web.streak', { days })}`] : []),
  ];
  return { label: '', lines, link: dailyLink(daily) };
}

async function roundOffers(host: Host, { config }: ArcadeState, round: Round): Promise<Offer[]> {
  const { end, run, start, notation } = round;
  const score = end ? scoreOf(round) : undefined;
  const lines = [
    headingOf(host, round.game) + (score ? ` ⭐ ${score}` : ''),
    ...(end ? resultLines(host, resultOf(round)) : []),
  ];
  const sameStart = await roundLink(round, config.seed, run.chosen ? start : undefined);
  const offers = [{ label: host.text('web.share_start'), lines, link: sameStart }];
  if (end) {
    const link = await replayLink(recordOf(round, end, config));
    offers.push({ label: host.text('web.share_replay'), lines, link });
  } else if (notation !== start) {
    const link = await roundLink(round, config.seed, notation);
    offers.unshift({ label: host.text('web.share_position'), lines, link });
  }
  return offers;
}

/** The latest stored games. A replay of today's daily puzzle would spoil it. */
function recentOffers(host: Host, today: string): Promise<Offer>[] {
  const offers: Promise<Offer>[] = [];
  const clock = new Intl.DateTimeFormat(host.pageConfig.language, {
    dateStyle: 'short',
    timeStyle: 'short',
  });
  for (const line of host.store.lines.toReversed()) {
    if (offers.length === RECENT_GAMES) break;
    const [entry, replay] = [decodeLine(line)?.entry, replayIn(line)];
    if (entry?.type !== 'game' || !replay || Number.isNaN(Date.parse(entry.at))) continue;
    const mode = host.games
      .find(({ id }) => id === entry.game)
      ?.modes.find(({ id }) => id === entry.mode);
    if (!mode || (mode.daily && dayOf(entry.at) >= today)) continue;
    const record: GameRecord = { ...entry, ...replay };
    const title = titleOf(host, entry.game);
    const label = `${host.text('web.share_replay')}: ${title}, ${clock.format(new Date(entry.at))}`;
    const lines = [headingOf(host, { id: entry.game })];
    offers.push(replayLink(record).then((link) => ({ label, lines, link })));
  }
  return offers;
}

/** For what is in view, best first. A link that would not open is left out. */
export async function offersFor(host: Host, state: ArcadeState): Promise<Offer[]> {
  const { round, config, day } = state;
  const site = { label: host.text('web.share_site'), lines: [host.pageConfig.title], link: '' };
  const { opening } = config;
  let offers: Offer[];
  if (round && opening && 'replay' in opening) {
    const [label, lines] = [host.text('web.share_replay'), [headingOf(host, round.game)]];
    offers = [{ label, lines, link: await replayLink(opening.replay) }];
  } else if (round?.playedBy.kind === 'people' && (!modeOf(round)?.daily || round.run.chosen)) {
    offers = await roundOffers(host, state, round);
  } else offers = [site, ...(await Promise.all(recentOffers(host, day)))];

  const read = await Promise.all(offers.map(({ link }) => readLink(link, config)));
  const working = offers.filter(({ link }, index) => !link || !(read[index] instanceof LinkError));
  return working.length > 0 ? working : [site];
}
