import type { Action, PlayerInput } from '../grid/input.ts';
import { firstChoice, isFixed, isLocked, offeredGames, puzzleChoice } from './config.ts';
import { choiceAgain, cleared, startNextLevel, startRound, type Asker } from './deal.ts';
import { beginInitials, leaveInitials, meantLetters, submitInitials } from './initials.ts';
import { homePage, pageBefore, type MenuAction } from './menus.ts';
import { canHint, canUndo, hasColours, hint, undo } from './moves.ts';
import { completesMode, hasNextLevel, totalAtStake } from './result.ts';
import { isLive, levelCount, type Choice, type Round } from './round.ts';
import { isClosed, refuse, type ArcadeState, type Page } from './state.ts';

export function openHome(state: ArcadeState): ArcadeState {
  return { ...cleared(state), menu: homePage(state) };
}

/** Out of attract mode: to the menu, or straight into a fixed puzzle. */
export function wake(state: ArcadeState): ArcadeState {
  const { config } = state;
  return isFixed(config) ? startRound(state, puzzleChoice(config), 'keys') : openHome(state);
}

export function openPage(state: ArcadeState, menu: Page | null): ArcadeState {
  return { ...state, menu, hold: null, news: null };
}

/** Ends the run, for the menu or for `next`. A best score is signed first, unless a script asks. */
function endRun(state: ArcadeState, round: Round, by: Asker, next?: Choice): ArcadeState {
  const { unsigned, scripted, closed } = state;
  if (unsigned && !scripted) {
    // A finished run keeps its result in view behind the initials, and they lead back to it.
    const isOver = round.end && !hasNextLevel(round);
    return isOver
      ? beginInitials(state, unsigned, round.game)
      : beginInitials(openHome(state), unsigned, round.game, next);
  }
  return next && !closed ? startRound(state, next, by) : openHome(state);
}

/** What follows a round: its next level, the same again, or after the last level the menu. */
export function goOn(state: ArcadeState, round: Round, by: Asker): ArcadeState {
  const again =
    completesMode(round) && by === 'keys' ? undefined : choiceAgain(state.config, round);
  return (!state.closed && startNextLevel(state, round, by)) || endRun(state, round, by, again);
}

/** Whether Start would throw more away than half a minute's puzzle. */
function hasProgress(round: Round): boolean {
  const isLong = levelCount(round) > 1 || round.turn !== undefined;
  return round.run.total > 0 || (round.points ?? 0) > 0 || (round.history.length > 0 && isLong);
}

/** Start from a script asks nothing, and takes what has been chosen so far. */
export function restart(before: ArcadeState): ArcadeState {
  const state = { ...leaveInitials(before), scripted: true };
  const { round, menu, config } = state;
  if (round?.driver.kind === 'people') return round.begun ? goOn(state, round, 'program') : state;
  if (isFixed(config)) return startRound(state, puzzleChoice(config), 'program');
  const usual = firstChoice(config, round?.game ?? offeredGames(config)[0]);
  return startRound(state, menu && 'choice' in menu ? menu.choice : usual, 'program');
}

function start(state: ArcadeState): ArcadeState {
  const { round, menu, config } = state;
  // A page of choices is a question, which Start does not answer.
  if (!round) return refuse(state, 'unlit');
  if (round.driver.kind === 'demo') {
    if (isFixed(config)) return startRound(state, puzzleChoice(config), 'start');
    const choice = firstChoice(config, round.game);
    return round.game.reply && choice.opponent === 'human'
      ? { ...cleared(state), menu: { name: 'opponents', choice } }
      : startRound(state, choice, 'start');
  }
  if (!round.begun || state.closed) return state;
  const asksFirst = !round.end && hasProgress(round) && menu?.name !== 'restart';
  return asksFirst ? openPage(state, { name: 'restart' }) : goOn(state, round, 'start');
}

/** In the countdown there is no round's menu to ask in, and leaving would end the run. */
function isBetweenLevels(round: Round | null): boolean {
  return round !== null && !round.begun && round.run.total > 0;
}

/** Opens the menu that fits, or goes back from the one that is open. */
function toggleMenu(state: ArcadeState): ArcadeState {
  const { round, menu, scripted } = state;
  if (menu) return openPage(state, round ? null : (pageBefore(state, menu) ?? menu));
  if (round?.driver.kind !== 'people') return wake(state);
  if (isBetweenLevels(round)) return state;
  if (isLive(round)) return openPage(state, { name: 'round' });
  const asksFirst = totalAtStake(round) > 0 && !scripted;
  return asksFirst ? openPage(state, { name: 'leave' }) : endRun(state, round, 'keys');
}

/** Whether anything that a player does is heard, Mute apart. */
export function takesInput(state: ArcadeState): boolean {
  const { waiting, solved, initials, round } = state;
  if (waiting || isClosed(state) || round?.driver.kind === 'replay') return false;
  return !solved || initials !== null;
}

/** A fixed puzzle has no menu, and its hints, undos and restarts are staff's to give. */
export function isWithheld(state: ArcadeState, asked: PlayerInput['type']): boolean {
  const { config, round, initials, scripted } = state;
  if (!isLocked(config) || initials) return false;
  if (asked === 'menu') return true;
  if (scripted) return false;
  if (asked === 'hint' || asked === 'undo') return true;
  return (
    (asked === 'start' || asked === 'restart') && round?.driver.kind === 'people' && !round.end
  );
}

export function isEnabled(state: ArcadeState, action: Action): boolean {
  const { round, menu, initials, config, closed } = state;
  if (action === 'mute') return !config.lockMute && !isClosed(state);
  if (!takesInput(state) || isWithheld({ ...state, scripted: false }, action)) return false;
  switch (action) {
    case 'start':
      return !closed && (initials !== null || (round?.begun ?? false));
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

export function act(state: ArcadeState, action: Action): ArcadeState {
  const { round, initials } = state;
  if (action === 'mute')
    return isEnabled(state, action) ? { ...state, muted: !state.muted } : state;
  if (action === 'start' || action === 'menu') {
    if (!initials) return action === 'start' ? start(state) : toggleMenu(state);
    const signed = submitInitials(state, meantLetters(initials));
    return signed.initials || !round || state.solved ? signed : act(signed, action);
  }
  if (!isLive(round)) return state;
  const resumed = openPage(state, null);
  if (action === 'hint') return hint(resumed, round);
  if (action === 'undo') return undo(resumed, round);
  return hasColours(round.game) ? { ...resumed, colourChanges: state.colourChanges + 1 } : state;
}

export function choose(state: ArcadeState, action: MenuAction): ArcadeState {
  const { round } = state;
  if (typeof action === 'object') {
    return 'open' in action
      ? openPage(state, action.open)
      : startRound(state, action.begin, 'keys');
  }
  if (!round) return state;
  if (action === 'leave') return endRun(state, round, 'keys');
  if (action === 'restart') return goOn(state, round, 'keys');
  const resumed = openPage(state, null);
  return action === 'resume' ? resumed : act(resumed, action);
}
