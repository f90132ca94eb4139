import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { appearanceOf } from '../../src/engine/appearance.ts';
import { GAMES } from '../../src/games/index.ts';
import { loadLanguage } from '../../src/languages/index.ts';
import { aboutIn } from '../../src/page/texts.ts';
import { namedFiles } from '../../src/store/backup/named-files.ts';
import { coloursOf, contrast, parseColour } from '../../src/store/look/colours.ts';
import { loadLook } from '../../src/store/look/look.ts';
import { holds } from '../support/property.ts';
import { scratchFolder } from '../support/scratch.ts';
import { button, describeInChromium, openGame } from './browser.ts';
import { get, openKiosk } from './kiosk.ts';
import { misfits } from './misfits.ts';
import { NO_SCORES, sceneAfter, STORIES } from './scenes.ts';

const svg = (inside) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 10">${inside}</svg>`;

function exhibit(changes = {}) {
  const folder = scratchFolder();
  const files = {
    'logo.svg': svg('<script>document.title = "ran"</script>'),
    'about.md': '# Lamps\n\n![A lamp](<pictures/a lamp.svg>) <b>x</b> [Us](https://example.com)\n',
    'about.de.md': '# Lampen\n\n![](de.svg)',
    'pictures/a lamp.svg': svg('<g/>'),
    'de.svg': svg('<a/>'),
    'private.svg': svg(''),
    ...changes,
  };
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return { logo: join(folder, 'logo.svg'), about: join(folder, 'about.md') };
}

describe("a venue's look", () => {
  it('leaves the page alone with no settings', async () => {
    expect(await loadLook({})).toEqual({
      look: { logo: null, colours: {}, about: {} },
      files: new Map(),
    });
  });

  it('reads headings and lists whose mark has a no-break space after it', async () => {
    const { look } = await loadLook(exhibit({ 'about.md': '#\u00A0Oil\n\n-\u00A05\u00A0l\n' }));
    expect(look.about['']).toEqual([
      { tag: 'h1', children: ['Oil'] },
      { tag: 'ul', children: [{ tag: 'li', children: ['5\u00A0l'] }] },
    ]);
  });

  it('gives every text a contrast of 4.5, whatever the two colours', () => {
    const colour = fc.nat(0xffffff).map((value) => `#${value.toString(16).padStart(6, '0')}`);
    return holds(
      fc.property(colour, colour, (accent, background) => {
        const made = coloursOf(accent, background);
        const between = (a, b) => contrast(parseColour(made[a]), parseColour(made[b]));
        for (const text of ['--foreground', '--soft', '--accent-text', '--alarm'])
          for (const surface of ['--night', '--panel', '--raised'])
            expect(between(text, surface)).toBeGreaterThanOrEqual(4.5);
        expect(between('--on-accent', '--accent')).toBeGreaterThanOrEqual(4.5);
      }),
    );
  });

  it("picks the About page of a visitor's language", async () => {
    const { look } = await loadLook(exhibit());
    const titles = ['de-CH', 'fr'].map((language) => aboutIn(look, language)[0]);
    expect(titles).toMatchObject([{ children: ['Lampen'] }, { children: ['Lamps'] }]);
  });

  it.each([
    ['a byte order mark and CRLF', '\ufeff# Café\r\n'],
    ['front matter', '---\r\ntitle: Draft\r\ntags: [a]\r\n---\r\n# Café\r\n'],
    ['UTF-16', Buffer.from('\ufeff# Café\n', 'utf16le')],
  ])('reads a file with %s', async (_, content) => {
    const { look } = await loadLook(exhibit({ 'about.md': content }));
    expect(look.about['']).toEqual([{ tag: 'h1', children: ['Café'] }]);
  });

  it.each([
    [{ 'about.md': Buffer.from('Café', 'latin1') }, /Save it as UTF-8/],
    [{ 'about.md': '![](https://example.com/a.png)' }, /Copy the picture/],
    [{ 'about.md': '![](gone.png)' }, /gone.png: there is no such file/],
    [{ 'about.md': '![](about.de.md)' }, /is not an SVG, PNG/],
    [{ 'about.md': 'a'.repeat(70_000) }, /over 64 kB/],
    [{ 'logo.svg': 'GIF89a' }, /kiosk.logo: .* is not an SVG, PNG/],
  ])('names the cause of mistake %#', async (changes, message) => {
    await expect(loadLook(exhibit(changes))).rejects.toThrow(message);
  });

  it('shows a picture whose path is typed with a space', async () => {
    const { look } = await loadLook(exhibit({ 'about.md': '![A lamp](pictures/a lamp.svg)' }));
    expect(look.about['']).toMatchObject([{ children: [{ tag: 'img' }] }]);
  });

  it('embeds SVG for a site that cannot guard it with a header', async () => {
    const { look, files } = await loadLook(exhibit(), 'svg');
    expect([look.logo.slice(0, 18), files.size]).toEqual(['data:image/svg+xml', 0]);
  });

  it('goes into a backup with its pictures and translations', async () => {
    const { logo, about } = exhibit();
    const given = new Map([
      ['kiosk.logo', { value: logo }],
      ['kiosk.about', { value: about }],
    ]);
    const { files, gaps } = await namedFiles(given as never, join(dirname(logo), 's.toml'), []);
    const names = ['about.de.md', 'about.md', 'de.svg', 'logo.svg', 'pictures/a lamp.svg'];
    expect([...files.keys()].sort()).toEqual(names.map((name) => `files/${name}`));
    expect(gaps).toEqual([]);
  });

  it('renames a game in its tables, in any language', async () => {
    const light = { effects: 'off', palette: 'standard', brightness: 50 } as const;
    const settings = { light, kiosk: { language: 'en' }, texts: { 'game.squares': 'Signals' } };
    for (const language of ['en', 'de', 'ar']) {
      const translation = await loadLanguage(language);
      const { style } = appearanceOf(settings, [GAMES.squares], language, translation);
      const { say } = style.forGame(GAMES.squares);
      expect(say('page.best_times', { game: say('game.squares') })).toContain('Signals');
    }
  });
});

