import type { Command } from 'commander';
import { examples, wholeNumber, type GameHelp } from '../options.ts';

export function addWebCommand(program: Command, help: GameHelp): void {
  const command = program
    .command('web')
    .description('serve or write the arcade as a site that plays in any browser')
    .argument('[games...]', `the menu, in place of play.games: ${help.argument}`)
    .option('--out <path>', 'write the site to this folder, or as one file if it ends in .html')
    .option(
      '--http-port <number>',
      "the site's port; default 8090, and 0 picks a free one",
      wholeNumber(0, 65535),
    )
    .option('--open', 'open the site in a browser')
    .option('--watch', "reload the page each time that a game's file is saved")
    .addHelpText(
      'after',
      examples(
        'ninelight web --open',
        'ninelight web ./my-game.mjs --watch',
        'ninelight web --out site',
        'ninelight web ./my-game.mjs --out my-game.html',
      ),
    )
    .action(async (games: string[]) => {
      const { web } = await import('../web.ts');
      await web(games, command.optsWithGlobals());
    });
}
