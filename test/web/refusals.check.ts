import { expect, it } from 'vitest';
import { standaloneImage } from '../../src/board/standalone/stored.ts';
import { DEFAULT_TUNING, DEFAULT_WIRING } from '../../src/grid/wiring.ts';
import { readImage } from '../../src/ports/emulator.ts';
import { BOOTLOADERS, NEEDS_BOOTLOADERS } from '../emulator/fixtures.ts';
import { button } from '../kiosk/browser.ts';
import { describeWith } from '../support/programs.ts';
import { startPtyBoard } from '../support/pty-board.ts';
import { chromiumWithPort, NEEDS_SERIAL } from './serial-chromium.ts';
import { hostSite, visit } from './site.ts';
import { answer, inspect, messagesOn, noticeOn, siteOfTap, SLOW, untilAsked } from './wizard.ts';
import { ENDLESS_LOOP, resetUntilWriting } from './wizard.ts';

/** The open dialog, on a page that may use this board's port. */
async function dialogFor(options) {
  const { url } = await hostSite(await siteOfTap());
  const board = await startPtyBoard(options);
  const browser = await chromiumWithPort(board.path, url);
  const page = await visit(await browser.newPage(), url);
  await button(page, 'Your board').click();
  return { board, page };
}

async function expectMessage(page, name, pattern) {
  await expect.poll(messagesOn(page), SLOW).toMatch(pattern);
  expect(await messagesOn(page)()).not.toMatch(/`|--/);
  await inspect(page, name);
}

describeWith({ ...NEEDS_SERIAL, ...NEEDS_BOOTLOADERS }, 'the Board dialog', () => {
  it('refuses a chip with no bootloader, and then a Mega, and names the next step', async () => {
    const { page } = await dialogFor({ image: ENDLESS_LOOP });
    await button(page, 'Set up a board').click();
    await answer(page, 'relay-wired', 'No relay');
    await answer(page, 'flash', 'Yes');
    await page.getByText('Press and let go of its reset button').waitFor();
    await inspect(page, 'needs-reset');

    await button(page, 'Close').click();
    await expect
      .poll(noticeOn(page), { timeout: 20_000 })
      .toEqual([expect.stringMatching(/does not answer\. Run “Flash”.*under “Your board”/)]);
    await inspect(page, 'notice', '.notice-bar');
    await button(page, 'Your board').click();
    await expect.poll(messagesOn(page)).toBe('Nothing was written.');

    await button(page, 'Flash').click();
    await answer(page, 'flash', 'Yes');
    await expectMessage(page, 'no-bootloader', /No bootloader answered.*Burn Bootloader/);

    await page.evaluate(
      'SerialPort.prototype.getInfo = () => ({ usbVendorId: 0x2341, usbProductId: 0x42 }); 0',
    );
    await button(page, 'Another port').click();
    await expectMessage(page, 'wrong-board', /is an Arduino Mega.*the ninelight command/);
    expect(await page.evaluate('navigator.serial.getPorts().then((all) => all.length)')).toBe(0);
  }, 200_000);

  it('drives no pin until it knows of a relay, and reports an unplug in a write', async () => {
    const { board, page } = await dialogFor({ bootloader: readImage(BOOTLOADERS.optiboot) });
    await button(page, 'Set up a board').click();
    await answer(page, 'relay-wired', 'Yes');
    await answer(page, 'relay-pin', 'D13');
    await expectMessage(page, 'relay-on-d13', /Move it to another pin/);
    await button(page, 'Check the board').click();
    await expect.poll(messagesOn(page)).toContain('drives no pin');
    await button(page, 'Play').click();
    await expect.poll(noticeOn(page)).toEqual([expect.stringContaining('drives no pin')]);

    await button(page, 'Your board').click();
    await button(page, 'Set up a board').click();
    await button(page, 'No relay').click();
    await untilAsked(page, 'flash');
    await button(page, 'Yes, replace it').dispatchEvent('click', { detail: 2 });
    await answer(page, 'flash', 'Yes');
    await resetUntilWriting(page, board.chip);
    const mayUnload = "dispatchEvent(new Event('beforeunload', { cancelable: true }))";
    expect(await page.evaluate(mayUnload)).toBe(false);
    await board.unplug();
    await expectMessage(page, 'unplugged', /unplugged during the write.*run “Flash” again/);
    expect(await page.evaluate(mayUnload)).toBe(true);
  }, 200_000);

  it('says when it has stopped a board with another wiring from playing alone', async () => {
    const image = standaloneImage(readImage(), {
      wiring: { ...DEFAULT_WIRING, piezoPin: null },
      tuning: DEFAULT_TUNING,
      effects: 'full',
      palette: 'standard',
    });
    const { page } = await dialogFor({ image });
    await button(page, 'Set up a board').click();
    await answer(page, 'relay-wired', 'No relay');
    await untilAsked(page, 'flash');
    await button(page, 'Close').click();
    await expect
      .poll(noticeOn(page), SLOW)
      .toEqual([expect.stringContaining('Run “Play with no computer” again')]);
  }, 200_000);
});
