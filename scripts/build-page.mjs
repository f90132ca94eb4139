// Bundles the kiosk's two pages and the web edition. Run as a program, it writes them to dist/pages/.
import { mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import subsetFont from 'subset-font';
import { boardLibraries } from './board-libraries.mjs';
import { licencesOf } from './licences.mjs';
import { ROOT } from './tools.mjs';
import { readLanguages, textsByLanguage } from './web-texts.mjs';

const OUTPUT = join(ROOT, 'dist/pages');

/** Each page's sources, and the licences of what they bring in from packages. */
const PAGES = {
  page: {
    folder: 'src/page',
    sources: { 'kiosk.tsx': 'page', 'styles/index.css': 'page', 'icon.svg': 'icon' },
    licences: {
      'outfit-licence.txt': '@fontsource-variable/outfit/LICENSE',
      'preact-licence.txt': 'preact/LICENSE',
    },
  },
  staff: {
    folder: 'src/staff/browser',
    sources: { 'main.ts': 'staff', 'staff.css': 'staff' },
    licences: { 'charts-licence.txt': 'charts.css/LICENSE' },
  },
  // `ninelight web` joins these to the games' files, which may import `core` and `game`.
  web: {
    folder: 'src/web',
    sources: {
      'main.tsx': 'web',
      'web.css': 'web',
      'sw.ts': 'sw',
      '../page/icon.svg': 'icon',
      '../core.ts': 'core',
      '../game.ts': 'game',
    },
    // The rest are in packages-licence.txt.
    licences: { 'outfit-licence.txt': '@fontsource-variable/outfit/LICENSE' },
  },
};

const OPTIONS = {
  write: false,
  bundle: true,
  minify: true,
  target: ['chrome112', 'firefox117', 'safari16.5'],
  loader: { '.woff2': 'file', '.svg': 'copy', '.hex': 'text' },
  alias: {
    'ninelight/game': join(ROOT, 'src/game.ts'),
    'firmware.hex': join(ROOT, 'firmware/ninelight.hex'),
  },
};

/** `worker:./file.ts` gives that module's bundle as text, so that it also works in a single file. */
const workers = {
  name: 'workers',
  setup(bundler) {
    bundler.onResolve({ filter: /^worker:/ }, ({ path, resolveDir }) => ({
      path: join(resolveDir, path.slice('worker:'.length)),
      namespace: 'worker',
    }));
    bundler.onLoad({ filter: /./, namespace: 'worker' }, async ({ path }) => {
      const { outputFiles } = await build({ ...OPTIONS, loader: {}, entryPoints: [path] });
      return { contents: outputFiles[0].contents, loader: 'text' };
    });
  },
};

const range = (first, last) => String.fromCodePoint(...Array(last + 1).keys()).slice(first);

const RARE_SIGNS = /[$%&*<=>@[-`{-~]/g;
const ENGLISH = `${range(0x20, 0x7e).replace(RARE_SIGNS, '')}\u00a0·×’“”…–−`;

/** As in web.css. With 400 as well, the file is over a quarter larger. */
const WEIGHTS = { min: 500, max: 700, default: 500 };

/** `outfit-small.woff2` is the typeface with only the letters that the shipped languages need. */
function smallFont(languages) {
  const filter = /^outfit-small\.woff2$/;
  const whole = 'node_modules/@fontsource-variable/outfit/files/outfit-latin-wght-normal.woff2';
  const added = JSON.stringify(languages).replace(/[ -~]/g, '');
  // Some headings are shown in capitals.
  const characters = ENGLISH + added + added.toUpperCase();
  const keepFeatures = ['kern', 'tnum'];
  const options = { targetFormat: 'woff2', keepFeatures, variationAxes: { wght: WEIGHTS } };
  const setup = (bundler) => {
    bundler.onResolve({ filter }, ({ path }) => ({ path, namespace: 'font' }));
    bundler.onLoad({ filter }, async () => ({
      contents: await subsetFont(readFileSync(join(ROOT, whole)), characters, options),
      loader: 'file',
    }));
  };
  return { name: 'small font', setup };
}

async function webPlugins() {
  const languages = await readLanguages();
  return [workers, smallFont(languages), textsByLanguage(languages), boardLibraries({ fs: '' })];
}

/** Every letter of the typeface, without the alternative forms that the page never asks for. */
const plainFont = {
  name: 'plain font',
  setup(bundler) {
    const characters = String.fromCodePoint(...Array(0x2300).keys());
    const keepFeatures = ['kern', 'tnum', 'mark', 'mkmk', 'ccmp', 'locl'];
    const options = { targetFormat: 'woff2', keepFeatures };
    bundler.onLoad({ filter: /\.woff2$/ }, async ({ path }) => ({
      contents: await subsetFont(readFileSync(path), characters, options),
      loader: 'file',
    }));
  },
};

/** A page's files by name, in memory. */
export async function bundle(page) {
  const { folder, sources, licences } = PAGES[page];
  const { outputFiles, metafile } = await build({
    ...OPTIONS,
    absWorkingDir: ROOT,
    metafile: true,
    entryPoints: Object.entries(sources).map(([name, out]) => ({
      in: join(ROOT, folder, name),
      out,
    })),
    outdir: OUTPUT,
    format: 'esm',
    splitting: page === 'web',
    plugins: page === 'web' ? await webPlugins() : [plainFont],
    assetNames: '[name]',
  });
  // The emulator is in a worker, which is bundled apart.
  const inputs = [...Object.keys(metafile.inputs), 'node_modules/avr8js'];
  return new Map([
    ...(page === 'web' ? [['packages-licence.txt', Buffer.from(licencesOf(inputs))]] : []),
    ...outputFiles.map((file) => [basename(file.path), Buffer.from(file.contents)]),
    ...Object.entries(licences).map(([name, path]) => [
      name,
      readFileSync(join(ROOT, 'node_modules', path)),
    ]),
  ]);
}

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  for (const page of Object.keys(PAGES)) {
    const folder = join(OUTPUT, page);
    mkdirSync(folder, { recursive: true });
    for (const [name, bytes] of await bundle(page)) writeFileSync(join(folder, name), bytes);
  }
}
