import { describe, expect, it } from 'vitest';
import { GAMES } from '../../src/games/index.ts';
import { fillText, valuesIn } from '../../src/grid/text.ts';
import { PAGE_TEXTS } from '../../src/page/texts.ts';
import { loadLanguage, SHIPPED_LANGUAGES } from '../../src/languages/index.ts';
import { TEXTS } from '../../src/scene/texts.ts';
import { TERMINAL_TEXTS } from '../../src/terminal/texts.ts';
import { WEB_TEXTS } from '../../src/web/texts.ts';

const ENGLISH = Object.assign(
  {},
  TEXTS,
  PAGE_TEXTS,
  TERMINAL_TEXTS,
  WEB_TEXTS,
  ...Object.values(GAMES).map(({ texts }) => texts),
);
const valuesById = (texts) =>
  Object.fromEntries(
    Object.entries<string>(texts).map(([id, text]) => [id, valuesIn(text).toSorted()]),
  );

it('ships six languages', () => {
  expect(SHIPPED_LANGUAGES).toEqual(['en', 'de', 'fr', 'es', 'zh', 'ar']);
});

describe.each(SHIPPED_LANGUAGES.slice(1))('%s', (language) => {
  it('has every id and every value of the English, and no others', async () => {
    expect(valuesById(await loadLanguage(language))).toEqual(valuesById(ENGLISH));
  });

  it('leaves no brace or number sign unfilled, whatever the count', async () => {
    const filled = Object.values(await loadLanguage(language)).flatMap((text) =>
      [0, 1, 2, 5, 11, 100].map((count) =>
        fillText(text, Object.fromEntries(valuesIn(text).map((name) => [name, count])), language),
      ),
    );
    expect(filled.filter((text) => /[{}#]/.test(text) || text === '')).toEqual([]);
  });
});

it.each([
  ['de-CH', 'Zurück'],
  ['zh-CN', '返回'],
  ['zh-TW', undefined],
  ['nl', undefined],
  ['en-GB', undefined],
])('gives %s the nearest shipped language, if there is one', async (tag, back) => {
  expect((await loadLanguage(tag))['menu.back']).toBe(back);
});
