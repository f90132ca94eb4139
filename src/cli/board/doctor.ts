import chalk from 'chalk';
import wrapAnsi from 'wrap-ansi';
import { runChecks } from '../../bringup/doctor/run-checks.ts';
import {
  NEEDS_PERSON,
  verdictText,
  type Check,
  type CheckResult,
} from '../../bringup/doctor/check.ts';
import { holdersOf, THIS_HOST } from '../../ports/linux.ts';
import { NOBODY } from '../../bringup/guide.ts';
import { printableLines } from '../../common/printable.ts';
import { atTerminal, print, printJson } from '../output.ts';
import { standaloneSettings } from '../settings.ts';
import { BoardSession, boardSettingsFor, openGuide, type BoardOptions } from './session.ts';

const STYLES = { ok: 'green', warning: 'yellow', failed: 'red', skipped: 'dim' } as const;
const STATUS_WIDTH = 9;
const CHECK_WIDTH = 10;
const INDENT = STATUS_WIDTH + CHECK_WIDTH;

/** One line for a pipe; at a terminal, wrapped under the message's own column. */
function resultText({ check, status, message }: CheckResult): string {
  const { isTTY, columns } = process.stdout;
  const text = printableLines(message);
  const wrapped = isTTY && columns > 2 * INDENT ? wrapAnsi(text, columns - INDENT) : text;
  const word = status.padEnd(STATUS_WIDTH);
  const styled = process.env['NO_COLOR'] ? word : chalk[STYLES[status]](word);
  return styled + check.padEnd(CHECK_WIDTH) + wrapped.replaceAll('\n', `\n${' '.repeat(INDENT)}`);
}

interface DoctorOptions extends BoardOptions {
  readonly ask?: boolean;
}

export async function runDoctor(checks: readonly Check[], options: DoctorOptions): Promise<void> {
  const loaded = await boardSettingsFor(options);
  const session = new BoardSession(options, loaded, loaded.settings.wiring);
  const attended = options.ask ?? atTerminal();
  const guide = attended ? await openGuide() : NOBODY;
  const results: CheckResult[] = [];
  try {
    await runChecks({
      checks,
      attended,
      wiring: loaded.settings.wiring,
      tuning: loaded.settings.board,
      standalone: standaloneSettings(loaded.settings),
      openPort: session.openPort,
      otherUsersOf: (port) => holdersOf(port.name, THIS_HOST),
      openBench: (port) => session.openBench(port, guide),
      report(check, finding) {
        results.push({ check, ...finding });
        if (!options.json) print(resultText({ check, ...finding }));
      },
    });
  } finally {
    guide.close?.();
    session.close();
  }
  const ok = results.every(({ status }) => status !== 'failed');
  if (options.json) printJson({ ok, results });
  else print(`\n${verdictText(results)}`);
  if (!options.json && results.some(({ message }) => message.endsWith(NEEDS_PERSON))) {
    print('Run this in a terminal, without --no-ask, for the checks that need you.');
  }
  if (!ok) process.exitCode = 1;
}
