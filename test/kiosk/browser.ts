import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { describeWith, findProgram } from '../support/programs.ts';
import { launchChromium, NEEDS_CHROMIUM } from './chromium.ts';

let browser: Browser;
let sharedTab: Page | undefined;

interface PageOptions extends BrowserContextOptions {
  before?: () => void;
  /** Reuses one tab, which is far quicker. The test must leave no key held and nothing emulated. */
  shared?: boolean;
  /** Painting in software is slow. Without it, layout and input are the same. */
  painted?: boolean;
}

/** A suite whose tests share one Chromium. */
export function describeInChromium(title: string, suite: () => void, needs = {}) {
  describeWith({ ...NEEDS_CHROMIUM, ...needs }, title, () => {
    beforeAll(async () => void (browser = await launchChromium(findProgram('chromium'))));
    afterAll(async () => {
      sharedTab = undefined;
      await browser?.close();
    });
    suite();
  });
}

/** Opens the kiosk. The test fails if the page throws, breaks its policy or asks another host. */
export async function openPage(
  url: string,
  { before, shared = false, painted = true, ...options }: PageOptions = {},
) {
  const newTab = () => browser.newPage({ viewport: { width: 800, height: 480 }, ...options });
  const page = shared ? (sharedTab ??= await newTab()) : await newTab();
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on(
    'console',
    (line) => /Content Security|Trusted/.test(line.text()) && faults.push(line.text()),
  );
  page.on('request', (request) => request.url().startsWith(url) || faults.push(request.url()));
  onTestFinished(async () => {
    await (shared ? page.goto('about:blank') : page.close());
    if (shared)
      for (const type of ['pageerror', 'console', 'request']) page.removeAllListeners(type);
    expect(faults).toEqual([]);
  });
  if (before) await page.addInitScript(before);
  await page.goto(url);
  if (!painted) await page.evaluate('document.documentElement.style.opacity = 0');
  return page;
}

export async function openGame(url: string, options: PageOptions = {}) {
  const page = await openPage(url, { painted: false, ...options });
  await page.getByRole('grid').waitFor();
  return page;
}

export const cell = (page: Page, name: string) =>
  page.getByRole('button', { name: new RegExp(`^${name},`) });

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

export const messageOf = (page: Page) => () => page.locator('.message').textContent();

/** The position as a screen reader hears it: `101/010/101`, or `RRR/.../GGG`. */
export const positionOf = (page: Page) => async () => {
  const labels = await page.$$eval('[role=grid] button', (keys) =>
    keys.map((key) => key.ariaLabel),
  );
  const symbols = { lit: '1', dark: '0', Green: 'G', Red: 'R', empty: '.' };
  const cells = labels.map((label) => symbols[/, (\w+)/.exec(label)?.[1]] ?? '?').join('');
  return cells.match(/.../g)?.join('/');
};
