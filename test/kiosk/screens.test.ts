import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { GAMES } from '../../src/games/index.ts';
import { PAGE_TEXTS } from '../../src/page/texts.ts';
import { loadLanguage, SHIPPED_LANGUAGES } from '../../src/languages/index.ts';
import { TEXTS } from '../../src/scene/texts.ts';
import { describeInChromium, openGame, openPage } from './browser.ts';
import { FROM_AFAR, openKiosk } from './kiosk.ts';
import { misfits } from './misfits.ts';
import { NO_SCORES, sceneAfter, STORIES } from './scenes.ts';

const sizesOf = (list: string) => list.split(' ').map((size) => size.split('x').map(Number));

/** One of each layout, with the most words. */
const FULLEST = 'attract levels hint pattern memory roundMenu won initials unplugged'.split(' ');

const GAME_TEXTS = Object.assign({}, ...Object.values(GAMES).map(({ texts }) => texts));

const rewriteTexts = (rewrite: (text: string) => string) =>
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
async function tour(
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

async function violations(page: Page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const found = await page.evaluate<axe.Result[]>(
    'axe.run({ resultTypes: ["violations"], preload: false, rules: { "target-size": { enabled: true } } }).then((all) => all.violations)',
  );
  return found.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id} ${html}`));
}

describeInChromium('every screen of the kiosk', () => {
  it('has nothing that axe objects to', async () => {
    const names = [
      'attract',
      'levels',
      'hint',
      'pattern',
      'won',
      'initials',
      'kingsWon',
      'unplugged',
      'warning',
      'closed',
    ];
    expect(await tour(violations, {}, { names })).toEqual([]);
  });

  it('has nothing that axe objects to for a viewer, with no scores and the volume locked', async () => {
    const options = {
      ...FROM_AFAR,
      bestScores: () => NO_SCORES,
      sound: { volume: 0, lockVolume: true },
    };
    expect(await tour(violations, options, { names: ['attract', 'initials'] })).toEqual([]);
  });

  it('fits, with no text under 12 px and no control under 44', async () => {
    const sizes = sizesOf('360x640 390x664 800x480');
    expect(await tour(misfits, {}, { sizes, painted: false })).toEqual([]);
  });

  it('does so from the smallest phone to 4K', async () => {
    const sizes = sizesOf('320x568 640x360 390x844 1080x1920 3840x2160');
    expect(await tour(misfits, {}, { names: FULLEST, sizes, painted: false })).toEqual([]);
  });

  it.each(SHIPPED_LANGUAGES.slice(1))('does so in %s', async (language) => {
    const wording = { language, translation: await loadLanguage(language) };
    const sizes = sizesOf('360x640 800x480');
    expect(await tour(misfits, {}, { ...wording, names: FULLEST, sizes, painted: false })).toEqual(
      [],
    );
  });

  it('does so with a long title and every word twice as long, on a display', async () => {
    const translation = rewriteTexts((text) =>
      text.replace(/\{\w+\}|(\w+)/g, (all, word = '') => all + word),
    );
    const settings = { title: 'The Museum of Very Many Things '.repeat(2) };
    const [names, sizes] = [FULLEST, sizesOf('1280x720')];
    expect(
      await tour(misfits, { settings }, { translation, names, sizes, painted: false }),
    ).toEqual([]);
  });

  it('gives the board most of a phone’s width in a round', async () => {
    const narrow = async (page: Page) => {
      if (await page.getByText('Connecting…').isVisible()) return [];
      const width = await page.$eval('.square', (square) => square.clientWidth);
      return width < 320 ? [`${width} px`] : [];
    };
    const where = { names: ['squares', 'kings'], sizes: [[390, 664]], painted: false };
    expect(await tour(narrow, {}, where)).toEqual([]);
  });

  it('never breaks a move such as A3-B3 across two lines', async () => {
    const { kiosk, url } = await openKiosk();
    const message = 'A3-B3 '.repeat(13);
    kiosk.showScene({ ...sceneAfter(STORIES.kingsWon), message });
    const page = await openGame(url, { shared: true });
    const linesOfMoves = await page.$eval('.message', async (box) => {
      await new Promise(requestAnimationFrame);
      const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
      const lines = [];
      while (walker.nextNode()) {
        for (const { index } of walker.currentNode.textContent.matchAll(/\w\d-/g)) {
          const range = new Range();
          range.setStart(walker.currentNode, index);
          range.setEnd(walker.currentNode, index + 5);
          lines.push(range.getClientRects().length);
        }
      }
      return lines;
    });
    expect(linesOfMoves).toEqual(Array(13).fill(1));
  });

  it('has no English left once every text is replaced, and shows markup as text', async () => {
    const texts = rewriteTexts(
      (text) => `</>${text.replace(/\{\w+\}|([a-z])/gi, (all, letter) => (letter ? 'ж' : all))}`,
    );
    const settings = { title: '</title></script><i>ж' };
    const names = Object.keys(STORIES).filter((name) => name !== 'eightGames');
    const english = async (page: Page) => {
      expect(await page.title()).toBe(settings.title);
      expect(await page.getAttribute('html', 'lang')).toBe('ru');
      const words = await page.evaluate(() => [
        document.querySelector('main').textContent.replace(document.title, ''),
        ...[...document.querySelectorAll('[aria-label]')].map((each) => each.ariaLabel),
      ]);
      expect(words[0]).toContain('</>ж');
      return words.join(' ').match(/[A-Za-z][a-z]+/g) ?? [];
    };
    expect(
      await tour(
        english,
        { settings },
        { names, language: 'ru', translation: texts, painted: false },
      ),
    ).toEqual([]);
  });
});
