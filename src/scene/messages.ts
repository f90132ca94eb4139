import { awaitsNextStep } from '../arcade/chain.ts';
import { completesMode, hasNextLevel, totalAtStake } from '../arcade/result.ts';
import { isComputersTurn, levelCount, movesPieces, stageOf, type Round } from '../arcade/round.ts';
import type { MenuPage } from '../arcade/state.ts';
import { TIMING } from '../arcade/timing.ts';
import { detailed, type Game, type Look } from '../kit/game.ts';
import { formatMove, type Move } from '../kit/rules.ts';
import { CELL_NAMES, CELLS, type Cell } from '../grid/cell.ts';
import { lookInWords } from './cells.ts';
import { endWords, unrankedWords } from './ending-words.ts';
import {
  kindOf,
  looksOf,
  pieceOf,
  reviewMs,
  roundView,
  type Picture,
  type View,
} from './picture.ts';
import type { Scene } from './scene.ts';
import { joinSentences } from './style.ts';

const REFUSAL_MESSAGE_MS = 2500;

function moveValues(move: Move): Record<'cell' | 'from' | 'to', string> {
  return {
    cell: CELL_NAMES[move[0]],
    from: CELL_NAMES[move[0]],
    to: CELL_NAMES[move[1] ?? move[0]],
  };
}

/** The id of the "Press any key" that applies now, if one does. */
function anyKeyPrompt(view: View): string | undefined {
  const { round, menu, initials, awaitingInitials, solved, closed } = view.state;
  if (!round || menu || initials || solved || closed) return undefined;
  if (round.playedBy.kind === 'demo') return 'message.attract';
  if (round.playedBy.kind === 'replay' || !round.end) return undefined;
  if (awaitsNextStep(view.state, round)) return undefined;
  if (!view.moment.reached(round.end.at + TIMING.ending + reviewMs(view, round))) return undefined;
  if (!view.moment.reached(view.state.quietAt)) return undefined;
  if (hasNextLevel(round)) return 'end.next';
  if (awaitingInitials) return undefined;
  return completesMode(round) ? 'end.menu' : 'end.again';
}

/** The rule of this stage, with the figures of the board as it stands. */
function stagePrompt({ style: { say } }: View, round: Round): string | undefined {
  const id = `stage.${stageOf(round)?.topic}.prompt`;
  if (!say.has(id)) return undefined;
  const left = round.game.rules.minimum?.(round.position) ?? 0;
  return say(id, { minimum: round.minimum ?? 0, left, limit: round.rules.pressLimit ?? 0 });
}

function plainPrompt({ style }: View, round: Round): string {
  const { say } = style;
  const { game, selected, rules, turn } = round;
  if (turn) {
    const id = selected ? 'message.move' : 'message.select';
    return say(movesPieces(round) ? id : 'turn.side', { side: style.sideName(turn) });
  }
  const hasOwn = rules.timeLimitMs !== undefined && say.has(`game.${game.id}.message.solo`);
  const rule = `game.${game.id}.rule1`;
  return say(hasOwn || !say.has(rule) ? 'message.solo' : rule);
}

function playWords(view: View, round: Round): string {
  const { say } = view.style;
  const { hint, level, game } = round;
  if (round.paused) return say(round.paused === 'link' ? 'message.paused' : 'message.pause');
  if (round.playedBy.kind === 'replay') return say('message.replay');
  if (!round.begun) {
    const ready = levelCount(round) > 1 ? say('message.level', { level }) : say('message.ready');
    const { fadeAfterMs } = round.rules;
    const briefing = fadeAfterMs && say('message.fades', { seconds: fadeAfterMs / 1000 });
    return joinSentences(ready, briefing || stagePrompt(view, round));
  }
  if (isComputersTurn(round)) return say('message.thinking');
  const prompt = game.words?.prompt?.(roundView(view, round)) ?? stagePrompt(view, round);
  if (!hint) return joinSentences(prompt ?? plainPrompt(view, round), unrankedWords(view, round));
  const id = hint.move.length === 2 ? 'message.hint_move' : 'message.hint';
  return joinSentences(stagePrompt(view, round) && prompt, say(id, moveValues(hint.move)));
}

/** What confirming Restart or Leave would cost. */
function stakeWords({ state: { round, menu }, style }: View): string | false {
  const isAsking = menu?.name === 'restart' || menu?.name === 'leave';
  const total = round && isAsking ? totalAtStake(round) : 0;
  return total > 0 && style.say('menu.run_ends', { total });
}

function menuWords(view: View, { name }: MenuPage): string {
  const { style } = view;
  const { round, hold } = view.state;
  if (hold?.roundIfJammed) return style.say('menu.round.held');
  return joinSentences(
    style.say(round?.end ? 'menu.leave.won' : `menu.${name}.message`, {
      side: style.sideName('green'),
    }),
    stakeWords(view),
    name === 'levels' && style.say('menu.levels.total'),
  );
}

