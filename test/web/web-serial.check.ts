import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { wiringFileText } from '../../src/board/wiring-file.ts';
import { colourName } from '../../src/bringup/words.ts';
import { CELL_NAMES } from '../../src/grid/cell.ts';
import { DEFAULT_WIRING } from '../../src/grid/wiring.ts';
import { readImage } from '../../src/ports/emulator.ts';
import { BOOTLOADERS, NEEDS_BOOTLOADERS } from '../emulator/fixtures.ts';
import { button } from '../kiosk/browser.ts';
import { describeWith } from '../support/programs.ts';
import { startPtyBoard } from '../support/pty-board.ts';
import { chromiumWithPort, NEEDS_SERIAL } from './serial-chromium.ts';
import { hostSite, visit } from './site.ts';
import { answer, answerAsSeen, inspect, messagesOn, noticeOn } from './wizard.ts';
import {
  ENDLESS_LOOP,
  resetUntilWriting,
  siteOfTap,
  SLOW,
  untilAsked,
  untilRound,
} from './wizard.ts';

const WIRING = {
  ...DEFAULT_WIRING,
  keys: DEFAULT_WIRING.keys.toReversed(),
  relayPin: 10,
  relayActive: 'low',
};

const setHidden = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);

async function downloaded(page, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await file.path(), 'utf8');
}

describeWith({ ...NEEDS_SERIAL, ...NEEDS_BOOTLOADERS }, "Chromium's Web Serial", () => {
  it('flashes a blank Uno, learns its wiring, and wins, with the relay left alone', async () => {
    const { url } = await hostSite(await siteOfTap());
    const bootloader = readImage(BOOTLOADERS.optiboot);
    const board = await startPtyBoard({ image: ENDLESS_LOOP, bootloader, wiring: WIRING });
    const { chip } = board;
    const relayDrives = new Set([chip.pin(WIRING.relayPin)]);
    chip.relay.onSwitch(() => relayDrives.add('switched'));
    const press = async (name) => {
      relayDrives.add(chip.pin(WIRING.relayPin));
      await board.press(CELL_NAMES.includes(name) ? CELL_NAMES.indexOf(name) : name, 250);
    };
    const browser = await chromiumWithPort(board.path, url);
    const faults = [];
    browser.on('weberror', (error) => faults.push(error.error().message));
    const page = await visit(await browser.newPage(), url);

    await button(page, 'Your board').click();
    await button(page, 'Set up a board').click();
    await answer(page, 'relay-wired', 'Yes');
    await untilAsked(page, 'relay-pin');
    await inspect(page, 'relay-pin');
    await answer(page, 'relay-pin', 'D10');
    await answer(page, 'relay-active', 'Low');
    await answer(page, 'flash', 'Yes');
    await resetUntilWriting(page, chip);
    await inspect(page, 'writing');
    await answerAsSeen(page, { lights: () => chip.lights.map(colourName), press });
    expect(await messagesOn(page)()).toMatch(/read back correctly.*No fault was found/s);
    expect(chip.flash.bytes.slice(0, readImage().length)).toEqual(Uint8Array.from(readImage()));
    await inspect(page, 'menu');

    expect(await downloaded(page, 'Download the wiring')).toBe(wiringFileText(WIRING));

    await page.reload();
    await page.evaluate('document.documentElement.style.opacity = 0');
    // The board's code has loaded, and has started the arcade afresh.
    await page.locator('body > aside').waitFor({ state: 'attached' });
    await untilRound(page);
    await expect.poll(() => chip.lights.map(colourName), SLOW).not.toContain('-');
    await setHidden(page, true);
    await expect.poll(noticeOn(page), SLOW).toEqual([expect.stringContaining('hidden')]);
    await setHidden(page, false);
    await expect.poll(noticeOn(page), SLOW).toEqual([]);
    const hasWon = () => press('C3').then(() => page.locator('[data-ending=win]').isVisible());
    await expect.poll(hasWon, SLOW).toBe(true);
    // The rows are wired upside down, so only the kept wiring gives this key's score.
    await button(page, 'Settings').click();
    expect(await downloaded(page, 'Export')).toContain('"score":9');
    await button(page, 'Close').click();

    const second = await visit(await browser.newPage(), url);
    await expect.poll(noticeOn(second), SLOW).toEqual([expect.stringContaining('port is busy')]);
    // The first tab stops playing as soon as the second is told that the relay has moved.
    await button(second, 'Your board').click();
    await button(second, 'Learn the wiring').click();
    await answer(second, 'relay-wired', 'another pin');
    await expect.poll(noticeOn(page), SLOW).toEqual([expect.stringContaining('relay')]);
    await answer(second, 'relay-pin', 'D10');
    await answer(second, 'relay-active', 'Low');
    await expect.poll(messagesOn(second), SLOW).not.toBe('');
    await second.close();
    await button(page, 'Your board').click();
    await button(page, 'Play').click();
    await expect.poll(noticeOn(page), SLOW).toEqual([]);
    await board.unplug();
    await expect.poll(noticeOn(page), SLOW).toHaveLength(1);
    expect([...relayDrives]).toEqual(['floating']);
    expect(faults).toEqual([]);
  }, 400_000);
});
