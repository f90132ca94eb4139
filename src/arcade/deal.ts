import type { Deal, Game } from '../kit/game.ts';
import { randomFor } from '../kit/random.ts';
import { accept, reject, type Parsed } from '../kit/rules.ts';
import type { Cell } from '../grid/cell.ts';
import { beginStep } from './chain.ts';
import {
  dueStep,
  isFixed,
  isSecretStep,
  offeredGames,
  offeredLevels,
  openingChoice,
  puzzleChoice,
  type ArcadeConfig,
} from './config.ts';
import { unrankedAtDeal, usesUpTry, withDeal } from './fairness.ts';
import { hasNextLevel, isRunAssisted, personWon, runTotal, summaryOf } from './result.ts';
import {
  dealKey,
  isLesson,
  isLive,
  isRealTime,
  modeOf,
  newRound,
  stageOf,
  type Choice,
  type Round,
  type Run,
} from './round.ts';
import { announce, cue, emit, type ArcadeState } from './state.ts';
import { TIMING } from './timing.ts';

/** A round's board depends on the seed and the round's number alone, not on what was played. */
export function dealFor(
  choice: Choice,
  seed: number,
  number: number,
  day: string,
  deadKeys: readonly Cell[] = [],
): Deal<unknown> {
  const random = modeOf(choice)?.daily
    ? randomFor('day', choice.day ?? day)
    : randomFor('deal', seed, number);
  const stage = stageOf(choice) ?? choice.game.modes[0].stages[0];
  // A stage with too few working keys is offered only for a screen, where all nine work.
  const isForScreen =
    deadKeys.length > 0 && stage.suits && !stage.suits({ deadKeys, colour: true });
  return stage.deal(random, isForScreen ? [] : deadKeys);
}

/** The deal, with its position replaced by one that someone typed. */
export function withPosition(
  { rules }: Game,
  deal: Deal<unknown>,
  text: string,
): Parsed<Deal<unknown>> {
  const parsed = rules.parse(text, deal.rules);
  if (!parsed.ok) return parsed;
  const position = parsed.value;
  if (rules.outcome(position, [])) {
    return reject(
      `${rules.format(position)} is a finished game. Give a position with a move left to make.`,
    );
  }
  const limit = deal.rules?.pressLimit;
  // A limit below the minimum could never be met.
  const raised =
    limit === undefined ? {} : { pressLimit: Math.max(limit, rules.minimum?.(position) ?? 0) };
  return accept({ position, rules: { ...deal.rules, ...raised } });
}

/** Whether the dead keys made a deal differ from the one that a faultless board gets. */
function isEased({ config, day }: ArcadeState, choice: Choice, round: Round): boolean {
  if (config.deadKeys.length === 0) return false;
  // In real time they also shape what comes after the first position.
  if (isRealTime(choice.game)) return true;
  const { position } = dealFor(choice, config.seed, round.number, day);
  return choice.game.rules.format(position) !== round.start;
}

/** What `rules.retry` carries over from a round of the due step that was not won. */
function carriedPosition({ config, round, now }: ArcadeState): unknown {
  if (round?.playedBy.kind !== 'people' || round.step !== config.step || personWon(round)) return;
  return round.game.rules.retry?.(round.position, now - (round.end?.at ?? now));
}

/** The next round for people, with the position and the time limit that were chosen, if any. */
export function dealRound(state: ArcadeState, choice: Choice, position?: string): Round {
  const { config, now, day } = state;
  const { game } = choice;
  const number = state.roundsDealt + 1;
  const due = isLesson(choice) ? undefined : dueStep(config);
  const setLimit = isLesson(choice) ? undefined : (due?.timeLimitMs ?? config.puzzle.timeLimitMs);
  // Menus ignore an error from `suits`. Calling it here gets that error reported.
  stageOf(choice)?.suits?.({ deadKeys: config.deadKeys, colour: config.colour });
  const dealt = dealFor(choice, config.seed, number, day, config.deadKeys);
  const text = position ?? due?.position;
  const typed = text === undefined ? undefined : withPosition(game, dealt, text);
  const deal = typed?.ok ? typed.value : dealt;
  const isTyped = deal !== dealt;
  const { timeLimitMs: ownLimit, ...untimed } = deal.rules ?? {};
  // The settings' limit applies to an untimed round only if its position was typed. It never
  // replaces that of a game in real time, which is paced to its own.
  const takesLimit = ownLimit === undefined ? isTyped : !isRealTime(game);
  const limit = takesLimit ? (setLimit ?? ownLimit) : ownLimit;
  const rules: Round['rules'] =
    limit && !game.endless ? { timeLimitMs: limit, ...untimed } : untimed;
  const start = carriedPosition(state) ?? deal.position;
  const round = newRound(choice, { position: start, rules }, number, now);
  const levels = offeredLevels(config, game, modeOf(choice));
  const all = offeredLevels({ colour: config.colour, deadKeys: [] }, game, modeOf(choice));
  const skipsLevels = all.some((level) => level > choice.level && !levels.includes(level));
  return {
    ...round,
    ...(due && { step: config.step }),
    // A secret step has one level, since the next would be dealt the code that was just found.
    nextLevel: due?.game.secret ? undefined : levels.find((level) => level > choice.level),
    run: {
      ...round.run,
      fromFirst: all.every((level) => level >= choice.level),
      eased: skipsLevels || (!isTyped && isEased(state, choice, round)),
      chosen: isTyped || rules.timeLimitMs !== ownLimit,
    },
  };
}