function closedWords({ state, style: { say, language } }: View): string {
  const opensAt = state.closed?.opensAt;
  if (opensAt === undefined) return say('message.closed');
  const format = new Intl.DateTimeFormat(language, {
    weekday: 'long',
    day: 'numeric',
    month: 'long',
    year: state.closed?.inAnotherYear ? 'numeric' : undefined,
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
    numberingSystem: 'latn',
  });
  return say('message.opens', { when: format.format(opensAt) });
}

/** The part of the message that watchers see too. It never asks for a press. */
function statusWords(view: View, picture: Picture): string | undefined {
  const { round, menu, initials } = view.state;
  if (picture.kind === 'closed') return closedWords(view);
  if (picture.kind === 'waiting') return view.style.say('message.waiting');
  if (!round?.end || menu || initials || round.playedBy.kind === 'demo') return undefined;
  return endWords(view, picture, round, round.end);
}

/** What the player is to do. */
function instructionWords(view: View): string | undefined {
  const { round, menu, initials } = view.state;
  if (initials) return view.style.say('initials.message');
  if (menu) return menuWords(view, menu);
  return round && !round.end && round.playedBy.kind !== 'demo' ? playWords(view, round) : undefined;
}

export function messagesOf(
  view: View,
  picture: Picture,
): Pick<Scene, 'message' | 'watcherMessage' | 'prompting'> {
  const { state, style, moment } = view;
  const { refusal, round } = state;
  const [fact, prompt] = [statusWords(view, picture), anyKeyPrompt(view)];
  const refused = refusal && !moment.reached(refusal.at + REFUSAL_MESSAGE_MS);
  return {
    message: refused
      ? joinSentences(style.say(`refusal.${refusal.why}`), stakeWords(view))
      : joinSentences(fact, instructionWords(view), prompt && style.say(prompt)),
    watcherMessage: fact ?? (round?.paused ? style.say('message.pause') : ''),
    prompting: prompt !== undefined,
  };
}

/** A cell's name, and what it holds if the game has named or labelled that. */
function cellInWords(view: View, game: Game, cell: Cell, look: Look): string {
  if (!pieceOf(game, look).name && !detailed(look).label) return CELL_NAMES[cell];
  const state = lookInWords(view, game, look);
  return view.style.say('cell.label', { cell: CELL_NAMES[cell], state });
}

/** Lists the lit cells, after any press. A game of two sides and a faded board have no list. */
function boardWords(view: View, round: Round, hidden: boolean, move?: Move): string {
  const { say } = view.style;
  if (round.turn) return '';
  if (hidden) return move ? say('announce.press_hidden', moveValues(move)) : '';
  const looks = looksOf(view, round.game, round.position);
  const namesOf = (wanted: (kind: string) => boolean): string =>
    CELLS.filter((cell) => wanted(kindOf(looks[cell])))
      .map((cell) => cellInWords(view, round.game, cell, looks[cell]))
      .join(', ');
  const lit = namesOf((kind) => kind !== 'dark' && kind !== 'half') || say('announce.none');
  const half = namesOf((kind) => kind === 'half');
  return joinSentences(
    move ? say('announce.press', { ...moveValues(move), lit }) : say('announce.deal', { lit }),
    half && say('announce.half', { half }),
  );
}

function changeWords(view: View, round: Round, hidden: boolean): string {
  const { game, change } = round;
  const own = game.words?.announce?.(roundView(view, round));
  if (own !== undefined) return own;
  if (game.secret) return boardWords(view, round, hidden);
  const side = change?.move && game.rules.turn?.(change.from);
  if (!side || !change?.move) return boardWords(view, round, hidden, change?.move);
  const id = change.move.length === 2 ? 'announce.move' : 'announce.place';
  const [key] = change.move;
  const look = looksOf(view, game, round.position)[key];
  const namesSide = lookInWords(view, game, look) === view.style.sideName(side);
  const cell = namesSide ? CELL_NAMES[key] : cellInWords(view, game, key, look);
  return view.style.say(id, { ...moveValues(change.move), cell, side: view.style.sideName(side) });
}

/** What has just happened, for someone who cannot see the board. */
export function announcementOf(view: View, picture: Picture): string {
  const { say } = view.style;
  const { announcement, refusal } = view.state;
  if (announcement?.kind === 'refusal') return refusal ? say(`refusal.${refusal.why}`) : '';
  if (!announcement || !('round' in picture)) return '';
  const { round } = picture;
  const hidden = picture.kind === 'position' && picture.hidden;
  switch (announcement.kind) {
    case 'select':
      return round.selected && !round.game.secret
        ? say('announce.select', { cell: CELL_NAMES[round.selected.cell] })
        : '';
    case 'undo':
      return joinSentences(
        ...(round.game.secret ? [] : announcement.moves).map((move) =>
          say('announce.undo', { move: formatMove(move) }),
        ),
        boardWords(view, round, hidden),
      );
    case 'deal':
      return joinSentences(say('announce.new'), changeWords(view, round, hidden));
    case 'change':
      return changeWords(view, round, hidden);
  }
}
