// What `ninelight check` finds: `checkGame`'s findings, and those that need a clock or the lights.
import { messageOf } from '../common/errors.ts';
import { quoted } from '../common/printable.ts';
import { GameError, runThrough, type Runner } from '../kit/guard.ts';
import { findingsOf } from '../kit/check.ts';
import { translationsOf, type Game } from '../kit/game.ts';
import { findingIn, type GameFinding } from '../kit/findings.ts';
import { flashFindings } from '../scene/check-flashing.ts';
import { createStyle } from '../scene/style.ts';
import { TEXTS } from '../scene/texts.ts';
import { BrokenGame, loadGameFile } from './game-file.ts';
import { loadingAs, runnerFor } from './game-code.ts';

/** These are called for every frame, at up to 60 frames a second. */
const EACH_FRAME = ['look', 'lights', 'panel'];
const FRAME_MS = 16;
/** A longer wait for the answer to a press is felt. */
const PRESS_MS = 100;
/** The first calls may build a table, and any call may meet the garbage collector. */
const SLOW_CALLS_ALLOWED = 3;
/** After this, each stage that remains gets one round. */
const ENOUGH_MS = 5000;

/** Times the calls by the lesser of real and CPU time, so that other work is not counted. */
function timing(game: Game, run: Runner): Runner {
  const slowCalls = new Map<string, number>();
  return (call, member) => {
    const [cpuBefore, before] = [process.cpuUsage(), performance.now()];
    const answer = run(call, member);
    const { user, system } = process.cpuUsage(cpuBefore);
    const ms = Math.round(Math.min(performance.now() - before, (user + system) / 1000));
    const limit = EACH_FRAME.includes(member) ? FRAME_MS : PRESS_MS;
    if (ms <= limit) return answer;
    slowCalls.set(member, (slowCalls.get(member) ?? 0) + 1);
    if ((slowCalls.get(member) ?? 0) <= SLOW_CALLS_ALLOWED) return answer;
    throw new GameError(game, `${member} is slow: it took ${ms} ms, and may take ${limit} ms`);
  };
}

/** In play, translations that fail to load just leave the game in English. */
async function translationProblems(game: Game): Promise<string[]> {
  const known = { ...TEXTS, [`game.${game.id}`]: '', ...game.texts };
  try {
    return Object.entries(await translationsOf(game)).flatMap(([language, texts]) =>
      Object.keys(texts)
        .filter(
          (id) =>
            !(id in known) &&
            !(id.replace(`game.${game.id}.`, '') in known) &&
            !id.startsWith('mode.'),
        )
        .map(
          (id) => `translations.${language}[${quoted(id, 200)}] translates an id that texts lacks`,
        ),
    );
  } catch (error) {
    return [`translations failed to load: ${messageOf(error)}`];
  }
}

/** Everything that is wrong with a game's file. */
export async function checkFile(file: string): Promise<readonly GameFinding[]> {
  try {
    const { game, definition } = await loadGameFile(file);
    runThrough(game, timing(game, runnerFor(file)));
    const until = performance.now() + ENOUGH_MS;
    const style = createStyle([game], { effects: 'full', palette: 'standard', texts: {} });
    const findings = findingsOf(definition, {
      hasTime: () => performance.now() < until,
      hasText: (id) => style.forGame(game).say.has(id),
    });
    const problems = [
      ...(await loadingAs(file, () => translationProblems(game))),
      ...(findings.length === 0 ? flashFindings(game) : []),
    ];
    return [...findings, ...problems.map((one) => findingIn(game, one))];
  } catch (error) {
    if (error instanceof BrokenGame) return error.findings;
    if (error instanceof GameError) return [error.finding];
    throw error;
  }
}
