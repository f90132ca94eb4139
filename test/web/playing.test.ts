import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { SHIPPED_LANGUAGES } from '../../src/languages/index.ts';
import { encodeLine, HEADER } from '../../src/scores/line.ts';
import { serveSite } from '../../src/site/server.ts';
import { button, cell } from '../kiosk/browser.ts';
import { runCommand } from '../support/command.ts';
import { scratchFolder } from '../support/scratch.ts';
import { describeInChromium, hostSite, newDevice, siteOf, visit } from './site.ts';

const TAP = [{ id: 'tap', file: fileURLToPath(new URL('tap.mjs', import.meta.url)) }];
const NO_INITIALS = { 'kiosk.initials': false };

/** Wins a round of Tap with the score of this key, from 1 for A1 to 9 for C3. */
async function win(page, key) {
  await page.keyboard.press('n');
  await page.locator('[data-screen=round][data-ending=""]').waitFor();
  await cell(page, key).click();
  await page.locator('[data-ending=win]').waitFor();
}

const scoresOn = (page) => () => page.locator('.scores > :last-child li span').allTextContents();
const noticeOn = (page) => () => page.locator('.notice-bar').allTextContents();

/** Waits until the cache has everything that play needs. */
async function untilOffline(page) {
  await page.evaluate('navigator.serviceWorker.ready.then(() => true)');
  const missing = () =>
    page.evaluate(`(async () => {
      const { files, boardFiles } = JSON.parse(document.getElementById('site').textContent);
      const needed = files.filter((name) => !boardFiles.includes(name) && !name.endsWith('.txt'));
      return (await Promise.all(needed.map((name) => caches.match(name)))).filter((one) => !one).length;
    })()`);
  await expect.poll(missing, { timeout: 20_000 }).toBe(0);
}

async function violations(page) {
  await page.evaluate('document.documentElement.style.opacity = 1');
  await page.evaluate(axe.source);
  return page.evaluate('axe.run().then(({ violations }) => violations.map(({ id }) => id))');
}

async function importFile(page, text) {
  const file = { name: 'journal.jsonl', mimeType: 'text/plain', buffer: Buffer.from(text) };
  await page.locator('[type=file]').setInputFiles(file);
}

