import { existsSync, readdirSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, stop, type BuildFailure, type PluginBuild } from 'esbuild';
import { oneAtATime } from '../../common/wait.ts';

/** `new URL('levels.json', import.meta.url)` and `join(import.meta.dirname, 'levels.json')` */
const READ_BESIDE =
  /['"`]([^'"`\n\0]{1,200})['"`],\s*import\.meta\.url|(?:import\.meta\.dirname|__dirname),\s*['"`]([^'"`\n\0]{1,200})['"`]/g;
/** Any other way to a module's own folder, and an import of a variable. */
const COMPUTED = /import\.meta\.(?:url|dirname)|__dirname|\bimport\(\s*[\w$]/;

const inTurn = oneAtATime();

interface Dependencies {
  readonly files: readonly string[];
  /** What could not be followed, or will not be found once the files have moved. */
  readonly gaps: readonly string[];
}

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

function isInPackage(path: string): boolean {
  return path.split(sep).includes('node_modules');
}

/** The package.json files that tell Node how to find and read a module in this folder. */
function manifestsAbove(folder: string): string[] {
  const found = [join(folder, 'package.json')].filter(isFile);
  const isLast = dirname(folder) === folder || (found.length > 0 && !isInPackage(folder));
  return isLast ? found : [...found, ...manifestsAbove(dirname(folder))];
}

/** The files of a folder and its sub-folders, without hidden ones or packages. */
function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .flatMap((one) =>
      one.isDirectory() ? filesUnder(join(folder, one.name)) : join(folder, one.name),
    );
}

/** A file, a sub-folder's files, or those that a template such as `level-${n}.json` can name. */
function filesNamed(name: string, folder: string): string[] {
  const [start = '', ...rest] = name.split(/\$\{[^}]*\}/);
  const end = rest.at(-1) ?? '';
  // The x stands for the computed part, so that `levels/` keeps its slash.
  const path = resolve(folder, rest.length > 0 ? `${start}x` : start);
  if (rest.length === 0 && isFile(path)) return [path];
  const [within, prefix] = rest.length > 0 ? [dirname(path), path.slice(0, -1)] : [path, path];
  const fits = (file: string): boolean => file.startsWith(prefix) && file.endsWith(end);
  if (within.startsWith(folder + sep) && existsSync(within)) return filesUnder(within).filter(fits);
  // The module may lie in a home folder, so there a pattern needs fixed letters or digits.
  if (within !== folder || rest.length === 0 || !/\w/.test(start + end)) return [];
  const names = readdirSync(folder).filter((one) => !one.startsWith('.'));
  return names.map((one) => join(folder, one)).filter(fits);
}

async function readBeside(module: string): Promise<Dependencies> {
  const code = await readFile(module, 'utf8');
  const named = Array.from(code.matchAll(READ_BESIDE), ([, url, path]) =>
    filesNamed(url ?? path ?? '', dirname(module)).filter(isFile),
  );
  const isWhole =
    named.every(({ length }) => length > 0) && !COMPUTED.test(code.replace(READ_BESIDE, ''));
  const gap = `${module} names a file that could not be found from its code. Copy that by hand.`;
  return { files: named.flat(), gaps: isWhole ? [] : [gap] };
}

/** These modules, and all that they import or read beside themselves. None of them is run. */
export function dependenciesOf(modules: readonly string[]): Promise<Dependencies> {
  // Left alone, esbuild's process would hold its memory for as long as the kiosk runs.
  return inTurn(() => follow(modules).finally(stop));
}

async function follow(modules: readonly string[]): Promise<Dependencies> {
  const found = new Set(modules);
  const gaps: string[] = [];
  const setup = (bundler: PluginBuild): void => {
    bundler.onLoad({ filter: /./, namespace: 'file' }, ({ path }) => void found.add(path));
    bundler.onResolve({ filter: /./ }, ({ path, importer }) => {
      // A game gets these from the Ninelight that loads it.
      if (importer && /^ninelight(\/|$)/.test(path)) return { external: true };
      if (importer && (isAbsolute(path) || path.startsWith('file:'))) {
        const file = isAbsolute(path) ? path : fileURLToPath(path);
        const fix = isFile(file) ? 'Copy it from files/ to that place.' : 'It was missing.';
        gaps.push(`${importer} imports ${path} by its full path. ${fix}`);
        return isFile(file) ? { path: file } : { external: true };
      }
      return null;
    });
  };
  // The bundle is thrown away. With these options, esbuild finds the files that Node would.
  await build({
    entryPoints: modules.map((module, index) => ({ in: module, out: String(index) })),
    outdir: 'unused',
    write: false,
    bundle: true,
    platform: 'node',
    format: 'esm',
    conditions: [],
    mainFields: ['main'],
    preserveSymlinks: true,
    tsconfigRaw: {},
    logLevel: 'silent',
    plugins: [{ name: 'imports', setup }],
  }).catch((error: Partial<BuildFailure>) => {
    if (!error.errors) throw error;
    gaps.push(...error.errors.map(({ location, text }) => `${location?.file}: ${text}.`));
  });
  const imported = [...found].filter(isFile);
  const read = await Promise.all(imported.filter((file) => !isInPackage(file)).map(readBeside));
  const manifests = [...new Set(imported.map(dirname))].flatMap(manifestsAbove);
  return {
    files: [...imported, ...read.flatMap(({ files }) => files), ...manifests],
    gaps: [...gaps, ...read.flatMap((one) => one.gaps)],
  };
}
