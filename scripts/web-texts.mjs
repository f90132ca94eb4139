// Gives the web edition one small module for each language, with the arcade's texts and the games'.
import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from './tools.mjs';

/** The English texts, which every page has. */
const ENGLISH = `import { GAMES } from './src/games/index.ts';
  import { PAGE_TEXTS } from './src/page/texts.ts';
  import { TEXTS } from './src/scene/texts.ts';
  import { WEB_TEXTS } from './src/web/texts.ts';
  const ARCADE = { ...TEXTS, ...PAGE_TEXTS, ...WEB_TEXTS };`;

async function evaluate(contents) {
  const stdin = { contents, resolveDir: ROOT };
  const { outputFiles } = await build({ stdin, bundle: true, write: false, format: 'esm' });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

/** Ids are a third of a language's size, so its texts are listed in the order of the English ones. */
function listed(english = {}, translated = {}) {
  return Object.keys(english).map((id) => translated[id]);
}

/** The shipped translations by tag, each with the arcade's list of texts and each game's. */
export async function readLanguages() {
  const { ARCADE, GAMES, SHIPPED_LANGUAGES, loadLanguage, translationsOf } =
    await evaluate(`${ENGLISH}
    export { ARCADE, GAMES };
    export { loadLanguage, SHIPPED_LANGUAGES } from './src/languages/index.ts';
    export { translationsOf } from './src/kit/game.ts';`);
  const languages = {};
  for (const tag of SHIPPED_LANGUAGES.filter((one) => one !== 'en')) {
    languages[tag] = { arcade: listed(ARCADE, await loadLanguage(tag, [])), games: {} };
    for (const game of Object.values(GAMES))
      languages[tag].games[game.id] = listed(game.texts, (await translationsOf(game))[tag]);
  }
  return languages;
}

function languageModule({ arcade, games }) {
  const byGame = Object.entries(games).map(
    ([id, texts]) => `'${id}': unpack(GAMES['${id}'].texts, ${JSON.stringify(texts)})`,
  );
  return `${ENGLISH}
    const unpack = (english = {}, listed) => Object.fromEntries(
      Object.keys(english).map((id, at) => [id, listed[at]]).filter(([, text]) => text !== null),
    );
    export default unpack(ARCADE, ${JSON.stringify(arcade)});
    export const games = { ${byGame.join()} };`;
}

/** A built-in game's languages.ts holds every language. In its place, the game gets a getter for each. */
export function textsByLanguage(languages) {
  const getters = Object.keys(languages).map(
    (tag) =>
      `get '${tag}'() { return import('./src/languages/${tag}.ts').then(({ games }) => games[id]); }`,
  );
  const setup = (bundler) => {
    bundler.onLoad({ filter: /src.games.\w+.game\.ts$/ }, ({ path }) => {
      const call = `translationsFor('${basename(dirname(path))}')`;
      const game = readFileSync(path, 'utf8').replace("import('./languages.ts')", call);
      return { contents: `${game}\nimport { translationsFor } from 'getters';`, loader: 'ts' };
    });
    bundler.onResolve({ filter: /^getters$/ }, ({ path }) => ({ path, namespace: 'getters' }));
    bundler.onLoad({ filter: /./, namespace: 'getters' }, () => ({
      contents: `export const translationsFor = async (id) => ({ default: { ${getters.join()} } });`,
      resolveDir: ROOT,
    }));
    bundler.onLoad({ filter: /src.languages.[\w-]+\.ts$/ }, ({ path }) => {
      const language = languages[basename(path, '.ts')];
      return language && { contents: languageModule(language), resolveDir: ROOT };
    });
  };
  return { name: 'texts by language', setup };
}
