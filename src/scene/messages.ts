import { awaitsNextStep } from '../arcade/chain.ts';
import { completesMode, hasNextLevel, totalAtStake } from '../arcade/result.ts';
import { isComputersTurn, levelCount, movesPieces, stageOf, type Round } from '../arcade/round.ts';
import type { MenuPage } from '../arcade/state.ts';
import { TIMING } from '../arcade/timing.ts';
import { moveValues } from './cells.ts';
import { endWords, unrankedWords } from './ending-words.ts';
import { reviewMs, type Picture } from './picture.ts';
import { roundView, type View } from './view.ts';
import type { Scene } from './scene.ts';
import { joinSentences } from './style.ts';

const REFUSAL_MESSAGE_MS = 2500;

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
  const [status, prompt] = [statusWords(view, picture), anyKeyPrompt(view)];
  const refused = refusal && !moment.reached(refusal.at + REFUSAL_MESSAGE_MS);
  return {
    message: refused
      ? joinSentences(style.say(`refusal.${refusal.why}`), stakeWords(view))
      : joinSentences(status, instructionWords(view), prompt && style.say(prompt)),
    watcherMessage: status ?? (round?.paused ? style.say('message.pause') : ''),
    prompting: prompt !== undefined,
  };
}
