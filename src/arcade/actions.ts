import type { Action, PlayerInput } from '../grid/input.ts';
import { canHint, canUndo, hasColours, hint, undo } from './assists.ts';
import { firstChoice, isFixed, isRestricted, offeredGames, puzzleChoice } from './config.ts';
import { choiceAgain, clearView, startNextLevel, startRound, type StartedBy } from './deal.ts';
import { beginInitials, leaveInitials, enteredLetters, submitInitials } from './initials.ts';
import { homePage, pageBefore } from './menus.ts';
import type { MenuAction } from './menu-keys.ts';
import { hidesAnswer } from './fairness.ts';
import { completesMode, hasNextLevel, totalAtStake } from './result.ts';
import { isLive, levelCount, type Choice, type Round } from './round.ts';
import { isClosed, refuse, type ArcadeState, type MenuPage } from './state.ts';

export function openHome(state: ArcadeState): ArcadeState {
  return { ...clearView(state), menu: homePage(state) };
}

/** Leaves attract mode for the menu, or goes straight into a fixed puzzle. */
export function leaveAttract(state: ArcadeState): ArcadeState {
  const { config } = state;
  return isFixed(config) ? startRound(state, puzzleChoice(config), 'keys') : openHome(state);
}

export function openPage(state: ArcadeState, menu: MenuPage | null): ArcadeState {
  return { ...state, menu, hold: null, announcement: null };
}

/** Ends the run, then starts `next` or opens the menu. A player first enters initials for a best score. */
function endRun(state: ArcadeState, round: Round, by: StartedBy, next?: Choice): ArcadeState {
  const { awaitingInitials, scripted, closed } = state;
  if (awaitingInitials && !scripted) {
    // A finished run stays behind the initials screen, and is shown again afterwards.
    const isOver = round.end && !hasNextLevel(round);
    return isOver
      ? beginInitials(state, awaitingInitials, round.game)
      : beginInitials(openHome(state), awaitingInitials, round.game, next);
  }
  return next && !closed ? startRound(state, next, by) : openHome(state);
}

/** What follows a round: its next level, the same again, or after the last level the menu. */
export function continueAfter(state: ArcadeState, round: Round, by: StartedBy): ArcadeState {
  const nextLevel = !state.closed && startNextLevel(state, round, by);
  if (nextLevel) return nextLevel;
  const goesToMenu = completesMode(round) && by === 'keys';
  return endRun(state, round, by, goesToMenu ? undefined : choiceAgain(state.config, round));
}

/** Whether a restart would lose enough that Start must ask first. One short puzzle is not enough. */
function hasProgress(round: Round): boolean {
  const isLong = levelCount(round) > 1 || round.turn !== undefined;
  return round.run.total > 0 || (round.points ?? 0) > 0 || (round.history.length > 0 && isLong);
}

/** Start from a script: it needs no confirmation, and uses the menu choices made so far. */
export function restart(before: ArcadeState): ArcadeState {
  const state = { ...leaveInitials(before), scripted: true };
  const { round, menu, config } = state;
  if (round?.playedBy.kind === 'people')
    return round.begun ? continueAfter(state, round, 'program') : state;
  if (isFixed(config)) return startRound(state, puzzleChoice(config), 'program');
  const usual = firstChoice(config, round?.game ?? offeredGames(config)[0]);
  return startRound(state, menu && 'choice' in menu ? menu.choice : usual, 'program');
}

function start(state: ArcadeState): ArcadeState {
  const { round, menu, config } = state;
  // Start does nothing in a menu of choices. It does not confirm a restart either, since two taps
  // would then give a round up.
  if (!round || menu?.name === 'restart') return refuse(state, 'unlit');
  if (round.playedBy.kind === 'demo') {
    if (isFixed(config)) return startRound(state, puzzleChoice(config), 'start');
    const choice = firstChoice(config, round.game);
    return round.game.reply && choice.opponent === 'human'
      ? { ...clearView(state), menu: { name: 'opponents', choice } }
      : startRound(state, choice, 'start');
  }
  if (!round.begun || state.closed) return state;
  const asksFirst = !round.end && hasProgress(round);
  return asksFirst ? openPage(state, { name: 'restart' }) : continueAfter(state, round, 'start');
}

