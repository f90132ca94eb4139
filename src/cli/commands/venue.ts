import { Argument, type Command } from 'commander';
import { BACKEND_NAMES } from '../../ports/backends.ts';
import { CSV_TABLES } from '../../store/journal/csv-tables.ts';
import { choiceOption, examples, oneOf, portOption, wholeNumber } from '../options.ts';

function addScoresCommand(program: Command): void {
  const scores = program
    .command('scores')
    .description('show best scores, results, games a day and visits')
    .addOption(
      choiceOption('--csv [table]', 'write CSV for a spreadsheet', CSV_TABLES).preset('summary'),
    )
    .option('--from <date>', 'count from this day on, such as 2026-12-01 or today')
    .option('--to <date>', 'count up to and including this day')
    .option('--all', 'count what was hidden or came before a reset')
    .addHelpText(
      'after',
      examples(
        'ninelight scores                          the tables, and recent games to replay',
        'ninelight scores --csv games > games.csv  every game, one a row',
        'ninelight scores --from 2026-12-01        games and visits since that day',
        'ninelight scores hide k7mq2xbd            take an entry off the tables',
        'ninelight scores reset                    start the tables afresh',
      ),
    )
    .action(async () => {
      const { showScores } = await import('../scores/run.ts');
      await showScores(scores.optsWithGlobals());
    });
  addHideCommand(scores, 'hide', 'take a game, or its campaign run, off the best tables');
  addHideCommand(scores, 'unhide', 'put a hidden entry back');
  const reset = scores
    .command('reset')
    .description('start the tables afresh; every game stays in the journal')
    .addHelpText('after', examples('ninelight scores reset'))
    .action(async () => {
      const { resetScores } = await import('../scores/run.ts');
      await resetScores(reset.optsWithGlobals());
    });
}

function addHideCommand(scores: Command, name: 'hide' | 'unhide', description: string): void {
  const command = scores
    .command(name)
    .description(description)
    .argument('<id>', "the entry's id as `ninelight scores` shows it, or the start of it")
    .addHelpText('after', examples(`ninelight scores ${name} k7mq2xbd`))
    .action(async (id: string) => {
      const { hideScore } = await import('../scores/run.ts');
      await hideScore(id, name === 'hide', command.optsWithGlobals());
    });
}

function addConfigCommand(program: Command): void {
  const command = program
    .command('config')
    .description('show the settings in force and where each came from')
    .option('--texts', 'print every text as TOML, ready to translate')
    .option('--example', 'print a settings file with every setting explained')
    .addHelpText(
      'after',
      examples(
        'ninelight config                      the values, and the files they are read from',
        'ninelight config --config cafe.toml   check a settings file',
        'ninelight config --example            a settings file to start from',
        'ninelight config --texts              a [texts] table to start a translation from',
      ),
    )
    .action(async () => {
      const { runConfig } = await import('../config/run.ts');
      await runConfig(command.optsWithGlobals());
    });
}

const PARTS = ['unit', 'udev', 'browser', 'autostart'];

function addServiceCommand(program: Command): void {
  const command = program
    .command('service')
    .description('print what a Linux machine needs to boot into the kiosk; it changes nothing')
    .addArgument(
      new Argument('[part]', 'one file alone; by default, a script that installs them all')
        .choices(PARTS)
        .argParser(oneOf(PARTS)),
    )
    .option('--user <name>', 'the account that runs the kiosk; by default yours, and never root')
    .addOption(choiceOption('--board <kind>', "the kiosk's board", BACKEND_NAMES))
    .addOption(portOption())
    .option('--host <address>', 'the address that the kiosk listens on')
    .option('--http-port <number>', "the kiosk's network port", wholeNumber(1, 65_535))
    .addHelpText(
      'after',
      examples(
        'ninelight service                            read what would be installed',
        'ninelight service | sudo sh                  install it and start the kiosk',
        'ninelight service unit > ninelight.service   only the systemd unit',
        'ninelight service udev | sudo tee /etc/udev/rules.d/70-ninelight.rules',
      ),
    )
    .action(async (part: string | undefined) => {
      const { runService } = await import('../service/run.ts');
      await runService(part, command.optsWithGlobals());
    });
}

export const VENUE_COMMANDS = [addScoresCommand, addConfigCommand, addServiceCommand];
