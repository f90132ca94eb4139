import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { KEYPAD_DIGITS, parseCell } from '../../src/grid/cell.ts';
import { runCommand, startCommand } from '../support/command.ts';
import { NEEDS_SOCAT, startPtyBoard } from '../support/pty-board.ts';
import { scratchFolder } from '../support/scratch.ts';
import { button, cell, describeInChromium, messageOf, openGame, positionOf } from './browser.ts';
import { healthOf } from './kiosk.ts';
import { solution } from './scenes.ts';

/** On a busy machine a click can last a second, which must not open the menu. */
const NO_HOLD = '[play]\nhold_menu = false\n';
const GREEN_WINS = 'C1 B1 A1 B2 C3 B3 B2 A1 C2 B2'.split(' ');

const PLUG_IN = `export default {
  id: 'sparks',
  texts: { 'game.sparks': '<img src=x>Sparks', 'game.sparks.rule1': 'Light all.', 'game.sparks.rule2': '', spark: '<i>spark</i>' },
  pieces: { lit: { name: 'spark', shape: 'star' } },
  rules: {
    parse: (text) => ({ ok: true, value: Number(text) }),
    format: String,
    moves: (lit) => [0, 1, 2, 3, 4, 5, 6, 7, 8].filter((cell) => !(lit & (1 << cell))).map((cell) => [cell]),
    play: (lit, [cell]) => (lit & (1 << cell) ? undefined : lit | (1 << cell)),
    outcome: (lit) => (lit === 511 ? { result: 'won' } : undefined),
    best: () => [],
  },
  look: (lit) => Array.from({ length: 9 }, (_, cell) => (lit & (1 << cell) ? 'lit' : 'dark')),
  modes: [{ id: 'only', stages: [{ deal: () => ({ position: 0 }) }] }],
};`;

async function runKiosk(flags: string, { settings = NO_HOLD, port = '0', more = [] } = {}) {
  const home = scratchFolder();
  const config = join(home, 'ninelight.toml');
  writeFileSync(config, settings);
  const args = [
    'kiosk',
    ...flags.split(' '),
    ...more,
    '--json',
    '--config',
    config,
    '--http-port',
    port,
  ];
  const command = startCommand(args, { home });
  const announced = () => command.events().find(({ type }) => type === 'kiosk')?.url;
  await expect
    .poll(() => announced() ?? command.output.stderr)
    .toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  const state = () => command.events().findLast(({ type }) => type === 'state');
  return { ...command, url: announced() as string, state, home };
}

/** A refusal shows only for a moment, which a busy machine could miss. */
async function recordMessages(page: Page) {
  const record = await page.locator('.message').evaluateHandle((message) => {
    const seen = [];
    new MutationObserver(() => seen.push(message.textContent)).observe(message, {
      childList: true,
    });
    return seen;
  });
  return () => record.evaluate((seen) => seen.join('\n'));
}

const WAYS = {
  pointer: {
    press: (page: Page, name: string) => cell(page, name).click(),
    start: (page: Page) => button(page, 'Start').click(),
    async enterInitials(page: Page, initials: string) {
      // The board's own Save key, which must save what was typed beside it.
      for (const name of [...initials.split(''), 'B2, Save']) await button(page, name).click();
    },
  },
  keyboard: {
    press: (page: Page, name: string) =>
      page.keyboard.press(`Numpad${KEYPAD_DIGITS[parseCell(name)]}`),
    start: (page: Page) => page.keyboard.press('n'),
    enterInitials: (page: Page, initials: string) => page.keyboard.type(`${initials}\n`),
  },
};

