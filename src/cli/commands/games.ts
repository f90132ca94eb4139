import type { Command } from 'commander';
import { EFFECT_LEVELS, OPPONENTS, PALETTE_NAMES, SIDES } from '../../grid/choices.ts';
import { BACKEND_NAMES } from '../../ports/backends.ts';
import { choiceOption, examples, portOption, wholeNumber, type GameHelp } from '../options.ts';
import type { PlayOptions } from '../play/play.ts';

/** The flags of every command that shows a game. None has a default, or it would beat the settings. */
function addBoardFlags(command: Command): Command {
  return command
    .optionsGroup('Board, light and sound:')
    .addOption(
      choiceOption(
        '--board <kind>',
        'auto, the default, is the simulator joined by a known board when it answers',
        BACKEND_NAMES,
      ),
    )
    .addOption(portOption('the serial port to wait for; alone, it implies --board serial'))
    .addOption(
      choiceOption('--effects <level>', 'how much the lights do; default full', EFFECT_LEVELS),
    )
    .option('--brightness <percent>', 'of the LEDs, from 1 to 100', wholeNumber(1, 100))
    .addOption(choiceOption('--palette <name>', 'the colours to use', PALETTE_NAMES))
    .option('--mute', 'start with the sound off');
}

function addGameFlags(command: Command, help: GameHelp, forced: PlayOptions): Command {
  command
    .argument('[game]', `${help.argument}; without one, attract mode and the menu`)
    .optionsGroup('Game:')
    .option('--position <position>', 'the first deal, written as for `solve`')
    .option('--watch', "play a game's file anew each time that it is saved")
    .option(
      '--seed <number>',
      'deal the same boards every time',
      wholeNumber(0, Number.MAX_SAFE_INTEGER),
    )
    .option('--level <number>', "the game's campaign, from this level", wholeNumber(0, Infinity))
    .option('--mode <mode>', `how to play; by default the first way. ${help.modes}`)
    .addOption(
      choiceOption('--opponent <opponent>', 'who plays the other side; default human', OPPONENTS),
    )
    .addOption(
      choiceOption('--side <side>', 'your side against the computer; default green', SIDES),
    );
  return addBoardFlags(command)
    .optionsGroup('Kiosk:')
    .option(
      '--kiosk',
      forced.kiosk ? 'serve the display, as this command always does' : 'also serve the display',
    )
    .option(
      '--http-port <number>',
      "the display's port; default 8080, and 0 picks a free one",
      wholeNumber(0, 65535),
    )
    .option('--host <address>', 'listen here instead of on loopback; other machines can only watch')
    .option('--open', 'serve the display and open it in a browser')
    .action(async (game: string | undefined) => {
      const program = command.parent;
      const typed = program?.args[0] === command.name();
      const commands = typed ? undefined : program?.commands.map((other) => other.name());
      const { play } = await import('../play/play.ts');
      await play(game, { ...command.optsWithGlobals(), ...forced, commands });
    });
}

function addPlayCommands(program: Command, help: GameHelp): void {
  const play = program
    .command('play', { isDefault: true })
    .description('play on the board or in the terminal (the default)');
  addGameFlags(play, help, {}).addHelpText(
    'after',
    `\nWithout a terminal, or with --json, it reads one input a line from stdin:\n` +
      `press A1 (or press 7), start, hint, undo, colour, menu, mute, reset, solve, quit.\n` +
      examples(
        ...help.playExamples,
        'ninelight play ./my-game.mjs --watch',
        'ninelight play --board emulated',
        'ninelight play --port COM3',
      ),
  );
  const kiosk = program
    .command('kiosk')
    .description('play, and serve the full-screen display (play --kiosk)');
  addGameFlags(kiosk, help, { kiosk: true }).addHelpText(
    'after',
    examples(
      'ninelight kiosk --open',
      'ninelight kiosk --board serial --host 0.0.0.0 --http-port 8000',
    ),
  );
}

function addReplayCommand(program: Command): void {
  const command = program
    .command('replay')
    .description('play a stored game back, on any board')
    .argument('[id]', 'the id that `scores` lists, or its first characters; by default the last')
    .argument('[file]', "the game's file, if it is a plug-in that the settings do not name")
    .option(
      '--speed <times>',
      'this many times faster, up to 100, with reduced effects',
      wholeNumber(1, 100),
    );
  addBoardFlags(command)
    .addHelpText(
      'after',
      examples(
        'ninelight replay',
        'ninelight replay 7kq2 --port COM3',
        'ninelight replay last ./my-game.mjs',
        'ninelight replay --json --speed 100',
      ),
    )
    .action(async () => {
      const { replay } = await import('../play/replay.ts');
      await replay(command.args, command.optsWithGlobals());
    });
}

function addSolveCommand(program: Command, help: GameHelp): void {
  const command = program
    .command('solve')
    .description('give the exact solution of a position')
    .argument('<game>', help.argument)
    .argument('<position...>', 'rows from the top; "-" reads one position a line from stdin')
    .option(
      '--states <count>',
      'states per cell, 2 or 3, in a game that has both',
      wholeNumber(2, 3),
    )
    .option('--target <position>', 'the pattern to make, in a game that has patterns')
    .addHelpText(
      'after',
      examples(...help.solveExamples, 'ninelight solve ./my-game.mjs - --json < positions.txt'),
    )
    .action(async (game: string, position: string[]) => {
      const { solve } = await import('../solve.ts');
      await solve(game, position.join(' '), command.optsWithGlobals());
    });
}

function addNewCommand(program: Command): void {
  const command = program
    .command('new')
    .description('write a small working game to start from')
    .argument('<name>', 'its id; the file is NAME.mjs, and is never overwritten')
    .addHelpText('after', examples('ninelight new tap', 'ninelight new games/tap'))
    .action(async (name: string) => {
      const { newGame } = await import('../author.ts');
      await newGame(name, command.optsWithGlobals());
    });
}

function addCheckCommand(program: Command): void {
  const command = program
    .command('check')
    .description("find the mistakes in a game's file; the status is 1 if there are any")
    .argument('<file>', 'the file that exports the game')
    .addHelpText('after', examples('ninelight check tap.mjs', 'ninelight check tap.mjs --json'))
    .action(async (file: string) => {
      const { check } = await import('../author.ts');
      await check(file, command.optsWithGlobals());
    });
}

function addWebCommand(program: Command, help: GameHelp): void {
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

export const GAME_COMMANDS = [
  addPlayCommands,
  addSolveCommand,
  addReplayCommand,
  addNewCommand,
  addCheckCommand,
  addWebCommand,
];
