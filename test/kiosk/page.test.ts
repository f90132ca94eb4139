import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { bundle } from '../../scripts/build-page.mjs';
import { PAGE_TEXTS } from '../../src/page/texts.ts';
import type { Scene } from '../../src/scene/scene.ts';
import {
  button,
  cell,
  describeInChromium,
  messageOf,
  openGame,
  openPage,
  positionOf,
} from './browser.ts';
import { FROM_AFAR, openKiosk } from './kiosk.ts';
import { sceneAfter, STORIES } from './scenes.ts';

async function showing(scene: Scene, kioskOptions = {}, pageOptions: object = { shared: true }) {
  const opened = await openKiosk(kioskOptions);
  opened.kiosk.showScene(scene);
  const played = () => opened.inputs.filter(({ type }) => type !== 'activity');
  return { ...opened, played, page: await openGame(opened.url, pageOptions) };
}

const squares = sceneAfter(STORIES.squares);
const kingsAfter = (play: string) => sceneAfter({ game: 'kings', play });
const tap = (cell: number) => [
  { type: 'down', cell },
  { type: 'up', cell },
];
const pressKeys = async (page: Page, keys: string) => {
  for (const key of keys.split(' ')) await page.keyboard.press(key);
};
const animations = (page: Page) =>
  page.evaluate(() =>
    document.getAnimations().map(({ effect }) => {
      const { duration, iterations, direction } = effect.getTiming();
      return {
        repeats: iterations > 1,
        periodMs: Number(duration) * (direction === 'alternate' ? 2 : 1),
      };
    }),
  );

/** The game is paused for as long as the list of languages is open. */
const choosing = (language) => [
  { type: 'cover', covered: true },
  { type: 'language', language },
  { type: 'cover', covered: false },
];

