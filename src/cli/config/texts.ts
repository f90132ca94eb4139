import { quoted } from '../../common/printable.ts';
import type { Game } from '../../kit/game.ts';
import { GAMES } from '../../games/index.ts';
import { fillText, valuesIn, type Texts } from '../../grid/text.ts';
import { PAGE_TEXTS } from '../../page/texts.ts';
import { loadGames } from '../../plugins/games.ts';
import { TEXTS } from '../../scene/texts.ts';
import { MAX_PROBLEMS_SHOWN, nearest, throwProblems } from '../../store/settings/layers.ts';
import { TERMINAL_TEXTS } from '../../terminal/texts.ts';
import { WEB_TEXTS } from '../../web/texts.ts';

/** Every text that can be replaced, in English. */
export function textsOf(games: Iterable<Game>): Texts {
  const shared = { ...TEXTS, ...PAGE_TEXTS, ...TERMINAL_TEXTS, ...WEB_TEXTS };
  const own = [...games].flatMap(({ id, texts }) =>
    Object.entries({ [`game.${id}`]: id, ...texts }),
  );
  return { ...shared, ...Object.fromEntries(own.filter(([id]) => !Object.hasOwn(shared, id))) };
}

/**
 * Refuses a replacement for a text that does not exist, or with a value that it is never given.
 * The plug-ins among `entries` are loaded only for an id that is not built in.
 */
export async function checkTexts(
  texts: Texts,
  file: string,
  entries: readonly string[] = [],
): Promise<void> {
  let games: readonly Game[] = Object.values(GAMES);
  let known = textsOf(games);
  let isComplete = true;
  if (Object.keys(texts).some((id) => !Object.hasOwn(known, id))) {
    // A plug-in that is gone is reported by the commands that need it.
    const loaded = await loadGames(entries).catch(() => undefined);
    isComplete = loaded !== undefined;
    games = loaded ? [...loaded.values()] : games;
    known = textsOf(games);
  }
  const problems: string[] = [];
  for (const [id, text] of Object.entries(texts)) {
    if (problems.length > MAX_PROBLEMS_SHOWN) break;
    // A game may word any shared text its own way, as `game.<id>.<text>`.
    const prefix = games.map((game) => `game.${game.id}.`).find((one) => id.startsWith(one));
    const wordings = [
      id,
      id.slice(prefix?.length),
      ...games.map((game) => `game.${game.id}.${id}`),
    ];
    const originals = wordings.filter((one) => Object.hasOwn(known, one)).map((one) => known[one]);
    const problem =
      originals.length > 0
        ? strayValue(id, text, valuesIn(originals.join('')))
        : isComplete && (await unknownId(id, known));
    if (problem) problems.push(`${file}: ${problem}`);
  }
  throwProblems(problems);
}

async function unknownId(id: string, known: Texts): Promise<string> {
  const match = await nearest(id, Object.keys(known));
  return `unknown text ${quoted(id)}. The nearest is ${match}; \`ninelight config --texts\` lists all.`;
}

function strayValue(id: string, text: string, offered: readonly string[]): string | undefined {
  const filled = fillText(text, Object.fromEntries(offered.map((name) => [name, '1'])));
  const unknown = valuesIn(filled).map((name) => `{${name}}`);
  const [stray] = [...unknown, ...(filled.match(/\{[^{}]*\}/) ?? [])];
  if (stray === undefined) return undefined;
  const names = offered.map((name) => `{${name}}`).join(' and ');
  const offer = offered.length > 0 ? `It may use ${names}` : 'It takes no values';
  return `text ${id} has no value ${quoted(stray)}. ${offer}.`;
}