describeInChromium(
  'playing at the kiosk, through the command',
  () => {
    it.each(['pointer', 'keyboard'] as const)(
      'wins Squares by %s, and enters initials for the best score',
      async (way) => {
        const { url, state, home } = await runKiosk(
          'squares --board sim --seed 2 --position 100/000/000',
        );
        const page = await openGame(url, { shared: true });
        // A fresh deal, so that the clock has not been running while the browser started.
        await WAYS[way].start(page);
        await expect.poll(() => state().position).not.toBe('100/000/000');
        await expect.poll(positionOf(page)).toBe(state().position);
        for (const name of solution(state().position)) await WAYS[way].press(page, name);
        await expect.poll(state).toMatchObject({ phase: 'won', saved: true });
        await expect.poll(messageOf(page)).toBe('Enter your initials.');
        const messages = await recordMessages(page);
        await WAYS[way].enterInitials(page, 'KKK');
        await expect.poll(messages).toContain('cannot be used');
        await WAYS[way].enterInitials(page, 'ZOE');
        await expect.poll(messageOf(page)).toContain('Perfect!');
        const scores = async () => (await runCommand(['scores'], { home })).stdout;
        await expect.poll(scores).toContain('ZOE');
      },
    );

    it('keeps the initials open under a tap that was meant for Start or Menu', async () => {
      const { url, state } = await runKiosk('squares --board sim --seed 1');
      const page = await openGame(url);
      await page.clock.install();
      await page.clock.pauseAt(Date.now() + 1000);
      for (const name of solution(state().position)) await WAYS.keyboard.press(page, name);
      await expect.poll(messageOf(page)).toBe('Enter your initials.');
      for (const name of ['Skip', 'Done']) await button(page, name).dispatchEvent('click');
      await page.clock.resume();
      await WAYS.keyboard.enterInitials(page, 'KKK');
      await expect.poll(messageOf(page)).toContain('cannot be used');
      await button(page, 'Skip').click();
      await expect.poll(messageOf(page)).toContain('Perfect!');
    });

    it('wins Three Kings', async () => {
      const { url, state } = await runKiosk('kings --board sim');
      const page = await openGame(url, { shared: true });
      for (const name of GREEN_WINS) await cell(page, name).click();
      await expect.poll(state).toMatchObject({ phase: 'won', winner: 'green' });
      await expect.poll(positionOf(page)).toBe('RRR/GGG/...');
      expect(await messageOf(page)()).toContain('Green wins!');
    });

    it('plays Echo by ear', async () => {
      const { url } = await runKiosk('--board sim --seed 1', {
        settings: '[play]\ngames = ["echo"]',
      });
      const page = await openGame(url, { shared: true });
      // The listener lives in the page, so that a busy machine cannot make it late.
      await page.$eval('.narrator', (narrator) => {
        let sequence: string[] = [];
        new MutationObserver(() => {
          sequence = narrator.textContent.match(/[A-C][1-3]/g) ?? sequence;
          if (!narrator.textContent.includes('Your turn')) return;
          for (const name of sequence)
            document.querySelector<HTMLElement>(`[data-cell=${name}]`).click();
        }).observe(narrator, { childList: true });
      });
      await WAYS.keyboard.start(page);
      const score = async () => Number(await page.textContent('[data-stat=score] dd'));
      await expect.poll(score).toBeGreaterThanOrEqual(2);
    });

    it('shows a plug-in in its own words and shapes, and its markup as text', async () => {
      const file = join(scratchFolder(), 'own.mjs');
      writeFileSync(file, PLUG_IN);
      const page = await openGame((await runKiosk(`${file} --board sim`)).url);
      await cell(page, 'A1').click();
      await button(page, 'A1, <i>spark</i>').locator('[data-shape=star]').waitFor();
      expect(await page.textContent('h2')).toBe('<img src=x>Sparks');
      expect(await page.innerText('main')).not.toMatch(/king|Squares/);
    });

    it('gives the next visitor the venue’s language and volume', async () => {
      const settings =
        '[play]\nabandon_after_s = 2\n[kiosk]\nlanguage = "de"\nlanguages = ["de", "fr"]\n';
      const page = await openGame((await runKiosk('--board sim', { settings })).url);
      const state = () =>
        page.evaluate(() => [document.documentElement.lang, document.querySelector('input').value]);
      const usual = await state();
      const messages = await recordMessages(page);
      await button(page, 'Sprache').click();
      await button(page, 'Français').click();
      await page.getByRole('slider').fill('0');
      await expect.poll(messages).toContain('Appuyez');
      await expect.poll(state).toEqual(usual);
    });

    it('mirrors the emulated board both ways, and says when it is unplugged', async () => {
      const board = await startPtyBoard();
      const { url } = await runKiosk('squares --mode lesson --position 101/010/101 --effects off', {
        more: ['--port', board.path],
      });
      const page = await openGame(url, { hasTouch: true });
      const lights = () => board.chip.lights.map((colour) => Number(colour.some(Boolean))).join('');
      await expect.poll(lights).toBe('101010101');

      await board.press(parseCell('A1'));
      await expect.poll(positionOf(page)).toBe('011/100/101');
      await cell(page, 'C2').tap();
      await expect.poll(lights).toBe('011100010');
      expect((await healthOf(url)).presses).toMatchObject({ A1: 1, C2: 0 });

      await board.unplug();
      await page.getByText('The board is unplugged').waitFor();
      expect(await healthOf(url)).toMatchObject({ ok: false, board: { status: 'disconnected' } });
      await board.plugIn();
      await page.getByText('The board is unplugged').waitFor({ state: 'detached' });
      expect((await healthOf(url)).board.reconnects).toBeGreaterThan(0);
    });

    it('opens the menu on a long touch, and comes back by itself after the server is killed', async () => {
      const first = await runKiosk('kings --board sim', { settings: '' });
      const page = await openGame(first.url);
      await cell(page, 'C1').hover();
      await page.mouse.down();
      await button(page, 'B2, Carry on').waitFor();
      await page.mouse.up();

      first.child.kill('SIGKILL');
      await page.getByText('Back in a moment…').waitFor();
      await runKiosk('--board sim', {
        settings: '[kiosk]\ntitle = "Café Lumière"\n',
        port: new URL(first.url).port,
      });
      await page.getByRole('heading', { name: 'Café Lumière' }).waitFor();
      await expect.poll(messageOf(page)).toBe('Press any key to play');
      await page.keyboard.press('5');
      await expect.poll(messageOf(page)).toBe('Press a lit key.');
    });
  },
  NEEDS_SOCAT,
);
