import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { describeInChromium, openGame } from './browser.ts';
import { FROM_AFAR, openKiosk } from './kiosk.ts';
import { misfits } from './misfits.ts';
import { NO_SCORES, sceneAfter, STORIES } from './scenes.ts';
import { rewriteTexts, sizesOf, tour } from './tour.ts';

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
