import { once } from 'node:events';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { getMimeType } from 'hono/utils/mime';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { GAMES } from '../../src/games/index.ts';
import { buildSite } from '../../src/site/site.ts';
import { settingCalled, settingsFrom } from '../../src/store/settings/settings.ts';
import { launchChromium, NEEDS_CHROMIUM } from '../kiosk/chromium.ts';
import { describeWith, findProgram } from '../support/programs.ts';

export const EVERY_GAME = Object.keys(GAMES).map((id) => ({ id }));

/** The site's files, with these settings by their names in the file. */
export function siteOf(menu = EVERY_GAME, settings = {}, form = 'folder') {
  const get = (name) => settings[name] ?? settingCalled(name).byDefault;
  return buildSite(settingsFrom(get, {}), menu, form);
}

/** A plain web server with the site under a sub-path. `sent` has the gzipped size of each file asked for. */
export async function hostSite(files) {
  const path = '/class/4b/';
  const server = createServer(({ url }, response) => {
    const name = url.slice(path.length) || 'index.html';
    const body = url.startsWith(path) && host.files.get(name);
    if (!body) return void response.writeHead(404).end();
    host.sent.set(name, gzipSync(body).length);
    response.writeHead(200, { 'Content-Type': getMimeType(name) }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = {
    files,
    sent: new Map<string, number>(),
    url: `http://127.0.0.1:${server.address().port}${path}`,
    close: () => server.close().closeAllConnections(),
  };
  onTestFinished(host.close);
  return host;
}

let browser: Browser;

export function describeInChromium(title: string, suite: () => void) {
  describeWith(NEEDS_CHROMIUM, title, () => {
    beforeAll(async () => void (browser = await launchChromium(findProgram('chromium'))));
    afterAll(() => browser?.close());
    suite();
  });
}

/** A phone with empty storage. The test fails if a page throws, breaks its policy or asks another host. */
export async function newDevice(options: BrowserContextOptions = {}) {
  const device = await browser.newContext({ viewport: { width: 360, height: 640 }, ...options });
  device.setDefaultTimeout(20_000);
  const faults: string[] = [];
  device.on('weberror', (error) => faults.push(error.error().message));
  device.on('console', (line) => /Content Security/.test(line.text()) && faults.push(line.text()));
  device.on('request', (request) => {
    if (!/^(http:\/\/127\.0\.0\.1:|file:|data:|blob:)/.test(request.url()))
      faults.push(request.url());
  });
  onTestFinished(async () => {
    await device.close();
    expect(faults).toEqual([]);
  });
  return device;
}

/** Painting in software is slow, so the page is left transparent. Layout and input are the same. */
export async function visit(page: Page, url: string) {
  await page.goto(url);
  await page.evaluate('document.documentElement.style.opacity = 0');
  await page.getByRole('grid').waitFor();
  return page;
}
