import { Argument, type Command } from 'commander';
import { CHECKS, USUAL_CHECKS, type Check } from '../../bringup/doctor/check.ts';
import { choiceOption, examples, oneOf, portOption } from '../options.ts';

export function addDoctorCommand(program: Command): void {
  const command = program
    .command('doctor')
    .description('check the board part by part, and say what to mend')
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
      choiceOption('--board <kind>', 'firmata for stock Firmata; emulated needs no hardware', [
        'serial',
        'firmata',
        'emulated',
      ]),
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
      const { runDoctor } = await import('./run.ts');
      await runDoctor(checks.length > 0 ? checks : USUAL_CHECKS, command.optsWithGlobals());
    });
}
