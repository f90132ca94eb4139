import { createInterface } from 'node:readline';
import { flash, flashFirmware } from '../../bringup/flash/flash.ts';
import { otherBoard, wrongBoard } from '../../bringup/flash/other-boards.ts';
import { checkImage } from '../../board/image.ts';
import { readImage, SHIPPED_IMAGE_PATH } from '../../ports/image-file.ts';
import { serialSystem } from '../../ports/system.ts';
import { Failure, UsageError } from '../../common/errors.ts';
import { printable } from '../../common/printable.ts';
import { choosePort, onceFree } from '../choose-port.ts';
import { settingsFor } from '../settings.ts';
import type { CommonOptions } from '../options.ts';
import { atTerminal, print, printJson, warn } from '../output.ts';
import { ProgressDisplay } from './progress.ts';

export interface FlashOptions {
  readonly port?: string;
  readonly yes?: boolean;
  readonly image?: string;
}

export async function runFlash(
  options: FlashOptions & CommonOptions,
  system = serialSystem(),
): Promise<void> {
  const imagePath = options.image ?? SHIPPED_IMAGE_PATH;
  const image = readImage(imagePath);
  checkImage(image, imagePath);
  const isOurs = options.image === undefined;
  const what = isOurs ? 'the Ninelight firmware' : printable(imagePath);

  // A damaged wiring file must not prevent flashing.
  const loaded = await settingsFor(options, { port: options.port }, { forSetup: true });
  const chosen = await choosePort(loaded, { system });
  const where = printable(chosen.path);
  const other = otherBoard(chosen.usb?.id);
  if (other) throw wrongBoard(chosen.path, other);
  const question = `Replace the sketch on ${where} with ${what}? The old one is not kept.`;
  const ask = atTerminal() ? askAtTerminal : askByLine;
  if (!options.yes && !(await ask(question))) throw new Failure('Nothing was written.');
  const port = await onceFree(() => system.open(chosen.path));
  const display = new ProgressDisplay(process.stderr);
  const write = isOurs ? flashFirmware : flash;
  const flashed = await write(port, image, (progress) => display.show(progress)).finally(() => {
    display.end();
    return port.close();
  });
  // `play` opens known boards without asking, and would keep resetting one that runs another sketch.
  if (isOurs) await chosen.remember();

  if (options.json) {
    const bytes = image.length;
    printJson({ port: chosen.path, image: imagePath, bytes, ...flashed, verified: true });
    return;
  }
  print(`Wrote ${what} to the ${flashed.chip} on ${where}.`);
  print(`All ${image.length} bytes read back correctly.`);
  if (isOurs) print('Next: `ninelight setup`, then `ninelight play`.');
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
