// Hint, Undo and Colour: which games have them, and what the first two do.
import { detailed, type Game } from '../kit/game.ts';
import { PALETTES } from '../kit/palette.ts';
import { pick, randomFor } from '../kit/random.ts';
import { withHint, withUndo } from './changes.ts';
import { rememberHint } from './fairness.ts';
import { commitRound } from './moves.ts';
import { isComputersTurn, isRealTime, usesReleases, type Round } from './round.ts';
import { announce, cue, emit, refuse, type ArcadeState } from './state.ts';

const SAMPLE_MOVES = 30;

/** Whether a short game of random moves, from any mode's deal, shows a cell that is `lit`. */
function sampleIsLit(game: Game): boolean {
  const { rules, modes } = game;
  const random = randomFor('sample');
  return modes.some(({ stages }) => {
    let { position } = stages[0].deal(random, []);
    for (let count = 0; count < SAMPLE_MOVES && position !== undefined; count++) {
      const looks = game.look(position, PALETTES.standard).map(detailed);
      if (looks.some(({ look, colour }) => look === 'lit' && !colour)) return true;
      const moves = rules.outcome(position, []) ? [] : rules.moves(position);
      position = moves.length > 0 ? rules.play(position, pick(moves, random)) : undefined;
    }
    return false;
  });
}

const litGames = new WeakMap<Game, boolean>();

function showsLit(game: Game): boolean {
  try {
    if (!litGames.has(game)) litGames.set(game, sampleIsLit(game));
  } catch {
    // Every menu asks this. The error is reported when a player meets it.
    litGames.set(game, true);
  }
  return litGames.get(game) === true;
}

export function hasHints(game: Game): boolean {
  return game.rules.best !== undefined && !isRealTime(game) && !game.secret;
}

export function hasUndo(game: Game): boolean {
  return game.undo !== false && !isRealTime(game) && !usesReleases(game);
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

export function hint(state: ArcadeState, round: Round): ArcadeState {
  // Asking again changes nothing, so a key's auto-repeat neither flickers nor fills the record.
  if (round.hint) return emit(cue(state, 'hint'), { type: 'hint', move: round.hint.move });
  const hinted = canHint(round) && withHint(withPlayerHelp(state, round), state.now);
  if (!hinted) return refuse(state, isComputersTurn(round) ? 'wait' : 'no_hint');
  const move = hinted.hint?.move;
  const next = state.scripted ? state : rememberHint(state, round);
  return commitRound(move ? emit(cue(next, 'hint'), { type: 'hint', move }) : next, hinted);
}
