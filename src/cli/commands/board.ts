import { Argument, type Command } from 'commander';
import { CHECKS, USUAL_CHECKS, type Check } from '../../bringup/doctor/check.ts';
import { BACKEND_NAMES, BACKENDS } from '../../ports/backends.ts';
import { choiceOption, examples, oneOf, portOption } from '../options.ts';

const BACKENDS_WITH_PINS = BACKEND_NAMES.filter(
  (name) => BACKENDS[name].hardware !== 'optional' && !BACKENDS[name].ignoresWiring,
);

function addFlashCommand(program: Command): void {
  const command = program
    .command('flash')
    .description('put the firmware on an Uno or a Nano, and read it back to check it')
    .addOption(portOption())
    .option('-y, --yes', "replace the board's sketch without asking")
    .option('--standalone', 'store the wiring and settings too, so that it plays with no computer')
    .option('--image <file>', 'an Intel HEX file to write in place of the shipped firmware')
    .addHelpText(
      'after',
      examples(
        'ninelight flash',
        'ninelight flash --port COM3 --yes',
        'ninelight flash --standalone',
      ),
    )
    .action(async () => {
      const { runFlash } = await import('../board/flash.ts');
      await runFlash(command.optsWithGlobals());
    });
}

function addPortsCommand(program: Command): void {
  const command = program
    .command('ports')
    .description('list the serial ports and mark the likely and known boards, opening none')
    .option(
      '--forget <port>',
      'stop opening the board on this port unasked; "all" forgets every one',
    )
    .addHelpText(
      'after',
      examples(
        'ninelight ports                        what is plugged in',
        'ninelight ports --forget /dev/ttyUSB0  that one is no longer a game board',
      ),
    )
    .action(async () => {
      const { runPorts } = await import('../board/ports.ts');
      await runPorts(command.optsWithGlobals());
    });
}

function addSetupCommand(program: Command): void {
  const command = program
    .command('setup')
    .description(
      'learn how the board is wired, from what lights and from pressed keys, and save it',
    )
    .addOption(portOption())
    .addOption(
      choiceOption(
        '--board <kind>',
        'firmata for a board with standard Firmata; emulated rehearses, and saves nothing',
        BACKENDS_WITH_PINS,
      ),
    )
    .addHelpText(
      'after',
      examples(
        'ninelight setup                   the board that was flashed or used before',
        'ninelight setup --port COM3       a board on a named port',
        'ninelight setup --board firmata   a Mega, or any board with standard Firmata',
        'ninelight setup --board emulated  see what it asks',
      ),
    )
    .action(async () => {
      const { runSetup } = await import('../board/setup.ts');
      await runSetup(command.optsWithGlobals());
    });
}

function addDoctorCommand(program: Command): void {
  const command = program
    .command('doctor')
    .description('check the board part by part, and say what to fix')
    .addArgument(
      new Argument('[checks...]', 'what to check; by default, all but the relay')
        .choices(CHECKS)
        .argParser((text, earlier: Check[] | undefined) => [
          ...(earlier ?? []),
          oneOf(CHECKS)(text),
        ]),
    )
    .addOption(portOption())
    .addOption(
      choiceOption(
        '--board <kind>',
        'firmata for a board with standard Firmata; emulated needs no hardware',
        BACKENDS_WITH_PINS,
      ),
    )
    .option('--ask', 'ask about lights, keys and sound without a terminal too, one answer a line')
    .option('--no-ask', 'check only what needs nobody beside the board')
    .addHelpText(
      'after',
      examples(
        'ninelight doctor                   check everything but the relay',
        'ninelight doctor leds keys         only these, on the way through port and firmware',
        'ninelight doctor relay             switch the relay on for a second',
        'ninelight doctor --no-ask --json   for a script',
        'ninelight doctor --board emulated  see what a healthy board looks like',
      ),
    )
    .action(async (checks: Check[]) => {
      const { runDoctor } = await import('../board/doctor.ts');
      await runDoctor(checks.length > 0 ? checks : USUAL_CHECKS, command.optsWithGlobals());
    });
}

export const BOARD_COMMANDS = [addFlashCommand, addPortsCommand, addSetupCommand, addDoctorCommand];
