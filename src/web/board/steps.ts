// The command's flash, setup and doctor, as the dialog runs them.
import firmware from 'firmware.hex';
import { parseImage } from '../../board/image.ts';
import type { Connector, Port } from '../../board/port.ts';
import { storesAnotherWiring } from '../../board/reasons.ts';
import { openSerialProbe } from '../../board/serial/probe.ts';
import { wiringCrcOf, type StandaloneSettings } from '../../board/standalone/stored.ts';
import { openWorkbench, type BoardAccess } from '../../bringup/connect.ts';
import { USUAL_CHECKS, verdictText, type CheckResult } from '../../bringup/doctor/check.ts';
import { runChecks } from '../../bringup/doctor/run-checks.ts';
import { flashFirmware } from '../../bringup/flash/flash.ts';
import { Stopped } from '../../bringup/guide.ts';
import { learnWiring } from '../../bringup/setup/learn.ts';
import { flashStandalone } from '../../bringup/standalone.ts';
import type { Workbench } from '../../bringup/workbench.ts';
import { Failure } from '../../common/errors.ts';
import {
  BUILT_IN_LED_PIN,
  DEFAULT_TUNING,
  DEFAULT_WIRING,
  parsePin,
  pinName,
  USABLE_PINS,
} from '../../grid/wiring.ts';
import type { DialogGuide } from './guide.ts';
import { safeWiring, withRelay, type Kept } from './kept.ts';

/** A change of speed would reset the board. */
export const TUNING = { ...DEFAULT_TUNING, fastLink: false };

const NOTHING_WRITTEN = 'Nothing was written.';

/** What a step works with. */
export interface Job {
  readonly guide: DialogGuide;
  readonly connector: Connector;
  readonly kept: () => Kept | undefined;
  readonly keep: (kept: Kept) => Promise<void>;
}

export async function askForRelay({ guide, kept, keep }: Job): Promise<void> {
  const known = kept()?.relay;
  const wired = await guide.ask({
    id: 'relay-wired',
    text: 'Is a relay wired to the board, as for a lock? This page never switches one, but it has to know which pin to leave alone.',
    choices: {
      ...(known && { same: `Yes, still on ${pinName(known.pin)}` }),
      no: 'No relay',
      yes: known ? 'Yes, on another pin' : 'Yes',
    } as Record<string, string>,
  });
  if (wired === 'same') return;
  if (wired === 'no') return keep({ ...kept(), relay: null });
  // The earlier answer is wrong from here on, even if the person leaves without naming a pin.
  await keep({ ...kept(), relay: undefined });
  const names = USABLE_PINS.map(pinName);
  const choices = Object.fromEntries(names.map((name) => [name, name]));
  const pin = parsePin(
    (await guide.ask({ id: 'relay-pin', text: 'On which pin?', choices })) ?? '',
  );
  if (pin === undefined || pin === BUILT_IN_LED_PIN) {
    throw new Failure(
      'The bootloader blinks D13 at every reset, which would switch the relay. Move it to another pin.',
    );
  }
  // Kept at once, so that the pin is left alone even if the person leaves now.
  await keep({ ...kept(), relay: { pin, active: known?.active ?? 'high' } });
  const active = await guide.ask({
    id: 'relay-active',
    text: 'Which level switches it on? That goes in the wiring file, for the ninelight command.',
    choices: { high: 'High', low: 'Low' },
  });
  if (active) await keep({ ...kept(), relay: { pin, active } });
}

const warnBeforeUnload = (event: Event): void => event.preventDefault();

/** Closing the dialog ends the search for the bootloader. A write that has begun is finished. */
async function write({ guide, connector }: Job, flash: typeof flashFirmware): Promise<void> {
  const image = parseImage(firmware);
  const port = await connector.open();
  let hasBegun = false;
  const isCancelled = (): boolean => guide.left.aborted && !hasBegun;
  guide.left.addEventListener('abort', () => isCancelled() && void port.close());
  addEventListener('beforeunload', warnBeforeUnload);
  try {
    const { chip } = await flash(port, image, (progress) => {
      if (isCancelled()) throw new Stopped(NOTHING_WRITTEN);
      hasBegun ||= progress.step === 'writing';
      guide.showProgress(progress);
    });
    guide.say('ok', `Wrote the ${chip}. All ${image.length} bytes read back correctly.`);
  } catch (error) {
    throw isCancelled() ? new Stopped(NOTHING_WRITTEN) : error;
  } finally {
    removeEventListener('beforeunload', warnBeforeUnload);
    guide.showProgress();
    await port.close();
  }
}

export async function flashBoard(job: Job): Promise<void> {
  const answer = await job.guide.ask({
    id: 'flash',
    text: "Replace the sketch on the board with Ninelight's firmware? The old one is not kept.",
    choices: { yes: 'Yes, replace it', no: 'No, keep what it has' },
  });
  if (answer === 'yes') await write(job, flashFirmware);
}

export async function flashToPlayAlone(
  job: Job,
  settings: Omit<StandaloneSettings, 'wiring' | 'tuning'>,
): Promise<void> {
  const wiring = safeWiring(job.kept());
  const answer = await job.guide.ask({
    id: 'standalone',
    text: 'Flash the board so that it plays on any USB supply? It keeps the wiring, and the settings for light and sound.',
    choices: { yes: 'Yes, flash it', no: 'No' },
  });
  if (answer !== 'yes') throw new Stopped(NOTHING_WRITTEN);
  const stored = { ...settings, wiring, tuning: TUNING };
  await write(job, (port, image, report) => flashStandalone(port, image, stored, report));
  job.guide.note('It plays by itself whenever no page or program has it. Press a key on it.');
}

/** The chip is never told of the relay, and its pin is not among those that may be probed. */
function openBench({ connector, guide, kept }: Job, port: Port): Promise<Workbench> {
  const access: BoardAccess = {
    connector,
    expectsOurFirmware: true,
    async openProbe(opened) {
      const probe = await openSerialProbe(opened, TUNING);
      return Object.assign(probe, { pins: probe.pins.filter((pin) => pin !== kept()?.relay?.pin) });
    },
  };
  return openWorkbench(access, port, guide, true);
}

/** Ask for the relay first. */
export async function learnBoard(job: Job): Promise<void> {
  const kept = job.kept();
  const bench = await openBench(job, await job.connector.open());
  const usual = withRelay(kept?.wiring ?? DEFAULT_WIRING, kept);
  try {
    const { relayPin: _pin, relayActive: _active, ...wiring } = await learnWiring(bench, usual);
    const wiringCrc = wiringCrcOf({ wiring, tuning: TUNING });
    // A board that has just been unplugged is told when it next plays.
    const stored = await bench.probe.stored?.(wiringCrc).catch(() => undefined);
    if (stored?.state === 'whole' && stored.wiringCrc !== wiringCrc) {
      job.guide.warn(storesAnotherWiring());
    }
    await job.keep({ ...kept, wiring });
  } finally {
    await bench.close();
  }
}

export async function checkBoard(job: Job): Promise<void> {
  const results: CheckResult[] = [];
  await runChecks({
    checks: USUAL_CHECKS,
    attended: true,
    wiring: safeWiring(job.kept()),
    tuning: TUNING,
    openPort: () => job.connector.open(),
    otherUsersOf: () => undefined,
    openBench: (port) => openBench(job, port),
    report(check, finding) {
      results.push({ check, ...finding });
      job.guide.say(finding.status, `${check}: ${finding.message}`);
    },
  });
  job.guide.note(verdictText(results));
}
