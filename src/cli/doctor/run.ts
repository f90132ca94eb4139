import chalk from 'chalk';
import wrapAnsi from 'wrap-ansi';
import { runChecks } from '../../bringup/doctor/run-checks.ts';
import type { Check, Finding } from '../../bringup/doctor/check.ts';
import { explainHolders } from '../../ports/advice.ts';
import { THIS_HOST } from '../../ports/linux.ts';
import { NOBODY } from '../../bringup/setup/guide.ts';
import { printableLines } from '../../common/printable.ts';
import { atTerminal, print, printJson } from '../output.ts';
import { Connection, boardSettingsFor, openGuide, type BoardOptions } from '../setup/connection.ts';

interface Result extends Finding {
  readonly check: Check;
}

const STYLES = { ok: 'green', warning: 'yellow', failed: 'red', skipped: 'dim' } as const;
const STATUS_WIDTH = 9;
const CHECK_WIDTH = 10;
const INDENT = STATUS_WIDTH + CHECK_WIDTH;

/** One line for a pipe; at a terminal, wrapped under the message's own column. */
function resultText({ check, status, message }: Result): string {
  const { isTTY, columns } = process.stdout;
  const text = printableLines(message);
  const wrapped = isTTY && columns > 2 * INDENT ? wrapAnsi(text, columns - INDENT) : text;
  const word = status.padEnd(STATUS_WIDTH);
  const styled = process.env['NO_COLOR'] ? word : chalk[STYLES[status]](word);
  return styled + check.padEnd(CHECK_WIDTH) + wrapped.replaceAll('\n', `\n${' '.repeat(INDENT)}`);
}

function verdictText(results: readonly Result[]): string {
  const checksWith = (status: Finding['status']): string =>
    [
      ...new Set(results.filter((result) => result.status === status).map(({ check }) => check)),
    ].join(', ');
  const [failed, warned, skipped] = (['failed', 'warning', 'skipped'] as const).map(checksWith);
  return [
    failed ? `Faults to mend: ${failed}.` : 'No fault was found.',
    warned && `Worth a look: ${warned}.`,
    skipped && `Not fully checked: ${skipped}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export interface DoctorOptions extends BoardOptions {
  readonly ask?: boolean;
}

export async function runDoctor(checks: readonly Check[], options: DoctorOptions): Promise<void> {
  const loaded = await boardSettingsFor(options);
  const connection = new Connection(options, loaded, loaded.settings.wiring);
  const attended = options.ask ?? atTerminal();
  const guide = attended ? await openGuide() : NOBODY;
  const results: Result[] = [];
  try {
    await runChecks({
      checks,
      attended,
      wiring: loaded.settings.wiring,
      tuning: loaded.settings.board,
      openPort: connection.openPort,
      sharersOf: (port) => explainHolders(port.name, THIS_HOST),
      openBench: (port) => connection.openBench(port, guide),
      report(check, finding) {
        results.push({ check, ...finding });
        if (!options.json) print(resultText({ check, ...finding }));
      },
    });
  } finally {
    guide.close?.();
    connection.close();
  }
  const ok = results.every(({ status }) => status !== 'failed');
  if (options.json) printJson({ ok, results });
  else print(`\n${verdictText(results)}`);
  if (!ok) process.exitCode = 1;
}
