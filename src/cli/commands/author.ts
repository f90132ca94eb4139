import type { Command } from 'commander';
import { examples } from '../options.ts';

function addNewCommand(program: Command): void {
  program
    .command('new')
    .description('write a small working game to start from')
    .argument('<name>', 'its id; the file is NAME.mjs, and is never overwritten')
    .addHelpText('after', examples('ninelight new tap', 'ninelight new games/tap'))
    .action(async (name: string, _options: unknown, command: Command) => {
      const { newGame } = await import('../author.ts');
      await newGame(name, command.optsWithGlobals());
    });
}

function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description("find the mistakes in a game's file; the status is 1 if there are any")
    .argument('<file>', 'the file that exports the game')
    .addHelpText('after', examples('ninelight check tap.mjs', 'ninelight check tap.mjs --json'))
    .action(async (file: string, _options: unknown, command: Command) => {
      const { check } = await import('../author.ts');
      await check(file, command.optsWithGlobals());
    });
}

export const AUTHOR_COMMANDS = [addNewCommand, addCheckCommand];