it('keeps the page under 75 KB gzipped with its fonts, and ships Preact’s licence', async () => {
  const files = await bundle('page');
  const sizes = [...files.values()].map((bytes) => gzipSync(bytes).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(75_000);
  expect(files.get('preact-licence.txt').toString()).toContain('MIT License');
});

describeInChromium('the kiosk page', () => {
  it('shows a rule once when it serves as the prompt', async () => {
    const { page } = await showing({ ...squares, message: squares.rules[0] });
    expect(await page.locator('.rules').textContent()).toBe(` ${squares.rules[1]}`);
  });

  it('runs on a link with no server behind it, and shows the caller’s own button', async () => {
    const config = {
      title: 'Own',
      language: 'en',
      languages: [],
      direction: 'ltr',
      texts: PAGE_TEXTS,
      volume: 0,
    };
    const contents = `
      import { h } from 'preact';
      import { usePage } from './context.ts';
      import { showPage } from './show.tsx';
      window.sent = [];
      const link = {
        open: (receive) => receive(${JSON.stringify({ type: 'scene', scene: squares })}),
        send: (message) => message.type !== 'activity' && sent.push(message),
      };
      function Own() {
        const { act } = usePage();
        return h('button', { onClick: () => act('menu') }, 'Own');
      }
      showPage(document.body, link, ${JSON.stringify(config)}, { buttons: h(Own) });`;
    const resolveDir = `${import.meta.dirname}/../../src/page`;
    const built = await build({ stdin: { contents, resolveDir }, bundle: true, write: false });
    const page = await openPage('about:blank', { shared: true });
    await page.addScriptTag({ content: built.outputFiles[0].text });
    await pressKeys(page, '5');
    await button(page, 'Own').press('Enter');
    expect(await page.evaluate('sent')).toEqual([...tap(4), { type: 'menu' }]);
  });

  it('takes the keypad with Num Lock on or off, digits, letters, arrows and shortcuts', async () => {
    const { page, played } = await showing(squares);
    await pressKeys(
      page,
      'Numpad8 Shift+Numpad3 7 w ArrowUp ArrowUp ArrowRight Enter ArrowDown Space',
    );
    await pressKeys(page, 'Control+q n k h u m Escape');
    const actions = ['start', 'colour', 'hint', 'undo', 'mute', 'menu'].map((type) => ({ type }));
    await expect.poll(played).toEqual([...[1, 8, 0, 1, 2, 5].flatMap(tap), ...actions]);
  });

  it('makes one press of a click, a touch, a repeating key or a screen reader’s click', async () => {
    const { page, played } = await showing(squares, {}, { hasTouch: true });
    await cell(page, 'A1').evaluate((key: HTMLElement) => key.click());
    await cell(page, 'A2').click();
    await cell(page, 'A3').tap();
    await cell(page, 'B1').click({ button: 'right' });
    for (const way of ['down', 'down', 'up']) await page.keyboard[way]('5');
    await expect.poll(played).toEqual([{ type: 'press', cell: 0 }, ...[1, 2, 4].flatMap(tap)]);
  });

  it('lets a key go when the pointer is lifted elsewhere or the window loses the focus', async () => {
    const { page, played } = await showing(squares);
    await cell(page, 'A1').dragTo(page.locator('h1'));
    await page.keyboard.down('5');
    await page.evaluate(() => window.dispatchEvent(new Event('blur')));
    await expect.poll(played).toEqual([0, 4].flatMap(tap));
    await page.keyboard.up('5');
  });

  it('shows a held key before the next frame, with no answer from the game', async () => {
    const { page } = await showing(squares);
    const held = await cell(page, 'A1').evaluate(async (key) => {
      key.dispatchEvent(new PointerEvent('pointerdown', { bubbles: true }));
      await new Promise(requestAnimationFrame);
      return key.hasAttribute('data-held');
    });
    expect(held).toBe(true);
  });

  it('closes the list of languages, and gives the focus back, when the game moves on', async () => {
    const { page, kiosk } = await showing(squares, { settings: { languages: ['en', 'de'] } });
    await button(page, 'Language').press('Enter');
    await page.getByRole('dialog').waitFor();
    kiosk.showScene(sceneAfter(STORIES.roundMenu));
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
    expect(await page.evaluate('document.activeElement.className')).toMatch(/globe/);
  });

  it('has a border that is blue with the focus and black without', async () => {
    const { page } = await showing(squares);
    const border = () => page.$eval('.board', (board) => getComputedStyle(board).borderColor);
    expect(await border()).toBe('rgb(41, 121, 255)');
    await page.locator('h1').click();
    expect(await border()).toBe('rgb(0, 0, 0)');
  });

  it('keeps the focus on Undo when it is disabled, and never presses an unseen cell', async () => {
    const { page, kiosk, played } = await showing(kingsAfter('C1 B1'));
    await pressKeys(page, 'Enter');
    await button(page, 'Undo').press('Enter');
    kiosk.showScene(kingsAfter('C1 B1 undo'));
    await expect.poll(() => button(page, 'Undo').isDisabled()).toBe(true);
    await pressKeys(page, 'Enter k n');
    await expect.poll(played).toEqual(['undo', 'undo', 'start'].map((type) => ({ type })));
    expect(await button(page, 'Change Square Colour').count()).toBe(0);
  });

  it('takes any touch or key for a press while it asks for one, and only then', async () => {
    const { page, kiosk, played, inputs } = await showing(sceneAfter(STORIES.attract));
    const touchAndType = async () => {
      for (const place of ['.message', 'h1', '.card']) await page.click(place);
      await page.mouse.click(2, 2);
      await pressKeys(page, 'p F2 Backspace ArrowUp');
    };
    await touchAndType();
    await expect.poll(played).toEqual(Array(8).fill({ type: 'press', cell: 4 }));
    kiosk.showScene(squares);
    await expect.poll(messageOf(page)).toBe(squares.message);
    inputs.length = 0;
    await touchAndType();
    await expect.poll(() => inputs).toContainEqual({ type: 'activity' });
    expect(played()).toEqual([]);
  });

  it('presses a key for a touch on its entry in the legend', async () => {
    const { page, played } = await showing(sceneAfter(STORIES.games));
    await page.locator('.legend').getByText('Three Kings').click();
    await expect.poll(played).toEqual([{ type: 'press', cell: 5 }]);
  });

  it('drops the second half of a double tap when another screen has come under it', async () => {
    // A clock of the test's own, since a busy machine cannot tap twice in time.
    const before = () => {
      Object.defineProperty(Event.prototype, 'timeStamp', { get: () => window['now'] ?? 0 });
    };
    const { page, kiosk, played } = await showing(sceneAfter(STORIES.initials), {}, { before });
    await button(page, 'Skip').click({ trial: true });
    const { x, y, height } = await button(page, 'Skip').boundingBox();
    const tapThere = () => page.mouse.click(x + 20, y + height / 2);
    await tapThere();
    kiosk.showScene(squares);
    await expect.poll(messageOf(page)).toBe(squares.message);
    await tapThere();
    await page.evaluate('window.now = 500');
    await tapThere();
    await pressKeys(page, 'm');
    await expect
      .poll(() => played().map(({ type }) => type))
      .toEqual(['initials', 'start', 'mute']);
  });

  it('gives the next visitor the volume of the settings, and follows a change of them', async () => {
    const { page, kiosk, settings, inputs } = await showing(sceneAfter(STORIES.attract));
    const volume = () => page.getByRole('slider').inputValue();
    await page.getByRole('slider').fill('0');
    await expect.poll(() => inputs).toEqual([{ type: 'activity' }]);
    kiosk.showScene({ ...sceneAfter(STORIES.attract), visitor: 99 });
    await expect.poll(volume).toBe('70');
    kiosk.applySettings({ ...settings, sound: { volume: 25, lockVolume: false } });
    await expect.poll(volume).toBe('25');
  });

  it('switches language in place, and mirrors the layout but not the board', async () => {
    const { page, kiosk, played } = await showing(squares, {
      settings: { languages: ['en', 'ar'] },
    });
    const leftOf = async (locator) => (await locator.boundingBox()).x;
    await button(page, 'Language').click();
    await button(page, 'العربية').press('Enter');
    await expect.poll(played).toEqual(choosing('ar'));
    kiosk.showTexts('ar', { 'page.hint': 'تلميح' });
    await button(page, 'تلميح').waitFor();
    expect(await page.getAttribute('html', 'lang')).toBe('ar');
    const places = [page.locator('.card'), cell(page, 'A1'), cell(page, 'A3')];
    const lefts = await Promise.all(places.map(leftOf));
    expect(lefts).toEqual(lefts.toSorted((a, b) => a - b));
  });

  it('lists the languages even if one has a tag that the browser cannot name', async () => {
    const { page, played } = await showing(squares, {
      settings: { languages: ['de', 'en-x-kids'] },
    });
    await button(page, 'Language').click();
    await button(page, 'Deutsch').waitFor({ timeout: 5000 });
    await button(page, 'En-x-kids').press('Enter');
    await expect.poll(played).toEqual(choosing('en-x-kids'));
  });

  it('shows only when it opens again while closed, and lets staff in by a long hold', async () => {
    const closed = sceneAfter(STORIES.closed);
    const staff = (_, response) => response.end('Staff');
    const { kiosk, url } = await openKiosk({ pin: '4711', staff });
    kiosk.showScene(closed);
    const page = await openPage(url, { painted: false });
    await page.clock.install();
    await page.getByRole('status').getByText(closed.message).waitFor();
    expect(await page.getByRole('button').count()).toBe(0);
    expect(await animations(page)).toEqual([]);
    await page.hover('.masthead .logo');
    await page.mouse.down();
    await page.clock.fastForward(3000);
    await page.waitForURL('**/staff');
  });

  it('says that a hold opens the menu only while it does', async () => {
    const { page, kiosk } = await showing(squares);
    const advised = () => page.getByText('Hold any key for the menu').isVisible();
    expect(await advised()).toBe(true);
    kiosk.showScene(sceneAfter(STORIES.lost));
    await expect.poll(advised).toBe(false);
  });

  it('slides the king that moved, announces the move, and gives the sides different shapes', async () => {
    const { page, kiosk } = await showing(kingsAfter('C1'));
    const king = await page.$('.piece[data-marks~=selected]');
    kiosk.showScene(kingsAfter('C1 B1'));
    await expect.poll(positionOf(page)).toBe('RRR/G../.GG');
    const home = await cell(page, 'B1').boundingBox();
    await expect.poll(async () => (await king.boundingBox()).y).toBeCloseTo(home.y, 0);
    expect(await page.textContent('.narrator[aria-live=polite]')).toBe('Green moved C1 to B1.');
    const outline = (shape) => page.getAttribute(`.piece [data-shape=${shape}] .top`, 'd');
    expect(await outline('crown')).not.toBe(await outline('mitre'));
  });

  it('announces a second press of the same key on a hidden board', async () => {
    const hidden = (play: string) => sceneAfter({ ...STORIES.memory, play: `5000 ${play}` });
    const { page, kiosk } = await showing(hidden('A1'));
    await page.$eval('.narrator', (narrator) => narrator.replaceChildren());
    kiosk.showScene(hidden('A1 A1'));
    await expect.poll(() => page.textContent('.narrator')).toBe('Pressed A1.');
  });

  it('does not announce a move again when a piece is let go, but does a repeated refusal', async () => {
    const { page, kiosk } = await showing(kingsAfter('C1 B1 A1'));
    const saidAfter = async (play: string) => {
      await page.$eval('.narrator', (narrator) => narrator.replaceChildren());
      kiosk.showScene({ ...kingsAfter(play), board: 'missing' });
      await page.getByText('unplugged').waitFor();
      const said = await page.textContent('.narrator');
      kiosk.showScene(kingsAfter(play));
      await page.getByText('unplugged').waitFor({ state: 'detached' });
      return said;
    };
    expect(await saidAfter('C1 B1 A1 A1')).not.toContain('moved');
    await saidAfter('C1 B1 A1 A1 C3');
    expect(await saidAfter('C1 B1 A1 A1 C3 C3')).toContain('your own');
  });

  it('tells a screen reader which pattern to make', async () => {
    const { page } = await showing(sceneAfter(STORIES.pattern));
    expect(await page.textContent('.narrator')).toMatch(/Pattern: ([A-C]\d, (lit|dark); ){8}C3/);
  });

  it('repeats no animation faster than once a second, and has none under reduced motion', async () => {
    const { page, kiosk } = await showing(squares, {}, { shared: false });
    // Held still, so that none is over before a busy machine gets to look.
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Animation.setPlaybackRate', { playbackRate: 0 });
    for (const story of [STORIES.kings, STORIES.kingsWon, STORIES.hint, STORIES.won]) {
      const scene = sceneAfter(story);
      await page.emulateMedia({ reducedMotion: 'reduce' });
      kiosk.showScene(scene);
      await expect.poll(messageOf(page)).toBe(scene.message);
      expect(await animations(page)).toEqual([]);
      await page.emulateMedia({ reducedMotion: 'no-preference' });
      const periods = (await animations(page))
        .filter(({ repeats }) => repeats)
        .map(({ periodMs }) => periodMs);
      expect(periods.length).toBeGreaterThan(0);
      expect(Math.min(...periods)).toBeGreaterThanOrEqual(1000);
    }
  });

  it('takes initials by touch or by typing, and otherwise keeps the board’s', async () => {
    const { page, played } = await showing(sceneAfter(STORIES.initials));
    expect(await page.textContent('.slots')).toBe('BZA');
    await button(page, 'Done').click();
    for (const name of ['J', 'X', 'Delete', 'O', 'Done', 'Skip']) await button(page, name).click();
    await pressKeys(page, 'q w x Backspace n m Enter');
    const sent = ['BZA', 'JO', '', 'QWN'].map((text) => ({ type: 'initials', text }));
    await expect.poll(() => played().filter(({ type }) => type !== 'letters')).toEqual(sent);
  });

  it('keeps letters that are typed faster than the game shows them back', async () => {
    const scene = sceneAfter(STORIES.initials);
    const { page, kiosk, played } = await showing(scene);
    await page.keyboard.type('zoe');
    kiosk.showScene({ ...scene, initials: 'Z  ', message: 'Another message' });
    await expect.poll(messageOf(page)).toBe('Another message');
    await page.keyboard.press('Enter');
    await expect.poll(() => played().at(-1)).toEqual({ type: 'initials', text: 'ZOE' });
  });

  it('plays a tune’s pitches through Web Audio, and wakes it with no gesture', async () => {
    const before = () => {
      const pitches = (window['pitches'] = []);
      AudioParam.prototype.setValueAtTime = function (value) {
        pitches.push(value);
        return this;
      };
      window.AudioContext = class extends AudioContext {
        constructor() {
          super();
          window['sound'] = this;
        }
      };
    };
    const { page, kiosk } = await showing(squares, {}, { before });
    const heard = () => {
      kiosk.playTune([
        { hz: 440, ms: 50 },
        { hz: 0, ms: 20 },
        { hz: 660, ms: 50 },
      ]);
      return page.evaluate('pitches.slice(0, 2)');
    };
    await expect.poll(heard).toEqual([440, 660]);
    await page.evaluate('sound.suspend().then(() => (pitches.length = 0))');
    await expect.poll(heard).toEqual([440, 660]);
  });

  it('hides the sound controls when locked, and the buttons and the invitation from a viewer', async () => {
    const { page } = await showing(sceneAfter(STORIES.attract), {
      ...FROM_AFAR,
      sound: { volume: 9, lockVolume: true },
    });
    await page.getByText('Watching only').waitFor();
    expect(await page.innerText('main')).not.toContain('any key');
    expect(await page.getByRole('slider').count()).toBe(0);
    expect(await page.getByRole('button').count()).toBe(9);
  });

  it('asks to keep the screen awake, and allows zoom but no menu or selection', async () => {
    const before = () => {
      WakeLock.prototype.request = (type) => new Promise(() => (window['locked'] = type));
    };
    const { page } = await showing(squares, {}, { before });
    expect(await page.evaluate('locked')).toBe('screen');
    await page.locator('.message').dblclick();
    const allowed = await page.$eval('.message', (message) => ({
      selection: getSelection().toString(),
      touch: getComputedStyle(message).touchAction,
      events: ['contextmenu', 'wheel'].filter((type) =>
        message.dispatchEvent(new Event(type, { bubbles: true, cancelable: true })),
      ),
    }));
    expect(allowed).toEqual({ selection: '', touch: 'manipulation', events: ['wheel'] });
  });

  it('reconnects to the same server without reloading, and reloads after an upgrade', async () => {
    const { page, kiosk, port } = await showing(squares);
    await page.evaluate('window.old = true');
    let running = kiosk;
    for (const [version, old] of [
      ['1.0.0', true],
      ['1.1.0', undefined],
    ] as const) {
      await running.close();
      await page.getByText('Back in a moment…').waitFor();
      running = (await openKiosk({ version, settings: { httpPort: port } })).kiosk;
      running.showScene(squares);
      await page.getByRole('grid').waitFor();
      expect(await page.evaluate('window.old')).toBe(old);
    }
  });
});
