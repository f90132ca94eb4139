import { detailed, type Game } from '../kit/game.ts';
import { PALETTES } from '../kit/palette.ts';
import { randomFor } from '../kit/random.ts';
import { B2, type Cell } from '../grid/cell.ts';
import { COVER_MS } from '../grid/input.ts';
import { withProgress } from './chain.ts';
import { isFixed } from './config.ts';
import { withHint, withMove, withUndo } from './changes.ts';
import { showsLit } from './colours.ts';
import { unrank, withDeal } from './fairness.ts';
import { endingOf, hasNextLevel, isEarned, rankingOf, recordOf, solves } from './result.ts';
import {
  destinationsOf,
  earlierPositions,
  hearsReleases,
  isComputersTurn,
  isRealTime,
  modeOf,
  movesPieces,
  withClock,
  type Round,
} from './round.ts';
import { showsSolution } from './solution.ts';
import { announce, cue, emit, markWrong, refuse, type ArcadeState } from './state.ts';
import { TIMING } from './timing.ts';

/** Starts or stops the round's clock to suit the state. A menu stops it only in a real-time game. */
export function runClock(state: ArcadeState): ArcadeState {
  const { round, menu, now } = state;
  if (!round || round.end) return state;
  const runs = round.begun && !round.paused && !(menu && isRealTime(round.game));
  return runs === (round.clock.since !== null)
    ? state
    : { ...state, round: withClock(round, runs, now) };
}

/** Pauses or resumes a round that is under way. An interrupted countdown starts again. */
export function setPaused(state: ArcadeState, paused: Round['paused']): ArcadeState {
  const { round, now } = state;
  if (!round || round.end || round.playedBy.kind === 'demo' || round.paused === paused)
    return state;
  const dealtAt = round.begun ? round.dealtAt : now;
  return { ...state, round: { ...round, paused, dealtAt }, hold: null, lastInputAt: now };
}

/**
 * A screen's dialog pauses the round. A puzzle that is timed for a table then does not rank.
 * A fixed puzzle is not paused, or players could stretch its time limit.
 */
export function setCovered(state: ArcadeState, covered: boolean): ArcadeState {
  const { round, now } = state;
  if (round?.playedBy.kind !== 'people' || (round.paused ?? 'cover') !== 'cover') return state;
  if (!covered) return setPaused(state, null);
  if (isFixed(state.config)) return state;
  const ranking = rankingOf(modeOf(round));
  const gainsTime =
    round.begun && !isRealTime(round.game) && (ranking === 'time' || ranking === 'daily');
  const paused = setPaused(gainsTime ? unrank(state, 'paused') : state, 'cover');
  return { ...paused, coverEndsAt: now + COVER_MS };
}

/** Stores a changed round in the state. If it has ended, emits the events for that. */
export function commitRound(state: ArcadeState, round: Round): ArcadeState {
  const { end, number, game } = round;
  if (!end) return { ...state, round };
  const goesOn = hasNextLevel(round);
  const over = cue(
    { ...state, round, menu: null, hold: null },
    goesOn ? 'levelUp' : endingOf(round, end),
  );
  if (round.playedBy.kind !== 'people') return over;
  const record = recordOf(round, end, state.config);
  const finished = emit(
    // A run's initials are stored with its latest round.
    {
      ...(showsSolution(round, state.config) ? rememberHint(over, round) : over),
      quietAt: isRealTime(game) || end.limit === 'time' ? end.at + TIMING.ending : state.quietAt,
      awaitingInitials: state.awaitingInitials && { ...state.awaitingInitials, round: number },
    },
    { type: 'finished', round: number, record, ...(game.secret && { secret: true }) },
  );
  if (!isEarned(round, state.config)) return finished;
  const { step, puzzle } = state.config;
  if (!solves(round, state.config))
    return withProgress(finished, { step: step + 1, solved: false });
  const solved = puzzle.staysSolved ?? false;
  const after = withProgress(finished, { step: solved ? step : 1, solved });
  return emit(after, { type: 'solved', game: game.id });
}

/** A key's usual note. In a game with a secret all keys sound alike. */
function withNote(state: ArcadeState, game: Game, cell: Cell): ArcadeState {
  return game.tone ? state : emit(state, { type: 'note', cell: game.secret ? B2 : cell });
}

/** `commitRound` after a move, a release or a timed change, with its sound and its announcement. */
export function commitChange(state: ArcadeState, round: Round): ArcadeState {
  const { game, change, position } = round;
  if (!change) return commitRound(state, round);
  const { from, move, released, atMs } = change;
  const tune = game.sound?.({ from, to: position, move, released, atMs });
  // A release must not cut off the words for its press, unless the game has words for it.
  const isSilent = released !== undefined && !game.words?.announce;
  const announced = isSilent ? state : announce(state, { kind: 'change' });
  if (tune) return commitRound(emit(announced, { type: 'tune', tune }), round);
  return commitRound(move ? withNote(announced, game, move[1] ?? move[0]) : announced, round);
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
  const sounded = withNote(state, game, cell);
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

export function hasHints(game: Game): boolean {
  return game.rules.best !== undefined && !isRealTime(game) && !game.secret;
}

export function hasUndo(game: Game): boolean {
  return game.undo !== false && !isRealTime(game) && !hearsReleases(game);
}

/** Only the `lit` cells of a puzzle have a colour to change. */
export function hasColours(game: Game): boolean {
  return game.rules.turn === undefined && !isRealTime(game) && showsLit(game);
}

/** Back to the person's previous turn, so past the computer's reply too. */
function undone(round: Round, now: number): Round | undefined {
  const once = hasUndo(round.game) ? withUndo(round, now) : undefined;
  return once && isComputersTurn(once) ? withUndo(once, now) : once;
}

export function canUndo(round: Round): boolean {
  return undone(round, 0) !== undefined;
}

export function canHint(round: Round): boolean {
  return hasHints(round.game) && !isComputersTurn(round);
}

/** Marks the run if a player asked for the hint or undo. Input lines count as staff. */
function withPlayerHelp({ scripted }: ArcadeState, round: Round): Round {
  return scripted ? round : { ...round, run: { ...round.run, playerHelped: true } };
}

export function undo(state: ArcadeState, round: Round): ArcadeState {
  const earlier = undone(withPlayerHelp(state, round), state.now);
  if (!earlier) return refuse(state, 'no_undo');
  const moves = round.history.slice(earlier.history.length).map(({ move }) => move);
  return commitRound(
    cue(announce(state, { kind: 'undo', moves: moves.reverse() }), 'undo'),
    earlier,
  );
}

function rememberHint(state: ArcadeState, round: Round): ArcadeState {
  return { ...state, hintedDeals: withDeal(state.hintedDeals, round) };
}

export function hint(state: ArcadeState, round: Round): ArcadeState {
  // Asking again changes nothing, so a key's auto-repeat neither flickers nor fills the record.
  const hinted = round.hint
    ? round
    : canHint(round) && withHint(withPlayerHelp(state, round), state.now);
  if (!hinted) return refuse(state, isComputersTurn(round) ? 'wait' : 'no_hint');
  const move = hinted.hint?.move;
  const next = round.hint || state.scripted ? state : rememberHint(state, round);
  return commitRound(move ? emit(cue(next, 'hint'), { type: 'hint', move }) : next, hinted);
}
