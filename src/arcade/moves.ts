import { detailed, type Game } from '../kit/game.ts';
import { PALETTES } from '../kit/palette.ts';
import { randomFor } from '../kit/random.ts';
import { B2, type Cell } from '../grid/cell.ts';
import { NO_PROGRESS, withProgress } from './chain.ts';
import { withMove } from './changes.ts';
import { rememberHint } from './fairness.ts';
import { endingOf, hasNextLevel, isEarned, recordOf, solves } from './result.ts';
import {
  changeOf,
  destinationsOf,
  earlierPositions,
  isComputersTurn,
  isRealTime,
  movesPieces,
  type End,
  type Round,
} from './round.ts';
import { showsSolution } from './review.ts';
import {
  announce,
  cue,
  emit,
  markWrong,
  refuse,
  type ArcadeEvent,
  type ArcadeState,
} from './state.ts';
import { TIMING } from './timing.ts';

/** A win that counts leads to the chain's next step, or solves the puzzle. */
function afterEarnedWin(state: ArcadeState, round: Round): ArcadeState {
  const { config } = state;
  if (!solves(round, config)) return withProgress(state, { step: config.step + 1, solved: false });
  const progress = config.puzzle.staysSolved ? { step: config.step, solved: true } : NO_PROGRESS;
  return emit(withProgress(state, progress), { type: 'solved', game: round.game.id });
}

function endRound(state: ArcadeState, round: Round, end: End): ArcadeState {
  const { config, awaitingInitials } = state;
  const { number, game } = round;
  const over = cue(
    { ...state, round, menu: null, hold: null },
    hasNextLevel(round) ? 'levelUp' : endingOf(round, end),
  );
  if (round.playedBy.kind !== 'people') return over;
  const record = recordOf(round, end, config);
  const finished = emit(
    {
      ...(showsSolution(round, config) ? rememberHint(over, round) : over),
      quietAt: isRealTime(game) || end.limit === 'time' ? end.at + TIMING.ending : state.quietAt,
      // A run's initials are stored with its latest round.
      awaitingInitials: awaitingInitials && { ...awaitingInitials, round: number },
    },
    { type: 'finished', round: number, record, ...(game.secret && { secret: true }) },
  );
  return isEarned(round, config) ? afterEarnedWin(finished, round) : finished;
}

/** Stores a changed round in the state. If it has ended, emits the events for that. */
export function commitRound(state: ArcadeState, round: Round): ArcadeState {
  return round.end ? endRound(state, round, round.end) : { ...state, round };
}

/** A key's usual note. In a game with a secret all keys sound alike. */
function noteOf(game: Game, cell: Cell): ArcadeEvent[] {
  return game.tone ? [] : [{ type: 'note', cell: game.secret ? B2 : cell }];
}

function soundOf(round: Round): ArcadeEvent[] {
  const change = changeOf(round);
  const tune = change && round.game.sound?.(change);
  if (tune) return [{ type: 'tune', tune }];
  return change?.move ? noteOf(round.game, change.move[1] ?? change.move[0]) : [];
}

/** `commitRound` after a move, a release or a timed change, with its sound and its announcement. */
export function commitChange(state: ArcadeState, round: Round): ArcadeState {
  const { game, change, end } = round;
  // A release must not cut off the words for its press, unless the game has words for it.
  const isAnnounced = change && (change.released === undefined || !!game.words?.announce);
  // Every press comes this way, so the state is copied only once.
  const changed: ArcadeState = {
    ...state,
    round,
    announcement: isAnnounced ? { kind: 'change' } : state.announcement,
    announcementCount: state.announcementCount + (isAnnounced ? 1 : 0),
    events: [...state.events, ...soundOf(round)],
  };
  return end ? endRound(changed, round, end) : changed;
}

/** The round after the move that this key completes, if it completes one. */
function afterPress(round: Round, cell: Cell, now: number): Round | undefined {
  const { selected } = round;
  if (isComputersTurn(round) || selected?.cell === cell) return undefined;
  return (selected && withMove(round, [selected.cell, cell], now)) ?? withMove(round, [cell], now);
}

/** A press in a live round: a whole move, the start of one, or its second half. */
export function pressInRound(state: ArcadeState, round: Round, cell: Cell): ArcadeState {
  const moved = afterPress(round, cell, state.now);
  if (moved) {
    const costs = (moved.points ?? 0) < (round.points ?? 0) && isRealTime(round.game);
    return commitChange(costs ? markWrong(state, cell) : state, moved);
  }
  if (isComputersTurn(round)) return refuse(state, 'wait', cell);

  const { game, position, selected, turn } = round;
  const sounded = emit(state, ...noteOf(game, cell));
  if (selected?.cell === cell)
    return { ...sounded, round: { ...round, selected: null }, announcement: null };

  const ownsPieces = movesPieces(round) && turn !== undefined;
  // One's own piece can be selected even when it has no move.
  const isOwn = ownsPieces && detailed(game.look(position, PALETTES.standard)[cell]).look === turn;
  if (isOwn || destinationsOf(round, cell).length > 0) {
    const hint = round.hint?.move[0] === cell ? round.hint : null;
    const picked = { ...round, selected: { cell, at: state.now }, hint };
    return announce({ ...sounded, round: picked }, { kind: 'select' });
  }
  if (isRealTime(game)) return state;
  return refuse(state, ownsPieces && !selected ? 'not_yours' : 'no_move', cell);
}

export function playReply(state: ArcadeState, round: Round): ArcadeState {
  const { game, opponent, position, number, log } = round;
  const random = randomFor('reply', state.config.seed, number, log.length);
  const move =
    opponent !== 'human' && game.reply?.(position, opponent, random, earlierPositions(round));
  const moved = move && withMove(round, move, state.now);
  if (!moved) throw new RangeError("The computer's move is not legal");
  return commitChange({ ...state, refusal: null }, moved);
}
