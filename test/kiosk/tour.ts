import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { GAMES } from '../../src/games/index.ts';
import { PAGE_TEXTS } from '../../src/page/texts.ts';
import { TEXTS } from '../../src/scene/texts.ts';
import { openPage } from './browser.ts';
import { openKiosk } from './kiosk.ts';
import { sceneAfter, STORIES } from './scenes.ts';

export const sizesOf = (list: string) => list.split(' ').map((size) => size.split('x').map(Number));

const GAME_TEXTS = Object.assign({}, ...Object.values(GAMES).map(({ texts }) => texts));

export const rewriteTexts = (rewrite: (text: string) => string) =>
  Object.fromEntries(
    Object.entries({ ...TEXTS, ...GAME_TEXTS, ...PAGE_TEXTS }).map(([id, text]) => [
      id,
      rewrite(text),
    ]),
  );

/** Lets the test see when the page has had a scene. */
function noteScenes() {
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener('message', ({ data }) => {
        const { scene } = JSON.parse(data);
        if (scene) window['shown'] = scene.shown;
      });
    }
  };
}

/** Shows each screen at each size, and gathers what `inspect` has against it. */
export async function tour(
  inspect: (page: Page) => Promise<string[]>,
  options = {},
  {
    names = Object.keys(STORIES),
    sizes = [[800, 480]],
    painted = true,
    language = 'en',
    translation = {},
  } = {},
) {
  const { kiosk, url } = await openKiosk({ settings: { languages: ['en', 'de'] }, ...options });
  kiosk.showTexts(language, translation);
  const page = await openPage(url, { reducedMotion: 'reduce', before: noteScenes, painted });
  const findings: string[] = [];
  const look = async (name: string) =>
    findings.push(...(await inspect(page)).map((text) => `${name}: ${text}`));
  await page.evaluate('document.fonts.ready.then(() => new Promise(requestAnimationFrame))');
  await look('connecting');
  const scenes = names.map((name) => sceneAfter(STORIES[name], { language, translation }));
  for (const [width, height] of sizes) {
    await page.setViewportSize({ width, height });
    for (const [index, scene] of scenes.entries()) {
      const shown = `${width} ${height} ${index}`;
      kiosk.showScene({ ...scene, shown } as never);
      await expect.poll(() => page.evaluate('window.shown'), { interval: 5 }).toBe(shown);
      if (scene.screen === 'attract' && scene.tables.length > 0 && !('bestScores' in options))
        await page.waitForSelector('.scores');
      await look(names[index]);
    }
  }
  return findings;
}
