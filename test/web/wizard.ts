// Works the Board dialog as its user would.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import axe from 'axe-core';
import { expect } from 'vitest';
import { CELL_NAMES } from '../../src/grid/cell.ts';
import { button } from '../kiosk/browser.ts';
import { siteOf } from './site.ts';

export const SLOW = { timeout: 60_000 };
export const ENDLESS_LOOP = Uint8Array.of(0xff, 0xcf);

/** A site whose one game is won by one press. */
export function siteOfTap(form = 'folder') {
  const tap = { id: 'tap', file: fileURLToPath(new URL('tap.mjs', import.meta.url)) };
  return siteOf([tap], { 'kiosk.initials': false }, form);
}

export const messagesOn = (page) => () => page.getByRole('log').textContent();
export const noticeOn = (page) => () => page.locator('.notice-bar').allTextContents();
export const untilAsked = (page, id) => page.locator(`[data-question=${id}]`).waitFor(SLOW);

export async function answer(page, id, choice) {
  await untilAsked(page, id);
  await page.locator(`[data-question=${id}]`).getByRole('button', { name: choice }).first().click();
}

/** A pseudo-terminal has no reset line. */
export async function resetUntilWriting(page, chip) {
  await page.getByText('Press and let go of its reset button').waitFor();
  while (!(await page.locator('progress[value]').isVisible())) {
    chip.reset();
    await page.locator('progress[value]').waitFor({ timeout: 3000 }).catch(String);
  }
}

/** Runs axe. With `SCREENSHOTS=folder` it also saves the screen, on a phone and on a desktop. */
export async function inspect(page, name, part = 'dialog') {
  await page.evaluate('document.documentElement.style.opacity = 1');
  await page.evaluate(axe.source);
  const found = await page.evaluate(`axe.run('${part}').then(({ violations }) => violations)`);
  expect(found.map(({ id, nodes }) => `${name}: ${id} ${nodes[0].html}`)).toEqual([]);
  for (const width of process.env.SCREENSHOTS ? [1000, 360] : []) {
    await page.setViewportSize({ width, height: 640 });
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${width}.png`) });
  }
  await page.evaluate('document.documentElement.style.opacity = 0');
}

/** Answers setup's and doctor's questions from `lights()`, nine names of colours, up to the menu. */
export async function answerAsSeen(page, { lights, press }) {
  const asked = () =>
    page.evaluate(() => {
      const question = document.querySelector('[data-question]');
      return question && `${question.dataset.question} ${question.querySelector('h3').textContent}`;
    });
  const inspected = new Set();
  while (!(await button(page, 'Disconnect').isVisible())) {
    const question = await asked();
    if (!question) continue;
    const [id] = question.split(' ');
    // The lights settle, and the last key is let go.
    await page.waitForTimeout(400);
    if (question !== (await asked())) continue;
    if (['key-B2', 'save', 'rows'].includes(id) && !inspected.has(id)) await inspect(page, id);
    inspected.add(id);
    const seen = await lights();
    const choices = {
      colour: new RegExp(`^${seen[0]}$`, 'i'),
      layout: 'Nine',
      'key-hint': 'no more',
    };
    if (id === 'led') await press(CELL_NAMES[seen.findIndex((colour) => colour !== '-')]);
    else if (id.startsWith('key-') && !choices[id]) await press(id.slice('key-'.length));
    else await answer(page, id, choices[id] ?? /^Yes/);
    if (id === 'led' || id.startsWith('key-')) await expect.poll(asked, SLOW).not.toBe(question);
  }
}

export async function untilRound(page) {
  await page.keyboard.press('n');
  await page.locator('[data-screen=round][data-ending=""]').waitFor();
}
