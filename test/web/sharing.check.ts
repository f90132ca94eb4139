import axe from 'axe-core';
import { beforeAll, expect, it } from 'vitest';
import { dealFor } from '../../src/arcade/deal.ts';
import { GAMES } from '../../src/games/index.ts';
import { CELL_NAMES } from '../../src/grid/cell.ts';
import { button, cell } from '../kiosk/browser.ts';
import { describeInChromium, EVERY_GAME, hostSite, newDevice, siteOf, visit } from './site.ts';

const DAY = '2026-12-30';
const message = (page) => page.getByRole('textbox').inputValue();

async function winDaily(page) {
  const game = GAMES.squares;
  const { position } = dealFor({ game, mode: 'daily', level: 1 }, 0, 1, DAY);
  await page.locator('[data-screen=round]').waitFor();
  for (let now = position; !game.rules.outcome(now, []);) {
    const [move] = game.rules.best(now, []);
    await cell(page, CELL_NAMES[move[0]]).click();
    now = game.rules.play(now, move);
  }
  await page.locator('[data-ending=perfect]').waitFor();
}

async function violations(page) {
  await page.evaluate('document.documentElement.style.opacity = 1');
  await page.evaluate(axe.source);
  return page.evaluate('axe.run().then(({ violations }) => violations.map(({ id }) => id))');
}

describeInChromium('sharing', () => {
  let site;
  beforeAll(async () => void (site = await siteOf(EVERY_GAME, { 'kiosk.initials': false })));

  async function pageOn(timezoneId = 'UTC') {
    const device = await newDevice({
      timezoneId,
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    await device.clock.setFixedTime(`${DAY}T12:00Z`);
    return device.newPage();
  }

  it('plays the daily puzzle from the first screen, and copies its result', async () => {
    const { url } = await hostSite(site);
    const page = await visit(await pageOn(), url);
    await button(page, 'Daily puzzle #364').click();
    await button(page, 'Play').click();
    await button(page, 'Settings').click();
    await page.getByLabel('Colour-blind').waitFor();
    await page.context().clock.setFixedTime(`${DAY}T13:00Z`);
    await button(page, 'Close').click();
    await winDaily(page);
    await button(page, 'Share').click();
    await button(page, 'Copy').click();
    await page.getByText('Copied.').waitFor();
    expect((await page.evaluate('navigator.clipboard.readText()')).split('\n')).toEqual([
      'Ninelight · Squares #364',
      // The hour behind the settings counts.
      expect.stringMatching(/^✅ 5 moves, 3,?6[\d.]{2,} s$/),
      '🟩🟩🟩🟩🟩',
      '🔥 1 day in a row',
      `${url}#daily=${DAY}`,
    ]);
    expect(await violations(page)).toEqual([]);
  });

  it('opens a daily link in another time zone, and counts no attempt after a reload', async () => {
    const { url } = await hostSite(site);
    const page = await visit(await pageOn('Pacific/Kiritimati'), url);
    // The reload comes before IndexedDB has written anything.
    await page.evaluate('IDBDatabase.prototype.transaction = undefined');
    await page.goto(`${url}#daily=${DAY}`);
    await button(page, 'Daily puzzle #364').waitFor();
    await page.reload();
    await winDaily(page);
    await button(page, 'Share').click();
    expect(await message(page)).toBe(`Ninelight · Squares #364\n${url}#daily=${DAY}`);
  });

  it('follows the address, plays a shared game back, and explains a wrong link', async () => {
    const { url } = await hostSite(site);
    const page = await visit(await pageOn(), `${url}#game=chess`);
    await page.getByText('a game that this site lacks: chess.').waitFor();
    await page.locator('[data-screen=menu]').waitFor();

    await page.goto(`${url}#game=tictactoe`);
    await page.locator('[data-screen=round]').waitFor();
    expect(await page.locator('.notice-bar').count()).toBe(0);
    for (const key of ['A1', 'B1', 'A2', 'B2', 'A3']) await cell(page, key).click();
    await button(page, 'Share').click();
    await page.getByLabel('Replay').check();
    const link = (await message(page)).split('\n').at(-1);
    expect(link).toContain('#replay=1.');

    await page.keyboard.press('Escape');
    await page.goto(link);
    await button(page, 'Play').waitFor();
    await page.locator('[data-ending=win]').waitFor();
    await button(page, 'Play').click();
    await page.locator('[data-screen=menu]').waitFor();
    expect(page.url()).toBe(url);
  });
});
