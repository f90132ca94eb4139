import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { button, cell } from '../kiosk/browser.ts';
import { scratchFolder } from '../support/scratch.ts';
import { describeInChromium, newDevice, visit } from './site.ts';
import { answer, answerAsSeen, inspect, messagesOn, noticeOn } from './wizard.ts';
import { siteOfTap, SLOW, untilRound } from './wizard.ts';

describeInChromium('"Try it with no parts"', () => {
  it('leads from a blank chip to a win, in one file and with no Web Serial', async () => {
    const file = join(scratchFolder(), 'tap.html');
    writeFileSync(file, (await siteOfTap('file')).get('index.html'));
    const page = await (await newDevice()).newPage();
    await page.addInitScript('delete Navigator.prototype.serial');
    await visit(page, pathToFileURL(file).href);
    const drawing = page.getByRole('group', { name: 'The emulated board' });
    const lights = () =>
      drawing
        .locator('button:has(i)')
        .evaluateAll((keys) => keys.map(({ ariaLabel }) => ariaLabel.split(', ')[1] ?? '-'));
    const press = (key) => drawing.getByRole('button', { name: key }).click();

    await button(page, 'Your board').click();
    await page.getByText('This browser cannot reach a board').waitFor();
    await inspect(page, 'no-serial');
    await button(page, 'Try it with no parts').click();
    await answer(page, 'relay-wired', 'No relay');
    await answer(page, 'flash', 'Yes');
    await answerAsSeen(page, { lights, press });
    expect(await messagesOn(page)()).toMatch(/read back correctly.*No fault was found\.$/s);
    await inspect(page, 'emulated-menu');

    await button(page, 'Unplug').click();
    await button(page, 'Play').click();
    await expect.poll(noticeOn(page), SLOW).toEqual([expect.stringContaining('unplugged')]);
    await button(page, 'Your board').click();
    await button(page, 'Plug in').click();
    await button(page, 'Play').click();
    await expect.poll(noticeOn(page), SLOW).toEqual([]);
    await untilRound(page);
    await cell(page, 'B2').click();
    await page.locator('[data-ending=win]').waitFor();

    await button(page, 'Your board').click();
    await button(page, 'Play with no computer').click();
    await answer(page, 'standalone', 'Yes');
    await expect.poll(messagesOn(page), SLOW).toContain('It plays by itself');
    // A board that waits for a host shows one light.
    const litCount = async () => (await lights()).filter((colour) => colour !== '-').length;
    await expect
      .poll(() => press('B2').then(litCount), { ...SLOW, interval: 900 })
      .toBeGreaterThan(2);
  }, 400_000);
});
