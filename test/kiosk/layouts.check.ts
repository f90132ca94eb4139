import { expect, it } from 'vitest';
import { loadLanguage, SHIPPED_LANGUAGES } from '../../src/languages/index.ts';
import { describeInChromium } from './browser.ts';
import { misfits } from './misfits.ts';
import { rewriteTexts, sizesOf, tour } from './tour.ts';

/** One of each layout, with the most words. */
const FULLEST = 'attract levels hint pattern memory roundMenu won initials unplugged'.split(' ');

describeInChromium('each layout of the kiosk', () => {
  it('fits from the smallest phone to 4K', async () => {
    const sizes = sizesOf('320x568 640x360 390x844 1080x1920 3840x2160');
    expect(await tour(misfits, {}, { names: FULLEST, sizes, painted: false })).toEqual([]);
  });

  it.each(SHIPPED_LANGUAGES.slice(1))('fits in %s', async (language) => {
    const wording = { language, translation: await loadLanguage(language) };
    const sizes = sizesOf('360x640 800x480');
    expect(await tour(misfits, {}, { ...wording, names: FULLEST, sizes, painted: false })).toEqual(
      [],
    );
  });

  it('fits with a long title and every word twice as long, on a display', async () => {
    const translation = rewriteTexts((text) =>
      text.replace(/\{\w+\}|(\w+)/g, (all, word = '') => all + word),
    );
    const settings = { title: 'The Museum of Very Many Things '.repeat(2) };
    const [names, sizes] = [FULLEST, sizesOf('1280x720')];
    expect(
      await tour(misfits, { settings }, { translation, names, sizes, painted: false }),
    ).toEqual([]);
  });
});
