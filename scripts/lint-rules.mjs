// The linter's rules for the design in docs/architecture.md.
import { readdirSync } from 'node:fs';
import { posix } from 'node:path';

/** From the bottom up. A folder may import only the folders before it. */
const PURE = ['grid', 'common', 'kit', 'games', 'languages', 'arcade', 'scene'];
const PORTABLE = [...PURE, 'board', 'emulator', 'bringup', 'scores', 'engine'];
const BROWSER = ['page', 'web'];
const NODE = [
  'ports',
  'store',
  'venue',
  'kiosk',
  'staff',
  'terminal',
  'plugins',
  'runtime',
  'site',
  'cli',
];
const FOLDERS = [...PORTABLE, ...BROWSER, ...NODE];

/** Where each hardware library may be used. */
const HARDWARE = [
  [/^(johnny-five|firmata|firmata-io|node-pixel)(\/|$)/, 'board'],
  [/^avr8js(\/|$)/, 'emulator'],
  [/^stk500-esm(\/|$)/, 'bringup'],
  [/^@?serialport(\/|$)/, 'ports'],
];

const GAMES = readdirSync(new URL('../src/games', import.meta.url), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);

/** Ids that are also ordinary words. Only a path can show that one of these means the game. */
const ORDINARY = ['code', 'duel', 'lock', 'pairs', 'slide', 'tunes'];

/** The words of prose, of kebab-case and of camelCase alike. The shell's `echo` is passed over. */
const WORDS = /echo (?=['"]|\w+ \|)|[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g;

/** A file's path from src. */
const inSource = ({ filename }) => filename.replaceAll('\\', '/').split('/src/').at(-1);

function packageProblem(folder, name) {
  if (/^ninelight(\/|$)/.test(name)) return 'Import the module itself, not an entry point.';
  if (PURE.includes(folder)) return 'This folder is pure: time, randomness and files are inputs.';
  if (name.startsWith('node:') && !NODE.includes(folder)) return 'This folder runs in a browser.';
  const [, home = folder] = HARDWARE.find(([pattern]) => pattern.test(name)) ?? [];
  return home === folder ? undefined : `${name} belongs in src/${home}.`;
}

/** A built-in game has nothing that a plug-in lacks. */
function gameProblem(file, wanted) {
  const own = `${file.split('/', 2).join('/')}/`;
  const isOwn = wanted.startsWith('.') && posix.join(posix.dirname(file), wanted).startsWith(own);
  if (isOwn || wanted === 'ninelight/game') return undefined;
  return 'A game imports only ninelight/game and its own folder.';
}

function importProblem(file, wanted) {
  const [folder] = file.split('/');
  if (folder === file) return undefined;
  if (!FOLDERS.includes(folder)) return `Give src/${folder} a place in scripts/lint-rules.mjs.`;
  if (/^games\/[^/]+\//.test(file)) return gameProblem(file, wanted);
  if (!wanted.startsWith('.')) return packageProblem(folder, wanted);
  const [other] = posix.join(posix.dirname(file), wanted).split('/');
  if (FOLDERS.slice(0, FOLDERS.indexOf(folder) + 1).includes(other)) return undefined;
  return `src/${folder} may not import src/${other}. See docs/architecture.md.`;
}

const imports = {
  create(context) {
    const check = ({ source }) => {
      const message = source?.value && importProblem(inSource(context), source.value);
      if (message) context.report({ node: source, message });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};

const nameNoGame = {
  create: (context) => ({
    Program() {
      const { sourceCode } = context;
      const own = /^games\/([^/]+)\//.exec(inSource(context))?.[1];
      for (const { 0: word, index } of sourceCode.text.matchAll(WORDS)) {
        const game = word.toLowerCase();
        if (game === own || !GAMES.includes(game)) continue;
        if (ORDINARY.includes(game) && !sourceCode.text.endsWith('games/', index)) continue;
        context.report({
          loc: sourceCode.getLocFromIndex(index),
          message: `Only src/games/${game} may name that game. Ask the Game contract instead.`,
        });
      }
    },
  }),
};

export default { meta: { name: 'ninelight' }, rules: { imports, 'name-no-game': nameNoGame } };
