// Joins the built site and the games' files into one program.
import { basename, extname } from 'node:path';
import {
  build,
  type BuildFailure,
  type Loader,
  type Message,
  type Metafile,
  type PluginBuild,
} from 'esbuild';
import { UsageError } from '../common/errors.ts';
import type { Files } from '../kiosk/bundles.ts';

/** A game of the menu. A built-in one has no file. */
export interface MenuGame {
  readonly id: string;
  readonly file?: string | undefined;
}

/** A game's file gets the page's own copy of these, so it needs no Ninelight installed beside it. */
const OUR_ENTRIES: Readonly<Record<string, string>> = {
  ninelight: 'core.js',
  'ninelight/core': 'core.js',
  'ninelight/game': 'game.js',
};

function entryFor(menu: readonly MenuGame[]): string {
  const games = menu.map(({ id, file }) => {
    const load = file ? `, load: () => import(${JSON.stringify(file)})` : '';
    return `{ id: ${JSON.stringify(id)}${load} }`;
  });
  return `import './web.css'; import { start } from './web.js'; start([${games.join()}]);`;
}

/** Each lazy part imports the whole page. That keeps the first load in one piece, which is smaller. */
function sourceOf(built: Files, name: string): string | Buffer | undefined {
  const source = built.get(name);
  const isLazy = name.endsWith('.js') && !/^(web\.js|chunk-)/.test(name);
  return source && isLazy ? `import './web.js';${source.toString()}` : source;
}

function explain({ location, text }: Message): string {
  const place = location ? `${location.file}:${location.line}: ` : '';
  return `\n  ${place}${text.replace(/"built:\w+\.js"/, "the browser's Ninelight")}`;
}

/** Every file that the page can load without importing src/web/board/dialog.tsx. */
function neededToPlay({ outputs }: Metafile): Set<string> {
  const isEntry = (path: string): boolean => basename(path).startsWith('app-');
  const needed = new Set(Object.keys(outputs).filter(isEntry));
  for (const output of needed) {
    for (const { path } of outputs[output]?.imports ?? []) {
      if (!outputs[path]?.entryPoint?.startsWith('built:dialog-')) needed.add(path);
    }
  }
  return new Set([...needed].map((path) => basename(path)));
}

/** `app-HASH.js`, `app-HASH.css` and what they load. With `inline`, those two hold everything. */
export async function bundleSite(
  built: Files,
  menu: readonly MenuGame[],
  inline: boolean,
): Promise<{ files: Files; boardFiles: string[] }> {
  const loaders: Record<string, Loader> = { '.css': 'css', '.woff2': inline ? 'dataurl' : 'file' };
  const setup = (bundler: PluginBuild): void => {
    bundler.onResolve({ filter: /./ }, ({ path, kind, namespace }) => {
      const isOurs = kind === 'entry-point' || (namespace === 'built' && path.startsWith('./'));
      const name = isOurs ? basename(path) : Object.hasOwn(OUR_ENTRIES, path) && OUR_ENTRIES[path];
      return name ? { path: name, namespace: 'built' } : undefined;
    });
    bundler.onLoad({ filter: /./, namespace: 'built' }, ({ path }) => ({
      contents: sourceOf(built, path) ?? entryFor(menu),
      loader: loaders[extname(path)] ?? 'js',
      resolveDir: process.cwd(),
    }));
  };
  const { outputFiles, metafile } = await build({
    entryPoints: ['app'],
    outdir: 'unused',
    entryNames: '[name]-[hash]',
    chunkNames: '[hash]',
    write: false,
    metafile: true,
    bundle: true,
    splitting: !inline,
    // Also keeps the paths of the games' files out of the code.
    minify: true,
    format: 'esm',
    charset: 'utf8',
    tsconfigRaw: {},
    logLevel: 'silent',
    plugins: [{ name: 'built', setup }],
  }).catch((error: Partial<BuildFailure>) => {
    if (!error.errors) throw error;
    throw new UsageError(
      `A game cannot be made to run in a browser:${error.errors.map(explain).join('')}\n` +
        "A browser has none of Node's modules. Import data from a .json file instead of reading it.",
    );
  });
  const files = new Map(
    outputFiles.map(({ path, contents }) => [basename(path), Buffer.from(contents)]),
  );
  const needed = neededToPlay(metafile);
  return { files, boardFiles: [...files.keys()].filter((name) => !needed.has(name)) };
}
