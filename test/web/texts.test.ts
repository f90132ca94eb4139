import { expect, it } from 'vitest';
import { loadLanguage, SHIPPED_LANGUAGES } from '../../src/languages/index.ts';

const BUILT = new URL('../../dist/pages/web/core.js', import.meta.url).href;

it.skipIf(process.env.FROM_SOURCE).each([...SHIPPED_LANGUAGES, 'de-CH', 'it'])(
  "has every text in %s but the terminal's, once the build has packed them",
  async (tag) => {
    const source = Object.entries(await loadLanguage(tag));
    const shown = source.filter(([id]) => !id.startsWith('terminal.'));
    expect(await (await import(BUILT)).loadLanguage(tag)).toEqual(Object.fromEntries(shown));
  },
);