/** Removes the round, menu and initials from view. A round that someone was playing counts as abandoned. */
export function clearView(state: ArcadeState): ArcadeState {
  const { round, visitSince, lastSeenAt } = state;
  const bare = {
    ...state,
    round: null,
    menu: null,
    initials: null,
    awaitingInitials: null,
    hold: null,
    refusal: null,
    announcement: null,
  };
  if (!isLive(round) || visitSince === null || round.game.endless) return bare;
  const leftAt = Math.max(lastSeenAt, round.clock.since ?? 0);
  const record = { ...summaryOf(round, leftAt), ...(usesUpTry(round, state) && { daily: true }) };
  return emit(bare, { type: 'abandoned', record });
}

/** What started a round: the nine keys, the Start button or a program. */
export type StartedBy = 'keys' | 'start' | 'program';

function introMs(
  { config, round: last, scripted }: ArcadeState,
  round: Round,
  by: StartedBy,
): number {
  if (by === 'program' || isSecretStep(config)) return 0;
  const fades = (one: Round | null): boolean =>
    one?.playedBy.kind === 'people' && one.rules.fadeAfterMs !== undefined;
  if (fades(round) && !fades(last) && !scripted) return TIMING.briefing;
  const wanted = by === 'keys' || isRealTime(round.game);
  return wanted && config.intros && round.rules.timeLimitMs !== undefined ? TIMING.intro : 0;
}

export function startRound(
  state: ArcadeState,
  choice: Choice,
  by: StartedBy,
  { position, run }: { readonly position?: string; readonly run?: Run } = {},
): ArcadeState {
  const dealt = dealRound(state, choice, position);
  const wait = introMs(state, dealt, by);
  const soFar = run ?? dealt.run;
  const round: Round = {
    ...dealt,
    run: {
      ...soFar,
      eased: soFar.eased || dealt.run.eased,
      unranked: soFar.unranked ?? unrankedAtDeal(state, dealt),
      chosen: soFar.chosen || dealt.run.chosen,
      playerHelped: soFar.playerHelped || state.hintedDeals.includes(dealKey(dealt)),
    },
    ...(wait > 0 && { introMs: wait, begun: false, clock: { ms: 0, since: null } }),
  };
  const started = beginStep({
    ...clearView(state),
    round,
    awaitingInitials: run ? state.awaitingInitials : null,
    roundsDealt: round.number,
    dailyDeals: modeOf(choice)?.daily ? withDeal(state.dailyDeals, round) : state.dailyDeals,
    inUse: true,
    lastInputAt: state.now,
  });
  return cue(round.begun ? announce(started, { kind: 'deal' }) : started, 'start');
}

/** The same kind of round, for a new run. Undefined if it is no longer offered. */
export function choiceAgain(config: ArcadeConfig, round: Round): Choice | undefined {
  if (isFixed(config)) return puzzleChoice(config);
  const { game, mode, opponent, side, day } = round;
  const wanted = personWon(round) ? 1 : round.level;
  const levels = offeredLevels(config, game, modeOf(round));
  const level = levels.findLast((one) => one <= wanted) ?? levels[0];
  if (openingChoice(config)?.game === game) {
    return { game, mode, opponent, side, level: level ?? wanted, ...(day && { day }) };
  }
  return level && offeredGames(config).includes(game)
    ? { game, mode, opponent, side, level }
    : undefined;
}

/** The level after a won one, in the same run. Undefined if there is none. */
export function startNextLevel(
  state: ArcadeState,
  round: Round,
  by: StartedBy,
): ArcadeState | undefined {
  if (!hasNextLevel(round) || !round.nextLevel) return undefined;
  const run = { ...round.run, total: runTotal(round), assisted: isRunAssisted(round) };
  return startRound(state, { ...round, level: round.nextLevel }, by, { run });
}
