import { awaitsNextStep } from '../arcade/chain.ts';
import { offeredModes } from '../arcade/config.ts';
import { completesMode, endingOf, hasNextLevel, runTotal } from '../arcade/result.ts';
import { isLesson, modeOf, type End, type Round } from '../arcade/round.ts';
import { solutionOf } from '../arcade/review.ts';
import { formatMove } from '../kit/rules.ts';
import { formatSeconds } from '../grid/text.ts';
import { shownMistake, type Picture } from './picture.ts';
import { roundView, type View } from './view.ts';
import { joinSentences } from './style.ts';

function resultWords({ style }: View, round: Round, end: End): string {
  const { say, language } = style;
  const ending = endingOf(round, end);
  const hasScore = round.points !== undefined && modeOf(round)?.ranking !== 'turns';
  const score = hasScore && say('end.score', { score: round.points ?? 0 });
  if (ending === 'draw') return say(end.limit ? 'end.long_draw' : 'end.draw');
  if (end.winner && round.opponent === 'human')
    return say('end.winner', { side: style.sideName(end.winner) });
  if (end.winner) return say(ending === 'loss' ? 'end.computer_wins' : 'end.you_win');
  if (ending === 'loss') return joinSentences(say(`end.${end.limit ?? 'lost'}`), score);
  if (score) return joinSentences(say('end.you_win'), score);
  if (modeOf(round)?.campaign && !hasNextLevel(round)) return say('end.complete');
  return say(`end.${ending}`, {
    seconds: formatSeconds(Math.round(round.clock.ms), language),
  });
}

function mistakeWords(view: View, round: Round): string | undefined {
  const { style } = view;
  const mistake = shownMistake(view, round);
  if (!mistake) return undefined;
  const { side, move, better, kept } = mistake;
  const values = { side: style.sideName(side), move: formatMove(move), better: formatMove(better) };
  return style.say(`end.mistake.${kept}`, values);
}

function solutionWords({ state, style }: View, round: Round): string | undefined {
  const moves = solutionOf(round, state.config).map(({ move }) => formatMove(move));
  return moves.length > 0 ? style.say('end.solution', { moves: moves.join(' ') }) : undefined;
}

export function unrankedWords({ style: { say } }: View, round: Round): string | undefined {
  const id = `unranked.${round.run.unranked}`;
  return say.has(id) ? say(id, { minimum: modeOf(round)?.rankedFrom ?? 0 }) : undefined;
}

/** What the end means for the lesson or the run that the round was part of. */
function runWords({ state, style: { say } }: View, round: Round, end: End): string | undefined {
  if (round.playedBy.kind !== 'people') return undefined;
  if (isLesson(round) && completesMode(round)) {
    const next = offeredModes(state.config, round.game).find(({ id }) => id !== round.mode);
    return next ? say('end.lesson', { mode: say(`mode.${next.id}`) }) : say('end.complete');
  }
  const total = runTotal(round);
  const endsRun = modeOf(round)?.campaign && endingOf(round, end) === 'loss' && total > 0;
  return endsRun ? say('end.run', { total }) : undefined;
}

export function endWords(view: View, picture: Picture, round: Round, end: End): string {
  const { say } = view.style;
  if (awaitsNextStep(view.state, round)) return say('end.step');
  if (end.forced) return say('end.solved');
  const result =
    round.game.words?.ending?.(roundView(view, round)) ?? resultWords(view, round, end);
  if (picture.kind === 'review' && picture.mark === 'mistake')
    return joinSentences(result, say('end.review'), mistakeWords(view, round));
  return joinSentences(
    result,
    mistakeWords(view, round),
    solutionWords(view, round),
    runWords(view, round, end),
    endingOf(round, end) !== 'loss' && unrankedWords(view, round),
  );
}
