// Imports a game's file from any folder, and afresh each time.
import { readFile } from 'node:fs/promises';
import { register } from 'node:module';
import { pathToFileURL } from 'node:url';
import { MessageChannel, receiveMessageOnPort, type MessagePort } from 'node:worker_threads';
import type { TransformFailure } from 'esbuild';
import { messageOf } from '../common/errors.ts';
import type { GameFinding } from '../kit/findings.ts';
import { placeInStack, placeOfImport } from './source-places.ts';

/**
 * Node's module hooks. They run in a thread of their own, so they are text, which a bundler leaves
 * whole. A game's own modules have `?ninelight=N` in their URL, with a new N for each import.
 * Ninelight and esbuild are resolved from `home`, a file of this package, wherever the game is.
 */
const HOOKS = String.raw`
  import { readFileSync } from 'node:fs';
  import { createRequire } from 'node:module';
  import { fileURLToPath } from 'node:url';
  let home, port;
  export const initialize = (data) => void ({ home, port } = data);
  const markOf = (url) => /\?ninelight=\d+$/.exec(url)?.[0];

  export async function resolve(name, context, next) {
    const { parentURL } = context;
    const mark = markOf(parentURL);
    if (!mark) return next(name, context);
    if (/^ninelight(\/|$)/.test(name)) {
      const missing = "Cannot find module '" + name + "' imported from " + fileURLToPath(parentURL);
      return next(name, { ...context, parentURL: home }).catch((error) =>
        Promise.reject(error.code === 'ERR_PACKAGE_PATH_NOT_EXPORTED' ? new Error(missing) : error));
    }
    if (!/^[./]|^file:/.test(name)) return next(name, context);
    // TypeScript's imports may say .js for .ts, or have no ending.
    const names = [name.replace(/js$/, 'ts'), name + '.ts', name + '.js', name + '/index.ts'];
    const found = await names.reduce(
      (earlier, other) => earlier.catch((error) => next(other, context).catch(() => Promise.reject(error))),
      next(name, context),
    );
    return { ...found, url: found.url.split('?')[0] + mark };
  }

  export async function load(url, context, next) {
    if (!markOf(url)) return next(url, context);
    const file = fileURLToPath(url);
    port.postMessage(file);
    const text = readFileSync(file, 'utf8').replace(/^\uFEFF/, '');
    const asModule = (source) => ({ format: 'module', source, shortCircuit: true });
    if (/\.json$/i.test(file)) return asModule('export default JSON.parse(' + JSON.stringify(text) + ')');
    // Node knows the ending only in lower case.
    if (/\.mjs$/i.test(file)) return asModule(text);
    // Node would refuse an export in a folder whose package.json says CommonJS.
    if (/\.js$/i.test(file) && /^\s*export\s/m.test(text)) return asModule(text);
    if (!/ts$/i.test(file)) return next(url, context);
    const esbuild = createRequire(home)('esbuild');
    const { code } = await esbuild.transform(text, {
      loader: 'ts',
      format: 'esm',
      target: 'node' + process.versions.node,
      sourcefile: url.split('?')[0],
      sourcemap: 'inline',
      define: { __dirname: 'import.meta.dirname', __filename: 'import.meta.filename', require: '$require' },
      banner: 'const $require = process.getBuiltinModule("module").createRequire(import.meta.url);',
    }).catch((error) => Promise.reject(new SyntaxError(error.message))).finally(esbuild.stop);
    return asModule(code);
  }`;

export class ImportError extends Error {
  readonly finding: GameFinding;

  constructor(finding: GameFinding) {
    super(finding.message);
    this.finding = finding;
  }
}

let loadedFiles: MessagePort | undefined;
let imports = 0;

function registerHooks(): MessagePort {
  const { port1, port2 } = new MessageChannel();
  const data = { home: import.meta.url, port: port2 };
  // Node 26 would tell the user to call `registerHooks`, which Node 20 lacks.
  const { noDeprecation = false } = process;
  process.noDeprecation ||= true;
  register(`data:text/javascript,${encodeURIComponent(HOOKS)}`, { data, transferList: [port2] });
  if (!noDeprecation) process.noDeprecation = false;
  return port1;
}

function drain(port: MessagePort): string[] {
  const received = receiveMessageOnPort(port);
  return received ? [String(received.message), ...drain(port)] : [];
}

/** Node's own error for a module's syntax names neither file nor line. */
async function typoIn(file: string): Promise<GameFinding[]> {
  const { transform } = await import('esbuild');
  const loader = /ts$/i.test(file) ? 'ts' : /json$/i.test(file) ? 'json' : 'js';
  return transform(await readFile(file), { loader }).then(
    () => [],
    ({ errors }: TransformFailure) =>
      errors.map(({ text, location }) => ({
        message: text,
        place: { file, line: location?.line ?? 1 },
      })),
  );
}

async function explain(error: unknown, files: readonly string[]): Promise<GameFinding> {
  const message = messageOf(error).replaceAll(/\?ninelight=\d+/g, '');
  const isSyntax = error instanceof Error && error.name === 'SyntaxError';
  const [typo] = isSyntax ? (await Promise.all(files.map(typoIn))).flat() : [];
  const place = placeInStack(error, files) ?? placeOfImport(message, files);
  const [, entry] = /^Cannot find module ('ninelight\/.*?')/.exec(message) ?? [];
  const advice = entry && `there is no module ${entry}. A game imports from 'ninelight/game'`;
  return typo ?? { message: advice ?? message, place };
}

/** `files` are the game's own modules. */
export async function importGame(file: string): Promise<{ module: unknown; files: string[] }> {
  const port = (loadedFiles ??= registerHooks());
  const files = (): string[] => [...new Set([file, ...drain(port)])];
  if (/ts$/i.test(file)) process.setSourceMapsEnabled(true);
  try {
    const module: unknown = await import(`${pathToFileURL(file).href}?ninelight=${++imports}`);
    return { module, files: files() };
  } catch (error) {
    throw new ImportError(await explain(error, files()));
  }
}
