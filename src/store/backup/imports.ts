import { existsSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { build, stop, type BuildFailure, type PluginBuild } from 'esbuild';
import { oneAtATime } from '../../common/wait.ts';

/** `new URL('levels.json', import.meta.url)` and `join(import.meta.dirname, 'levels.json')` */
const READ_BESIDE =
  /['"`]([^'"`\n\0]{1,200})['"`],\s*import\.meta\.url|(?:import\.meta\.dirname|__dirname),\s*['"`]([^'"`\n\0]{1,200})['"`]/g;

const inTurn = oneAtATime();

export interface Needs {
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
function manifestsOver(folder: string): string[] {
  const found = [join(folder, 'package.json')].filter(isFile);
  const isLast = dirname(folder) === folder || (found.length > 0 && !isInPackage(folder));
  return isLast ? found : [...found, ...manifestsOver(dirname(folder))];
}

async function readBeside(module: string): Promise<string[]> {
  const names = (await readFile(module, 'utf8')).matchAll(READ_BESIDE);
  return Array.from(names, ([, url, path]) => resolve(dirname(module), url ?? path ?? ''));
}

/** These modules, and all that they import or read beside themselves. None of them is run. */
export function neededBy(modules: readonly string[]): Promise<Needs> {
  // Left alone, esbuild's process would hold its memory for as long as the kiosk runs.
  return inTurn(() => follow(modules).finally(stop));
}

async function follow(modules: readonly string[]): Promise<Needs> {
  const found = new Set(modules);
  const gaps: string[] = [];
  const setup = (bundler: PluginBuild): void => {
    bundler.onLoad({ filter: /./, namespace: 'file' }, ({ path }) => void found.add(path));
    bundler.onResolve({ filter: /./ }, ({ path, importer }) => {
      // A game gets these from the Ninelight that loads it.
      if (importer && /^ninelight(\/|$)/.test(path)) return { external: true };
      if (importer && (isAbsolute(path) || path.startsWith('file:'))) {
        gaps.push(`${importer} imports ${path} by its full path.`);
        return { external: true };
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
  const manifests = [...new Set(imported.map(dirname))].flatMap(manifestsOver);
  return { files: [...imported, ...read.flat().filter(isFile), ...manifests], gaps };
}
