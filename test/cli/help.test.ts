import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { GAME_HELP } from '../../src/cli/game-help.ts';
import { createProgram } from '../../src/cli/program.ts';
import { ROOT } from '../support/command.ts';

const { commands } = createProgram(GAME_HELP);
const manual = readFileSync(join(ROOT, 'docs/commands.md'), 'utf8');

it.each(commands.map((command) => [command.name(), command] as const))(
  '%s has help with examples, and is in the manual with every flag',
  (name, command) => {
    let help = '';
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(help).toMatch(new RegExp(`Examples:[^]*ninelight ${name}`));
    expect(command.options.filter(({ description }) => !description)).toEqual([]);
    const words = [`ninelight ${name}`, ...command.options.map(({ long }) => long)];
    expect(words.filter((word) => !manual.includes(word))).toEqual([]);
  },
);