/** Menu is ignored in this countdown, since it would end the run without confirmation. */
function isBetweenLevels(round: Round | null): boolean {
  return round !== null && !round.begun && round.run.total > 0;
}

/** Opens the round's menu or the main one, or goes back if a menu is open. */
function toggleMenu(state: ArcadeState): ArcadeState {
  const { round, menu, scripted } = state;
  if (menu) return openPage(state, round ? null : (pageBefore(state, menu) ?? menu));
  if (round?.playedBy.kind !== 'people') return leaveAttract(state);
  if (isBetweenLevels(round)) return state;
  if (isLive(round)) return openPage(state, { name: 'round' });
  const asksFirst = totalAtStake(round) > 0 && !scripted;
  return asksFirst ? openPage(state, { name: 'leave' }) : endRun(state, round, 'keys');
}

/** Whether player input is accepted at all. Mute is handled separately. */
export function takesInput(state: ArcadeState): boolean {
  const { waiting, solved, initials, round } = state;
  if (waiting || isClosed(state) || round?.playedBy.kind === 'replay') return false;
  return !solved || initials !== null;
}

/** A fixed puzzle has no menu, and only staff can hint, undo or restart. See also `hidesAnswer`. */
export function isForbidden(state: ArcadeState, asked: PlayerInput['type']): boolean {
  const { config, round, initials, scripted } = state;
  if (asked === 'hint' && !scripted && hidesAnswer(round, config)) return true;
  if (!isRestricted(config) || initials) return false;
  if (asked === 'menu') return true;
  if (scripted) return false;
  if (asked === 'start' || asked === 'restart')
    return round?.playedBy.kind === 'people' && !round.end;
  return asked === 'hint' || asked === 'undo';
}

export function isEnabled(state: ArcadeState, action: Action): boolean {
  const { round, menu, initials, config, closed } = state;
  if (action === 'mute') return !config.lockMute && !isClosed(state);
  if (!takesInput(state) || isForbidden({ ...state, scripted: false }, action)) return false;
  switch (action) {
    case 'start':
      if (closed) return false;
      return initials !== null || (round?.begun === true && menu?.name !== 'restart');
    case 'menu':
      if (round ?? initials) return !isBetweenLevels(round);
      return menu !== null && pageBefore(state, menu) !== undefined;
    case 'colour':
      return isLive(round) && hasColours(round.game);
    case 'hint':
      return isLive(round) && canHint(round);
    case 'undo':
      return isLive(round) && canUndo(round);
  }
}

export function performAction(state: ArcadeState, action: Action): ArcadeState {
  const { round, initials } = state;
  if (action === 'mute')
    return isEnabled(state, action) ? { ...state, muted: !state.muted } : state;
  if (action === 'start' || action === 'menu') {
    if (!initials) return action === 'start' ? start(state) : toggleMenu(state);
    const submitted = submitInitials(state, enteredLetters(initials));
    // Once the initials are accepted, the action applies to the round behind them.
    const appliesToRound = !submitted.initials && round && !state.solved;
    return appliesToRound ? performAction(submitted, action) : submitted;
  }
  if (!isLive(round)) return state;
  const resumed = openPage(state, null);
  if (action === 'hint') return hint(resumed, round);
  if (action === 'undo') return undo(resumed, round);
  return hasColours(round.game) ? { ...resumed, colourChanges: state.colourChanges + 1 } : state;
}

export function chooseItem(state: ArcadeState, action: MenuAction): ArcadeState {
  const { round } = state;
  if (typeof action === 'object') {
    return 'open' in action
      ? openPage(state, action.open)
      : startRound(state, action.begin, 'keys');
  }
  if (!round) return state;
  if (action === 'leave') return endRun(state, round, 'keys');
  if (action === 'restart') return continueAfter(state, round, 'keys');
  const resumed = openPage(state, null);
  return action === 'resume' ? resumed : performAction(resumed, action);
}
