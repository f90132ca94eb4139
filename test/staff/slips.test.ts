import { expect, it } from 'vitest';
import { button, describeInChromium, openPage } from '../kiosk/browser.ts';
import { PIN, WIN } from '../venue/exhibit.ts';
import { openStaff } from './staff-client.ts';

async function ownScreen(url, path) {
  const page = await openPage(url, { hasTouch: true, painted: false });
  await page.goto(`${url}staff`);
  await page.getByLabel('PIN').fill(PIN);
  await page.keyboard.press('Enter');
  await page.getByRole('navigation').waitFor();
  await page.goto(`${url}staff/${path}`);
  return page;
}

it('lists every hidden entry with its game, result and day', async () => {
  const { runtime, post, read } = await openStaff();
  for (let n = 1; n <= 12; n++) {
    await runtime.journal.append({ ...WIN, durationMs: n * 1000 });
    await post('/scores', { hide: 'last' });
  }
  const page = await read('/scores');
  expect(page).toContain('The entry with 12.00 s is hidden');
  expect(page.match(/name="unhide"/g)).toHaveLength(12);
  expect(page).toMatch(/No initials, 1\.00 s<br \/>Squares, \d{4}-\d\d-\d\d/);
});

it('says which games a dead key has taken off the menu', async () => {
  const { read } = await openStaff({ toml: '[board]\ndead_keys = ["B2"]' });
  const page = await read('/settings');
  expect(page).toContain('Three Kings (off the menu: B2 is out of use)');
  expect(page).not.toContain('Squares (');
});

it("offers the backup to a phone, and not on the kiosk's own screen", async () => {
  const { read, ask } = await openStaff();
  expect(await read('')).not.toContain('href="staff/backup.zip"');
  const phone = await ask('', { headers: { via: '1.1 test' } });
  expect(await phone.text()).toContain('href="staff/backup.zip"');
});

describeInChromium("the staff's fingers", () => {
  it('hide one score with a double tap, and bring one back', async () => {
    const { url, log, runtime } = await openStaff();
    for (const durationMs of [1000, 2000, 3000])
      await runtime.journal.append({ ...WIN, durationMs });
    const page = await ownScreen(url, 'scores');
    const changes = () => log.filter((line) => /^staff (hid|brought)/.test(line)).length;
    let now = Date.now();
    async function tapTwice(name, gapMs) {
      for (const wait of [5000, gapMs]) {
        await page.clock.setFixedTime((now += wait));
        const target = page.getByRole('button', { name }).first();
        // The same spot, wherever the new page has put its first such button.
        await target.evaluate((one) => (one.style.cssText = 'position:fixed;top:0;left:0'));
        const loaded = wait > 500 && page.waitForEvent('load');
        await target.tap();
        await loaded;
      }
      await page.reload();
    }
    await tapTwice(/^Hide/, 300);
    expect(changes()).toBe(1);
    await tapTwice(/^Hide/, 900);
    expect(changes()).toBe(3);
    await tapTwice(/^Bring back/, 300);
    expect(changes()).toBe(4);
  });

  it('type at the caret, in a field that stays in sight', async () => {
    const page = await ownScreen((await openStaff()).url, 'hours');
    const field = page.getByLabel('Closed on');
    await field.tap();
    await field.fill('2031-12-25, '.repeat(12));
    for (const key of '123') await button(page, key).tap();
    const sight = await field.evaluate((one) => ({
      hiddenAtTheEnd: one.scrollWidth - one.clientWidth - one.scrollLeft > 16,
      covered:
        one.getBoundingClientRect().bottom >
        document.querySelector('.keypad').getBoundingClientRect().top,
    }));
    expect(sight).toEqual({ hiddenAtTheEnd: false, covered: false });
    await field.fill('2031-12-25');
    await field.evaluate((one) => one.setSelectionRange(4, 4));
    for (const key of ['Delete', '2']) await button(page, key).tap();
    expect(await field.inputValue()).toBe('2032-12-25');
  });
});
