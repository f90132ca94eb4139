// A board that plays with no computer: storing its settings, and noticing when they are out of date.
import { phrases } from '../board/phrases.ts';
import { START_BAUD, type Port } from '../board/port.ts';
import type { Probe } from '../board/probe.ts';
import { storesAnotherWiring } from '../board/reasons.ts';
import { openSerialProbe } from '../board/serial/probe.ts';
import { standaloneImage, storedFor, type StandaloneSettings } from '../board/standalone/stored.ts';
import { Failure } from '../common/errors.ts';
import { relayOf } from '../grid/wiring.ts';
import { ok, warning, type Finding } from './doctor/check.ts';
import { flashFirmware, type Flashed, type FlashProgress } from './flash/flash.ts';

/**
 * Compares what the board has stored with these settings. Undefined if it has stored nothing.
 * From then on, the board plays by itself only if the wiring was the same.
 */
export async function checkStored(
  probe: Probe,
  settings: StandaloneSettings,
): Promise<Finding | undefined> {
  const wanted = storedFor(settings);
  const stored = await probe.stored?.(wanted.wiringCrc);
  const flashAgain = `Run ${phrases.flashStandalone} again.`;
  if (stored?.state === 'damaged') {
    return warning(
      `The board's stored settings are damaged, so it stays dark with no computer. ${flashAgain}`,
    );
  }
  if (stored?.state !== 'whole') return undefined;
  if (stored.wiringCrc !== wanted.wiringCrc) return warning(storesAnotherWiring());
  if (stored.settingsCrc !== wanted.settingsCrc) {
    return warning(
      `The light, sound or idle times that the board has stored differ from the settings. ${flashAgain}`,
    );
  }
  return ok('It plays with no computer too, and what it has stored matches the settings.');
}

/**
 * Flashes our firmware with these settings, and asks the running firmware whether it accepts them.
 * That last step closes the port. The wiring must be one that suits an Uno.
 */
export async function flashStandalone(
  port: Port,
  image: Uint8Array,
  settings: StandaloneSettings,
  report: (progress: FlashProgress) => void,
): Promise<Flashed> {
  const flashed = await flashFirmware(port, standaloneImage(image, settings), report);
  await port.setBaudRate(START_BAUD);
  const tuning = { ...settings.tuning, fastLink: false };
  const probe = await openSerialProbe(port, tuning, relayOf(settings.wiring));
  const stored = await checkStored(probe, settings).finally(() => probe.close());
  if (stored?.status === 'ok') return flashed;
  throw new Failure(
    'The firmware was written, but does not accept the stored wiring, so the board will not play ' +
      `with no computer. Run ${phrases.setup}, and then ${phrases.flashStandalone} again.`,
  );
}
