// The commands `new` and `check`.
import { writeFile } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { codeOf, Failure, reasonOf, UsageError } from '../common/errors.ts';
import { printable, quoted } from '../common/printable.ts';
import { GAMES } from '../games/index.ts';
import { isGameFile } from '../grid/choices.ts';
import { gameId } from '../kit/check-shape.ts';
import { formatFinding, type GameFinding } from '../kit/findings.ts';
import { checkFile } from '../plugins/check-file.ts';
import { supervisor } from '../plugins/game-code.ts';
import type { CommonOptions } from './options.ts';
import { print, printJson, warn } from './output.ts';

export function starterGame(id: string): string {
  return `// A game for Ninelight. docs/writing-a-game.md, in its package, shows all that a game can have.
// Cells are numbered in reading order, from 0 (A1) to 8 (C3).
import { nine } from 'ninelight/game';

export default {
  id: '${id}',
  // The first position: any JSON. random(9) gives 0 to 8.
  deal: (random) => ({ lit: random(9), left: 5 }),
  rules: {
    // A new position, or undefined to refuse the key. Never change the old one.
    play: ({ lit, left }, [key]) =>
      key === lit ? { lit: (lit + left + 1) % 9, left: left - 1 } : undefined,
    // Undefined while the game goes on.
    outcome: ({ left }) => (left === 0 ? { result: 'won' } : undefined),
  },
  // Nine of 'dark', 'lit', 'half', 'green', 'red', [r, g, b] or { look, label }.
  look: ({ lit, left }) =>
    nine((cell) => (cell === lit && left > 0 ? { look: 'lit', label: String(left) } : 'dark')),
  texts: {
    'game.${id}': '${id}',
    'game.${id}.rule1': 'Press the lit key.',
    'game.${id}.rule2': 'Five hits win.',
  },
};
`;
}

export async function newGame(name: string, { json }: CommonOptions): Promise<void> {
  const file = /\.(m?js|ts)$/i.test(name) ? name : `${name}.mjs`;
  const id = basename(file).replace(/\.\w+$/, '');
  if (!gameId.test(id)) {
    throw new UsageError(`A game's name has ${gameId.wanted}, so it cannot be ${quoted(id)}.`);
  }
  await writeFile(file, starterGame(id), { flag: 'wx' }).catch((error: unknown) => {
    if (codeOf(error) === 'EEXIST') throw new UsageError(`${file} exists. Choose another name.`);
    throw new Failure(`${file} cannot be written (${reasonOf(error)}). Check its folder.`);
  });
  if (Object.hasOwn(GAMES, id.toLowerCase())) {
    warn(`${id} is a built-in game's id. This file takes its place when it is loaded.`);
  }
  if (json) return printJson({ file: resolve(file), id });
  const typed = printable(/\s/.test(file) ? `"${file}"` : file);
  print(`Wrote ${typed}. Play it as you edit, and then check it:`);
  // In a clone, the command is not installed.
  const { npm_package_name: owner, npm_lifecycle_event: script } = process.env;
  const command = owner === 'ninelight' && script === 'start' ? 'npm start --' : 'ninelight';
  print(`  ${command} play ${typed} --watch`);
  print(`  ${command} check ${typed}`);
}

export async function check(name: string, { json }: CommonOptions): Promise<void> {
  if (!isGameFile(name)) {
    throw new UsageError(
      `${quoted(name)} is not a game's file. Give its whole name, which ends in .js, .mjs or .ts.`,
    );
  }
  const file = resolve(name);
  const outsideCalls = new Set<string>();
  supervisor.report = (_file, text) => void outsideCalls.add(text);
  const found = await checkFile(file);
  // Lets the game's due timers and promises fail.
  await new Promise((done) => setTimeout(done));
  const findings: GameFinding[] = [
    ...found,
    ...Array.from(outsideCalls, (message) => ({ message })),
  ];
  const ok = findings.length === 0;
  if (!ok) process.exitCode = 1;
  if (json) {
    const listed = findings.map(({ message, place }) => ({ file, line: null, ...place, message }));
    return printJson({ file, ok, findings: listed });
  }
  for (const finding of findings) print(printable(formatFinding(finding)));
  const count = findings.length === 1 ? '1 finding' : `${findings.length || 'no'} findings`;
  print(printable(`${name}: ${count}.`));
}
