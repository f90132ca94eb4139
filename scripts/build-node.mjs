// Bundles the command and the library. They share their parts, so a plug-in that imports
// `ninelight` gets the running copy. Each `import()` is a part of its own, read when first needed.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, transform } from 'esbuild';
import { boardLibraries } from './board-libraries.mjs';
import { fewFiles } from './few-files.mjs';
import { licencesOf } from './licences.mjs';
import { readJson, ROOT } from './tools.mjs';

/** Every file is two folders down, as in src/, so that paths from `import.meta.url` hold in both. */
const ENTRIES = {
  'cli/program': 'src/cli/program.ts',
  'lib/index': 'src/index.ts',
  'lib/core': 'src/core.ts',
  'lib/game': 'src/game.ts',
  'lib/emulator': 'src/ports/emulator.ts',
  // src/runtime/library.ts requires these two by their paths.
  'ports/emulated-board': 'src/ports/emulated-board.ts',
  'terminal/screen': 'src/terminal/screen.ts',
};

const OPTIONS = {
  absWorkingDir: ROOT,
  entryPoints: ENTRIES,
  outdir: 'dist',
  chunkNames: 'lib/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  mainFields: ['module', 'main'],
  target: 'node20.19',
  // Valibot is installed for its types alone.
  external: Object.keys(readJson('package.json').dependencies).filter((name) => name !== 'valibot'),
  // CommonJS packages require Node's own modules. `ninelight/core` also runs where there is no process.
  banner: { js: 'const require = globalThis.process?.getBuiltinModule;' },
  define: {
    // write-file-atomic makes its temporary names from this.
    __filename: 'import.meta.filename',
    // So ws does not ask for its optional native helpers.
    'process.env.WS_NO_BUFFER_UTIL': 'true',
    'process.env.WS_NO_UTF_8_VALIDATE': 'true',
  },
  plugins: [boardLibraries()],
  // Node keeps each script's text in memory. Names stay, for stack traces.
  minifyWhitespace: true,
  legalComments: 'none',
  metafile: true,
};

/** What is loaded together, for each start that must be quick. */
const STARTS = [
  [ENTRIES['cli/program']],
  [ENTRIES['lib/index']],
  [ENTRIES['lib/core']],
  [ENTRIES['lib/game']],
  ['src/cli/play/play.ts'],
  ['src/board/serial/board.ts', 'src/runtime/connector.ts'],
];

const { inputs } = (await build({ ...OPTIONS, write: false })).metafile;

const { metafile } = await build({
  ...OPTIONS,
  plugins: [boardLibraries(), fewFiles(inputs, STARTS, Object.values(ENTRIES))],
});
// The tests learn from this what each file holds. It is not packed.
writeFileSync(join(ROOT, 'dist/parts.json'), JSON.stringify(metafile.outputs));
writeFileSync(join(ROOT, 'dist/licences.txt'), licencesOf(Object.keys(metafile.inputs)));

// By itself, so that an old Node gets as far as its check of the version.
const { code } = await transform(readFileSync(join(ROOT, 'src/cli/bin.ts')), { loader: 'ts' });
writeFileSync(join(ROOT, 'dist/cli/bin.js'), code.replace('program.ts', 'program.js'), {
  mode: 0o755,
});
