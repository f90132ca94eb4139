// The checks in order, and the three that come before any part: port, firmware and link.
import { phrases } from '../../board/phrases.ts';
import { Failure } from '../../common/errors.ts';
import { printable } from '../../common/printable.ts';
import { START_BAUD, type Port } from '../../board/port.ts';
import { Stopped } from '../guide.ts';
import { checkStored } from '../standalone.ts';
import { WRONG_TIMING_ADVICE } from '../words.ts';
import type { Workbench } from '../workbench.ts';
import { CHECKS, failed, ok, skipped, warning } from './check.ts';
import type { BoardUnderTest, Check, Finding } from './check.ts';
import { checkKeys } from './keys.ts';
import { checkLeds } from './lights.ts';
import { checkPiezo, checkRelay } from './outputs.ts';

interface CheckRun extends Omit<BoardUnderTest, 'bench'> {
  readonly checks: readonly Check[];
  openPort(): Promise<Port>;
  /** The other programs that have the port open, if any do. */
  otherUsersOf(port: Port): string | undefined;
  openBench(port: Port): Promise<Workbench>;
  report(check: Check, finding: Finding): void;
}

const ROUND_TRIPS = 21;
/** Between a healthy bridge's few milliseconds and the 16 of an FTDI that holds its replies. */
const SLOW_ROUND_TRIP_MS = 12;

function judgePort(port: Port, others: string | undefined): Finding {
  const name = printable(port.name);
  return others
    ? warning(`${name} opens, but ${others} has it open too and may take its bytes. Close that.`)
    : ok(`${name} opens.`);
}

async function* checkFirmware({ bench, standalone }: BoardUnderTest): AsyncGenerator<Finding> {
  const { probe } = bench;
  yield ok(printable(`${probe.firmware.name} ${probe.firmware.version} answers.`));
  if (probe.wrongTiming) yield warning(WRONG_TIMING_ADVICE);
  const stored = standalone && (await checkStored(probe, standalone));
  if (stored) yield stored;
}

function judgeSpeed({ probe, hasOurFirmware }: Workbench, fastLink: boolean): Finding {
  const { baudRate } = probe;
  if (baudRate > START_BAUD || !hasOurFirmware) return ok(`${baudRate} baud.`);
  if (!fastLink) return ok(`${baudRate} baud, ${phrases.whySlowLink}.`);
  return warning(
    `${baudRate} baud: the step up to the fast link failed, so effects run at half their frame rate. ` +
      'Try a shorter cable with no hub, or set fast_link = false under [board] to stop trying.',
  );
}

function judgeRoundTrips(times: readonly number[]): Finding {
  const sorted = times.toSorted((a, b) => a - b);
  const quantile = (share: number): number => sorted[Math.floor(share * (times.length - 1))] ?? 0;
  const seen = `A round trip takes ${quantile(0.5).toFixed(1)} ms (median of ${times.length}; slowest ${quantile(1).toFixed(1)}).`;
  // A bridge that holds replies slows them all; a busy computer slows only some.
  if (quantile(0.25) < SLOW_ROUND_TRIP_MS) return ok(seen);
  return warning(
    `${seen} Lights will lag behind keys. An FTDI bridge holds replies for 16 ms unless its ` +
      "latency timer is set to 1 in the driver's settings; a busy computer or a hub can do the same.",
  );
}

async function* checkLink({ bench, tuning }: BoardUnderTest): AsyncGenerator<Finding> {
  const times: number[] = [];
  while (times.length < ROUND_TRIPS)
    times.push(await bench.withProbe((probe) => probe.roundTrip()));
  yield judgeSpeed(bench, tuning.fastLink);
  yield judgeRoundTrips(times);
}

const BOARD_CHECKS = {
  firmware: checkFirmware,
  link: checkLink,
  leds: checkLeds,
  keys: checkKeys,
  piezo: (board: BoardUnderTest) => [checkPiezo(board)],
  relay: (board: BoardUnderTest) => [checkRelay(board)],
};

/**
 * The port and the firmware are always checked before a later check. If one check loses the
 * board, the rest are reported as skipped.
 */
export async function runChecks(run: CheckRun): Promise<void> {
  const later = CHECKS.filter((check) => check !== 'port').filter((check) =>
    run.checks.some((asked) => asked === check || (check === 'firmware' && asked !== 'port')),
  );
  let current: Check = 'port';
  let port: Port | undefined;
  let bench: Workbench | undefined;
  try {
    port = await run.openPort();
    run.report('port', judgePort(port, run.otherUsersOf(port)));
    for (const check of later) {
      current = check;
      bench ??= await run.openBench(port);
      const findings = BOARD_CHECKS[check]({ ...run, bench });
      for await (const finding of findings) run.report(check, finding);
    }
  } catch (error) {
    if (!(error instanceof Failure) || error instanceof Stopped) throw error;
    run.report(current, failed(error.message));
    for (const check of CHECKS.slice(CHECKS.indexOf(current) + 1)) {
      if (!run.checks.includes(check)) continue;
      run.report(check, skipped('Not checked: the board is out of reach.'));
    }
  } finally {
    await (bench ?? port)?.close();
  }
}
