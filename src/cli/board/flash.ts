import { createInterface } from 'node:readline';
import { isDeepStrictEqual } from 'node:util';
import { flash, flashFirmware, type FlashProgress } from '../../bringup/flash/flash.ts';
import { otherBoard, wrongBoard } from '../../bringup/flash/other-boards.ts';
import { flashStandalone } from '../../bringup/standalone.ts';
import { checkImage } from '../../board/image.ts';
import { standaloneImage } from '../../board/standalone/stored.ts';
import { readImage, SHIPPED_IMAGE_PATH } from '../../ports/image-file.ts';
import { serialSystem } from '../../ports/system.ts';
import { Failure, UsageError } from '../../common/errors.ts';
import { printable } from '../../common/printable.ts';
import { DEFAULT_WIRING } from '../../grid/wiring.ts';
import { choosePort, openWhenFree } from './choose-port.ts';
import { settingsFor, standaloneSettings } from '../settings.ts';
import type { CommonOptions } from '../options.ts';
import { atTerminal, print, printJson, warn } from '../output.ts';
import { ProgressDisplay } from './progress.ts';

interface FlashOptions extends CommonOptions {
  readonly port?: string;
  readonly yes?: boolean;
  readonly image?: string;
  readonly standalone?: boolean;
}

const STANDARD_WIRING_NOTE =
  'This stores the standard wiring, and the board will drive those pins by itself. If yours is ' +
  'wired otherwise, first run `ninelight flash` and `ninelight setup`.';

export async function runFlash(options: FlashOptions, system = serialSystem()): Promise<void> {
  const imagePath = options.image ?? SHIPPED_IMAGE_PATH;
  const image = readImage(imagePath);
  checkImage(image, imagePath);
  const { standalone = false } = options;
  const isOurs = options.image === undefined || standalone;
  const what = options.image === undefined ? 'the Ninelight firmware' : printable(imagePath);

  // A wiring to store must suit our firmware. Otherwise, a damaged one must not prevent flashing.
  const loaded = await (standalone
    ? settingsFor(options, { port: options.port, board: 'serial' })
    : settingsFor(options, { port: options.port }, { forSetup: true }));
  const settings = standaloneSettings(loaded.settings);
  // An image with no place for the settings is refused before the board is touched.
  if (standalone) standaloneImage(image, settings);
  const chosen = await choosePort(loaded, { system });
  const where = printable(chosen.path);
  const other = otherBoard(chosen.usb?.id);
  if (other) throw wrongBoard(chosen.path, other);
  const isStandard = isDeepStrictEqual(settings.wiring, DEFAULT_WIRING);
  if (standalone && isStandard && !loaded.found.wiringFile) warn(STANDARD_WIRING_NOTE);
  const question = `Replace the sketch on ${where} with ${what}? The old one is not kept.`;
  const ask = atTerminal() ? askAtTerminal : askByLine;
  if (!options.yes && !(await ask(question))) throw new Failure('Nothing was written.');
  const port = await openWhenFree(() => system.open(chosen.path));
  const display = new ProgressDisplay(process.stderr);
  const report = (progress: FlashProgress): void => display.show(progress);
  const writing = standalone
    ? flashStandalone(port, image, settings, report)
    : (isOurs ? flashFirmware : flash)(port, image, report);
  const flashed = await writing.finally(() => {
    display.end();
    return port.close();
  });
  // `play` opens known boards without asking, and would keep resetting one that runs another sketch.
  if (isOurs) await chosen.remember();

  if (options.json) {
    printJson({
      port: chosen.path,
      image: imagePath,
      bytes: image.length,
      ...flashed,
      verified: true,
      standalone,
    });
    return;
  }
  print(`Wrote ${what} to the ${flashed.chip} on ${where}.`);
  print(`All ${image.length} bytes read back correctly.`);
  if (standalone) print('It has stored the wiring and settings, and plays with no computer.');
  else if (isOurs) print('Next: `ninelight setup`, then `ninelight play`.');
}

async function askAtTerminal(message: string): Promise<boolean> {
  const { confirm } = await import('@clack/prompts');
  return (await confirm({ message, initialValue: false, output: process.stderr })) === true;
}

async function askByLine(question: string): Promise<boolean> {
  warn(`${question} [y/N]`);
  const lines = createInterface({ input: process.stdin });
  const answer = await lines[Symbol.asyncIterator]().next();
  lines.close();
  process.stdin.destroy();
  if (answer.done) {
    throw new UsageError(
      'Nobody answered, so nothing was written. Add --yes to skip the question.',
    );
  }
  return /^y(es)?$/i.test(answer.value.trim());
}
