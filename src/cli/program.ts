import { Command, CommanderError } from 'commander';
import { Failure, messageOf } from '../common/errors.ts';
import { VERSION } from '../common/version.ts';
import { blameGame } from '../plugins/game-code.ts';
import { BOARD_COMMANDS } from './commands/board.ts';
import { GAME_COMMANDS } from './commands/games.ts';
import { VENUE_COMMANDS } from './commands/venue.ts';
import { examples, type GameHelp } from './options.ts';
import { exitWhenRead, warn, watchOutput } from './output.ts';

const NO_HELP: GameHelp = { argument: '', modes: '', playExamples: [], solveExamples: [] };

/** Each command loads its code only when it is run, so that start-up is quick. */
export function createProgram(help: GameHelp): Command {
  const program = new Command('ninelight')
    .description('Games on a nine-key light-up board, or without one.')
    .version(VERSION)
    .option('--json', 'write JSON for programs to read')
    .option('--config <file>', 'the settings file to use')
    .option('--data-dir <dir>', 'the folder for scores and known boards')
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Add --help for usage and examples.')
    .exitOverride()
    .addHelpText(
      'after',
      examples(
        'ninelight                            attract mode and the menu',
        'ninelight play GAME                  begin that game at once',
        'ninelight flash                      put the firmware on a new board',
        'ninelight kiosk --open               serve the display and open a browser',
        'ninelight web --open                 play in a browser, as a static site',
        'ninelight help play                  all about one command',
      ),
    );
  for (const add of [...GAME_COMMANDS, ...BOARD_COMMANDS, ...VENUE_COMMANDS]) add(program, help);
  return program;
}

function exitCodeFor(error: unknown): number {
  // Commander has printed its own message, or the help.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (error instanceof Failure) {
    warn(`ninelight: ${error.message}`);
    return error.exitCode;
  }
  const detail =
    process.env['NINELIGHT_DEBUG'] && error instanceof Error
      ? `\n${error.stack}`
      : '\nRun it again with NINELIGHT_DEBUG=1 to see where.';
  warn(`ninelight: unexpected error: ${messageOf(error)}${detail}`);
  return 1;
}

function onUncaught(error: unknown): void {
  // A command that has things to close listens for itself.
  if (process.listenerCount('uncaughtException') > 1 || blameGame(error)) return;
  process.exit(exitCodeFor(error));
}

export async function main(argv: readonly string[]): Promise<void> {
  watchOutput();
  process.on('uncaughtException', onUncaught);
  try {
    const asksForHelp = argv.some((word) => /^(-h|--help$|help$)/.test(word));
    const help = asksForHelp ? (await import('./game-help.ts')).GAME_HELP : NO_HELP;
    await createProgram(help).parseAsync(argv);
  } catch (error) {
    process.exitCode = exitCodeFor(error);
  }
  exitWhenRead();
}