describeInChromium('the web edition', () => {
  let tap, everyGame;
  beforeAll(async () => {
    tap = await siteOf(TAP, NO_INITIALS);
    everyGame = await siteOf();
  });

  it.each(SHIPPED_LANGUAGES)('loads under 120 KB in %s', async (locale) => {
    const host = await hostSite(everyGame);
    const device = await newDevice({ locale, serviceWorkers: 'block' });
    const names = new Set(['sw.js', 'manifest.webmanifest', 'icon.svg']);
    device.on('request', (request) => {
      // Once it plays, the page fetches the rest for use offline.
      if (request.resourceType() !== 'fetch')
        names.add(request.url().slice(host.url.length) || 'index.html');
    });
    const page = await visit(await device.newPage(), host.url);
    expect(await page.locator('html').getAttribute('lang')).toBe(locale);
    await expect.poll(() => host.sent.has('sw.js'), { timeout: 20_000 }).toBe(true);
    expect([...names].filter((name) => name.endsWith('.woff2'))).toHaveLength(1);
    expect([...names].reduce((sum, name) => sum + host.sent.get(name), 0)).toBeLessThan(120_000);
  });

  it("leaves the board's parts unloaded, shows a touch before the next frame, and passes axe", async () => {
    const host = await hostSite(everyGame);
    const page = await visit(await (await newDevice()).newPage(), host.url);
    await untilOffline(page);
    const forBoard = (name) =>
      /requestPort|Firmata/.test(host.files.get(name)) && name.endsWith('.js');
    expect([...host.files.keys()].some(forBoard)).toBe(true);
    expect([...host.sent.keys()].filter(forBoard)).toEqual([]);

    await button(page, 'Start').click();
    await page.locator('[data-screen=round]').waitFor();
    await page.evaluate(() => {
      const label = () => document.querySelector('[role=grid] button').ariaLabel;
      const before = label();
      const look = () => requestAnimationFrame(() => (window.changed = label() !== before));
      addEventListener('pointerdown', look, true);
    });
    await cell(page, 'A1').click();
    await expect.poll(() => page.evaluate('window.changed')).toBe(true);

    await button(page, 'Settings').click();
    await expect.poll(() => page.locator('.notices').textContent()).toBe('Paused');
    expect(await violations(page)).toEqual([]);
  });

  it("has the board's dialog offline once it has been opened", async () => {
    const host = await hostSite(tap);
    const page = await visit(await (await newDevice()).newPage(), host.url);
    await untilOffline(page);
    await button(page, 'Your board').click();
    await button(page, 'Try it with no parts').waitFor();
    for (const name of [...host.sent.keys()].filter((one) => one.endsWith('.js')))
      await expect.poll(() => page.evaluate(`caches.match('${name}').then(Boolean)`)).toBe(true);
    host.close();
    await visit(page, host.url);
    await button(page, 'Your board').click();
    await button(page, 'Try it with no parts').waitFor();
  });

  it("speaks the browser's language, and keeps what is chosen, also offline", async () => {
    const host = await hostSite(tap);
    const page = await visit(await (await newDevice({ locale: 'de-AT' })).newPage(), host.url);
    await page.locator('.mute').click();
    await button(page, 'Einstellungen').click();
    await page.getByLabel('Farbenblind').check();
    await button(page, 'Schließen').click();
    await untilOffline(page);
    host.close();

    await visit(page, `${host.url}?from=friend`);
    await win(page, 'B2');
    expect(await page.locator('.mute').getAttribute('aria-pressed')).toBe('true');
    await button(page, 'Einstellungen').click();
    expect(await page.getByLabel('Farbenblind').isChecked()).toBe(true);
    await button(page, 'Schließen').click();
    await button(page, 'Sprache').click();
    await button(page, 'Français').click();
    await button(page, 'Partager').click();
    await page.getByRole('textbox').waitFor();
    expect(await noticeOn(page)()).toEqual([]);
  });

  it("loads the games' texts in one language alone, and says when another cannot load", async () => {
    const host = await hostSite(everyGame);
    const device = await newDevice({ locale: 'de', serviceWorkers: 'block' });
    const page = await visit(await device.newPage(), `${host.url}#game=lock`);
    await page.getByText('Gib die Folge ein.').first().waitFor();
    const loaded = [...host.sent.keys()].map((name) => host.files.get(name)).join('');
    expect(loaded).not.toMatch(/[\u4e00-\u9fff]{4}/);
    host.close();
    await button(page, 'Sprache').click();
    await button(page, 'Français').click();
    await expect.poll(noticeOn(page)).toEqual([expect.stringContaining('Gehe online')]);
  });

  it('takes a new version at the next visit, with its scores, and leaves a round alone', async () => {
    const host = await hostSite(tap);
    const device = await newDevice();
    const old = await visit(await device.newPage(), host.url);
    await untilOffline(old);
    await button(old, 'Start').click();
    host.files = await siteOf([...TAP, { id: 'kings' }], { 'kiosk.title': 'New' });
    const page = await visit(await device.newPage(), host.url);
    expect(await page.title()).toBe('New');
    const stored = () => page.evaluate(`caches.match('./').then((found) => found.text())`);
    await expect.poll(stored).toContain('<title>New');

    await cell(old, 'A3').click();
    await expect.poll(scoresOn(page)).toEqual(['3']);
    expect(await old.title()).toBe('Ninelight');
    host.close();
    await visit(page, host.url);
    expect([await page.title(), await scoresOn(page)()]).toEqual(['New', ['3']]);
  });

  it('keeps the games and initials of two tabs, and shares their language', async () => {
    const host = await hostSite(await siteOf(TAP));
    const device = await newDevice();
    const one = await visit(await device.newPage(), host.url);
    const two = await visit(await device.newPage(), host.url);
    await Promise.all([win(one, 'A2'), win(two, 'C3')]);
    await two.locator('[data-screen=initials]').waitFor();
    await two.keyboard.type('ada');
    await button(two, 'Done').click();
    await button(two, 'Language').click();
    await button(two, 'العربية').click();
    await expect.poll(() => one.evaluate('document.dir')).toBe('rtl');
    await visit(one, host.url);
    expect(await scoresOn(one)()).toEqual(['9', '2']);
    expect(await one.locator('.ranking b').first().textContent()).toBe('ADA');
  });

  it('plays with storage blocked, and says so', async () => {
    const device = await newDevice();
    await device.addInitScript(() => {
      const get = () => {
        throw new DOMException('Access is denied.', 'SecurityError');
      };
      for (const name of ['indexedDB', 'caches']) Object.defineProperty(window, name, { get });
    });
    const page = await visit(await device.newPage(), (await hostSite(tap)).url);
    await win(page, 'A1');
    expect(await noticeOn(page)()).toEqual([expect.stringContaining('nothing is kept')]);
    expect(await violations(page)).toEqual([]);
  });

  it('holds a game through a full quota, and stores it once there is room', async () => {
    const host = await hostSite(tap);
    const page = await visit(await (await newDevice()).newPage(), host.url);
    // As a browser does at its quota. Chromium would notice a lowered one only 30 s later.
    await page.evaluate(() => {
      window.add = Reflect.get(IDBObjectStore.prototype, 'add');
      IDBObjectStore.prototype.add = function (value) {
        queueMicrotask(() => this.transaction.abort());
        return window.add.call(this, value);
      };
    });
    await win(page, 'A2');
    await expect.poll(noticeOn(page)).toEqual([expect.stringContaining('Storage is full')]);
    await page.evaluate('void (IDBObjectStore.prototype.add = add)');
    await page.keyboard.press('m');
    await expect.poll(noticeOn(page)).toEqual([]);
    expect(await scoresOn(await visit(page, host.url))()).toEqual(['2']);
  });

  it("leaves a newer version's store alone", async () => {
    const host = await hostSite(tap);
    const page = await visit(await (await newDevice()).newPage(), host.url);
    await page.evaluate(`new Promise((done) => {
      indexedDB.open('ninelight ' + location.pathname, 2).onsuccess = () => done();
    })`);
    expect(await noticeOn(page)()).toEqual([expect.stringContaining('A newer version')]);
    await win(await visit(page, host.url), 'A1');
    expect(await noticeOn(page)()).toEqual([expect.stringContaining('A newer version')]);
  });

  it('plays one file from disk, whose export the command and another device read', async () => {
    const folder = scratchFolder();
    const file = join(folder, 'tap.html');
    writeFileSync(file, (await siteOf(TAP, NO_INITIALS, 'file')).get('index.html'));
    const page = await visit(await (await newDevice()).newPage(), pathToFileURL(file).href);
    await win(page, 'C1');
    await page.keyboard.press('m');
    await button(page, 'Settings').click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Export').click(),
    ]);
    await download.saveAs(join(folder, 'journal.jsonl'));
    expect(await scoresOn(await visit(page, page.url()))()).toEqual(['7']);
    const { stdout, stderr } = await runCommand(['scores', '--json', '--data-dir', folder]);
    expect([stdout, stderr]).toEqual([expect.stringContaining('"score":7'), '']);

    const exported = readFileSync(join(folder, 'journal.jsonl'), 'utf8');
    const other = await visit(await (await newDevice()).newPage(), (await hostSite(tap)).url);
    await button(other, 'Settings').click();
    const reset = encodeLine({ type: 'reset', at: '2026-01-01T10:00:00+00:00' });
    for (const [text, result] of [
      ['a,b\n1,2\n', 'holds no scores'],
      [exported.replace('"version":1', '"version":2'), 'newer Ninelight'],
      [`\uFEFF${exported.replaceAll('\n', '\r\n')}`, 'Games added: 1.'],
      [`${exported}{"crc":"0`, 'Games added: 0. Damaged lines: 1.'],
      [HEADER + reset, 'Games added: 0.$'],
    ]) {
      await importFile(other, text);
      await expect
        .poll(() => other.locator('.sheet [role=status]').textContent())
        .toMatch(RegExp(result));
    }
    expect(await scoresOn(other)()).toEqual(['7']);
    expect(await other.locator('.mute').getAttribute('aria-pressed')).toBe('true');
  });

  it('names a game that fails in a browser, and plays the others', async () => {
    const file = join(scratchFolder(), 'node-only.mjs');
    writeFileSync(file, 'export default { id: process.title };');
    const host = await hostSite(await siteOf([{ id: 'odd', file }, ...TAP]));
    const page = await visit(await (await newDevice()).newPage(), host.url);
    expect(await noticeOn(page)()).toEqual([expect.stringMatching(/game odd .* process is not/)]);
    await win(page, 'A1');
  });

  it('keeps showing the author of a watched game an error in its first round', async () => {
    const file = join(scratchFolder(), 'tap.mjs');
    writeFileSync(file, readFileSync(TAP[0].file, 'utf8').replace("'lit'", "'blue'"));
    const server = await serveSite(await siteOf([{ id: 'tap', file }], {}, 'watched'), 0);
    onTestFinished(() => server.close());
    const page = await (await newDevice()).newPage();
    await page.addInitScript(`EventSource = class extends EventSource {
      heard = this.addEventListener('message', () => setTimeout(() => (self.heard = true), 50));
    }`);
    await visit(page, server.url);
    await expect.poll(() => page.evaluate('self.heard'), { timeout: 20_000 }).toBe(true);
    expect(await noticeOn(page)()).toEqual([expect.stringContaining('gave "blue"')]);
  });
});