describeInChromium("a venue's page", () => {
  it('shows About as text and pictures, pauses the game, and serves nothing else', async () => {
    const settings = { ...exhibit(), background: '#ffffff', languages: ['en', 'de'] };
    const { kiosk, url, inputs } = await openKiosk({ settings });
    kiosk.showScene(sceneAfter(STORIES.squares));
    const page = await openGame(url, { viewport: { width: 360, height: 640 } });
    expect(await misfits(page)).toEqual([]);
    await button(page, 'About').click();
    expect(await page.textContent('.about-text')).toBe('Lamps <b>x</b> Us');
    expect(await page.locator('a').count()).toBe(0);
    await page.$eval('.about-text img', (image: HTMLImageElement) => image.decode());
    await page.keyboard.press('Escape');
    const covers = () => inputs.filter(({ type }) => type === 'cover').map((one) => one.covered);
    await expect.poll(covers).toEqual([true, false]);

    for (const path of ['/private.svg', '/about.md'])
      expect((await get(url, path)).status).toBe(404);
    const { headers } = await get(url, `/${await page.getAttribute('img.logo', 'src')}`);
    expect(headers['content-security-policy']).toMatch(/^default-src 'none';.* sandbox$/);
  });

  it('has no empty table or dead button in attract mode', async () => {
    const { kiosk, url } = await openKiosk({ bestScores: () => NO_SCORES });
    kiosk.showScene(sceneAfter(STORIES.attract));
    const page = await openGame(url, { shared: true });
    expect(await page.getAttribute('.card', 'data-card')).toBe('help');
    expect(await page.locator('.control[aria-disabled=true]:visible').count()).toBe(0);
  });
});
