import axe from 'axe-core';
import { expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { B2 } from '../../src/grid/cell.ts';
import { button, describeInChromium, openPage } from '../kiosk/browser.ts';
import { PIN, startExhibit, WIN } from '../venue/exhibit.ts';

const toml = `station = "the-long-gallery-on-the-second-floor"\n[staff]\npin = "${PIN}"`;
const TOUCH_SCREEN = { viewport: { width: 800, height: 480 }, hasTouch: true };
/** A request through a proxy counts as one from another machine. */
const PHONE = { viewport: { width: 360, height: 640 }, extraHTTPHeaders: { via: '1.1 test' } };

const tab = (page, name) => page.getByRole('link', { name, exact: true });

/** Shows a tab in the open document, since loading axe again takes longer than running it. */
async function swapIn(page, name) {
  await tab(page, name).evaluate(async ({ href }) => {
    const next = new DOMParser().parseFromString(await (await fetch(href)).text(), 'text/html');
    document.title = next.title;
    document.body = next.body;
  });
  expect(await page.locator('[aria-current=page]').textContent()).toBe(name);
}

/** What axe objects to, and whatever is too wide, too small to read or too small to hit. */
async function flaws(page) {
  await page.waitForLoadState();
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  return page.evaluate(async () => {
    const { violations } = await window.axe.run({ resultTypes: ['violations'], preload: false });
    const shown = (selector) =>
      [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
    return [
      ...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id} ${html}`)),
      ...[
        ...shown('body *').filter((one) => one.getBoundingClientRect().right > innerWidth),
        ...shown('body *').filter((one) => Number.parseFloat(getComputedStyle(one).fontSize) < 12),
        ...shown('button, a, summary, fieldset label').filter((one) => one.offsetHeight < 44),
      ].map((one) => one.outerHTML.slice(0, 80)),
    ];
  });
}

describeInChromium('the staff page', () => {
  it('is readable on a phone and passes axe, on every tab', async () => {
    const { url, runtime, tap } = await startExhibit({ kiosk: true, toml });
    runtime.journal.startVisit();
    await runtime.journal.append(WIN);
    runtime.journal.endVisit(95_000);
    const page = await openPage(url, PHONE);
    await page.goto(`${url}staff`);
    const found = await flaws(page);
    await page.getByLabel('PIN').fill(PIN);
    // Masked, but no password field, which a browser would offer to save.
    expect(
      await page
        .getByLabel('PIN')
        .evaluate((pin) => [pin.type, pin.autocomplete, getComputedStyle(pin).webkitTextSecurity]),
    ).toEqual(['text', 'off', 'disc']);
    await button(page, 'Enter').click();
    for (const name of ['Overview', 'Settings', 'Hours', 'Scores', 'Visits', 'Keys']) {
      await swapIn(page, name);
      found.push(...(await flaws(page)));
    }
    await tab(page, 'Keys').click();
    await button(page, 'Start the test').click();
    await button(page, 'End the test').waitFor();
    // A phone's Wi-Fi drops a request now and then.
    await page.route('**/test.json', (route) => route.abort(), { times: 1 });
    await page.waitForEvent('requestfailed');
    tap(B2);
    await page.getByText('B2 works').waitFor();
    expect([...found, ...(await flaws(page))]).toEqual([]);

    // Chromium leaves extra headers off a WebSocket, so this stands in for the phone's page.
    const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`);
    const headers = { ...PHONE.extraHTTPHeaders, cookie: cookie.join('; ') };
    const socket = new WebSocket(`${url}ws`, { headers });
    onTestFinished(() => socket.terminate());
    await expect
      .poll(async () => (await (await fetch(`${url}health`)).json()).clients)
      .toMatchObject({ players: 0, viewers: 1 });
  });

  it("is worked by touch alone on the kiosk's own screen, and gives way to the game", async () => {
    const { url, runtime } = await startExhibit({ kiosk: true, toml });
    const page = await openPage(url, TOUCH_SCREEN);
    await page.clock.install();
    await page.goto(`${url}staff`);
    const type = async (...keys) => {
      for (const key of keys) await button(page, key).tap();
    };
    await type('9', 'Delete', ...PIN.split(''), 'Enter');
    await tab(page, 'Hours').tap();
    await page.waitForURL('**/hours');
    await page.getByLabel('Sunday').tap();
    expect(await flaws(page)).toEqual([]);
    await type(...'9-17'.split(''), 'Done', 'Save');
    await page.getByText('Saved.').waitFor();
    expect(runtime.settings.hours.sun).toBe('9-17');
    // Or the service's browser script would take the page for lost.
    await expect
      .poll(async () => (await (await fetch(`${url}health`)).json()).clients.players)
      .toBe(1);

    await page.clock.fastForward(121_000);
    await page.waitForURL(url);
    await page.goto(`${url}staff`);
    expect(await page.getByLabel('PIN').count()).toBe(1);
  });

  it('returns to the game even if the desk learns of the sign-out first', async () => {
    const { url } = await startExhibit({ kiosk: true, toml });
    const page = await openPage(url, TOUCH_SCREEN);
    await page.goto(`${url}staff`);
    await page.getByLabel('PIN').fill(PIN);
    await button(page, 'Enter').click();
    await button(page, 'Reset').waitFor();
    await page.route('**/sign-out', async (route) => {
      await page.context().clearCookies();
      // The second refusal shows that the page has handled the first.
      for (let count = 0; count < 2; count++) {
        await page.waitForResponse((response) => response.status() === 403);
      }
      await route.continue();
    });
    await button(page, 'Back to the game').click({ noWaitAfter: true });
    await page.waitForURL(url);
    expect(await page.getByLabel('PIN').count()).toBe(0);
  });

  it('greys Skip out on the last step, and shows a clue only while the players see it', async () => {
    const step = '[[puzzle]]\ngame = "squares"\nposition = "110/001/010"\ntime_limit_s = 0';
    const { url, runtime } = await startExhibit({ kiosk: true, toml: `${toml}\n${step}\n${step}` });
    const page = await openPage(url, PHONE);
    await page.goto(`${url}staff`);
    await page.getByLabel('PIN').fill(PIN);
    await page.keyboard.press('Enter');
    await page.getByLabel('Clue').fill('Look up');
    await page.keyboard.press('Enter');
    await page.getByText('On their screen: Look up').waitFor();
    await page.waitForLoadState();
    const opacity = () =>
      button(page, 'Skip this step').evaluate((skip) => getComputedStyle(skip).opacity);
    expect(await opacity()).toBe('1');

    runtime.sendLine('skip');
    await page.locator('[value=skip]:disabled').waitFor();
    expect(await opacity()).toBe('0.4');
    await page.getByText('on their screen').waitFor({ state: 'detached' });
  });

  it("keeps a puzzle's desk in a window of its own, and never on the players' screen", async () => {
    const puzzle = `play.position = "110/001/010"\n${toml}`;
    const { url } = await startExhibit({ kiosk: true, toml: puzzle });
    const page = await openPage(url, TOUCH_SCREEN);
    await page.clock.install();
    await page.goto(`${url}staff`);
    await page.getByLabel('PIN').fill(PIN);
    await button(page, 'Enter').click();
    await button(page, 'Reset').waitFor();
    await page.waitForLoadState();
    await page.clock.fastForward(121_000);
    await button(page, 'Reset').click();
    await page.getByText('Reset.', { exact: true }).waitFor();

    await page.goto(url);
    await page.locator('.staff-logo').first().dispatchEvent('pointerdown');
    await page.clock.fastForward(3100);
    await button(page, 'Reset').waitFor();
    await page.waitForLoadState();
    await page.clock.fastForward(121_000);
    await page.waitForURL(url);
    expect((await page.request.get(`${url}staff/desk`)).status()).toBe(403);
  });
});
