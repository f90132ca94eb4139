// Writes and reads the part of a link after the `#`. See docs/formats.md.
import * as v from 'valibot';
import type { ArcadeConfig, Opening } from '../../arcade/config.ts';
import { impliedGame, openingOf } from '../../arcade/opening.ts';
import { replayRound } from '../../arcade/replay.ts';
import { isRealTime, levelCount, type Round } from '../../arcade/round.ts';
import { parseDay } from '../../common/day.ts';
import { OPPONENTS, SIDES } from '../../grid/choices.ts';
import type { GameRecord } from '../../grid/record.ts';
import type { Game } from '../../kit/game.ts';
import { dailyMode, USUAL_DAILY, type Daily } from './daily.ts';
import { LinkError, pack, unpack } from './packed.ts';

const MAX_LINK_LENGTH = 8000;
/** Checking a game in real time takes every one of its steps, so its length is bounded. */
const MAX_REAL_TIME_MS = 3_600_000;

const amount = v.pipe(v.number(), v.minValue(0), v.maxValue(Number.MAX_SAFE_INTEGER));
const wholeNumber = (least: number, most: number): v.GenericSchema<string, number> =>
  v.pipe(v.string(), v.digits(), v.transform(Number), v.minValue(least), v.maxValue(most));
const players = {
  opponent: v.optional(v.picklist(OPPONENTS)),
  side: v.optional(v.picklist(SIDES)),
};

const ROUND = v.object({
  ...players,
  mode: v.optional(v.string()),
  level: v.optional(wholeNumber(1, 1e6)),
  seed: v.optional(wholeNumber(0, Number.MAX_SAFE_INTEGER)),
  round: v.optional(wholeNumber(1, 1e9)),
});

const REPLAY = v.object({
  ...players,
  game: v.string(),
  mode: v.string(),
  level: v.optional(v.pipe(amount, v.integer(), v.minValue(1))),
  rules: v.looseObject({
    timeLimitMs: v.optional(amount),
    pressLimit: v.optional(amount),
    fadeAfterMs: v.optional(amount),
  }),
  start: v.string(),
  moves: v.array(v.tuple([amount, v.string()])),
  durationMs: amount,
  result: v.picklist(['won', 'lost', 'draw']),
  presses: amount,
  assisted: v.boolean(),
});

/** What a link asks the host to start with. */
export interface Linked {
  readonly opening: Opening;
  readonly seed: number;
}

type Arcade = Pick<ArcadeConfig, 'games' | 'seed' | 'opponent' | 'side'>;

function linkOf(fields: Readonly<Record<string, string | number | false | undefined>>): string {
  const given = Object.entries(fields).filter(([, value]) => value || value === 0);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return String(query).replaceAll('%2F', '/');
}

export function dailyLink({ game, day }: Daily): string {
  return linkOf({ daily: day, game: game.id !== USUAL_DAILY && game.id });
}

/** The round's deal or, if given, another position under the deal's rules. */
export async function roundLink(round: Round, seed: number, position?: string): Promise<string> {
  const { game, opponent } = round;
  // The text of a position in real time tells what is to come.
  const isHidden = game.secret === true || isRealTime(game);
  return linkOf({
    game: game.id,
    mode: game.modes.length > 1 && round.mode,
    level: levelCount(round) > 1 && round.level,
    opponent: game.reply && opponent,
    side: opponent !== 'human' && round.side,
    position: !isHidden && position,
    hidden: isHidden && position !== undefined && (await pack(position)),
    seed,
    round: round.number > 1 && round.number,
  });
}

/** Leaves out all that is the device's own, such as the game's id and when it was played. */
export async function replayLink(record: GameRecord): Promise<string> {
  const fields = Object.entries(record).filter(([name]) => name in REPLAY.entries);
  return linkOf({ replay: await pack(Object.fromEntries(fields)) });
}

function gameCalled({ games }: Arcade, id: string): Game {
  const game = games.find((one) => one.id.toLowerCase() === id.toLowerCase());
  if (game) return game;
  // Anything else in the message would be a stranger's words on this site.
  throw /^[\p{L}\d_-]{1,40}$/u.test(id) ? new LinkError('game', id) : new LinkError('damaged');
}

async function replayOpening(word: string, arcade: Arcade): Promise<Opening> {
  const replay = v.parse(REPLAY, await unpack(word));
  const game = gameCalled(arcade, replay.game);
  const times = [replay.durationMs, ...replay.moves.map(([atMs]) => atMs)];
  if (isRealTime(game) && Math.max(...times) > MAX_REAL_TIME_MS) throw new LinkError('long');
  const stages = game.modes.find(({ id }) => id === replay.mode)?.stages;
  if (!stages?.[(replay.level ?? 1) - 1] || !replayRound([game], replay, 0).ok) {
    throw new LinkError('damaged');
  }
  return { replay };
}

export function dailyOpening({ game, day }: Daily, { opponent, side }: Arcade): Opening {
  const mode = dailyMode(game);
  if (!mode) throw new LinkError('damaged');
  return { choice: { game, mode: mode.id, level: 1, opponent, side, day } };
}

async function linkedBy(link: string, arcade: Arcade): Promise<Linked> {
  if (link.length > MAX_LINK_LENGTH) throw new LinkError('long');
  const fields = new Map<string, string>();
  for (const [name, value] of new URLSearchParams(link.replaceAll('&amp;', '&'))) {
    // A sentence's punctuation often comes along with a link. Only a position can end in some.
    const isPosition = name.toLowerCase() === 'position';
    fields.set(name.toLowerCase(), isPosition ? value : value.replace(/[\s.,;:!?)>"']+$/, ''));
  }
  const { game: id, daily, replay, hidden, position: plain } = Object.fromEntries(fields);
  if (replay !== undefined)
    return { opening: await replayOpening(replay, arcade), seed: arcade.seed };

  const named = id === undefined ? undefined : gameCalled(arcade, id);
  if (daily !== undefined) {
    const day = parseDay(daily);
    if (!day) throw new LinkError('damaged');
    const game = named ?? gameCalled(arcade, USUAL_DAILY ?? '');
    return { opening: dailyOpening({ game, day }, arcade), seed: arcade.seed };
  }

  const lowered = [...fields].map(([name, value]) => [name, value.toLowerCase()]);
  const asked = { ...arcade, ...v.parse(ROUND, Object.fromEntries(lowered)) };
  const { seed, opponent, side } = asked;
  const position = hidden === undefined ? plain : v.parse(v.string(), await unpack(hidden));
  const game = named ?? impliedGame(arcade.games, asked);
  const opening = openingOf(game, { ...asked, position }, { opponent, side }, seed, asked.round);
  if (!opening) throw new LinkError('damaged');
  return { opening, seed };
}

/** Whatever the text, gives an opening that the arcade can start, or why there is none. */
export function readLink(link: string, arcade: Arcade): Promise<Linked | LinkError> {
  return linkedBy(link, arcade).catch((error: unknown) =>
    error instanceof LinkError ? error : new LinkError('damaged'),
  );
}
