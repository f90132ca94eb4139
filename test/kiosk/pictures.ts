// Remakes play.gif and the pictures of the kiosk, the web edition and the desk in docs/images:
// `npx tsx test/kiosk/pictures.ts` after a build. It plays the real command through the page, with
// BOT as its initials. Needs chromium, pngquant and ffmpeg.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CELL_NAMES } from '../../src/grid/cell.ts';
import { COMMAND, isolatedEnv, jsonLines, ROOT } from '../support/command.ts';
import { findProgram } from '../support/programs.ts';
import { launchChromium } from './chromium.ts';
import { startFilm } from './film.ts';
import { solution } from './scenes.ts';

const PRESS_MS = 800;

const home = mkdtempSync(join(tmpdir(), 'ninelight-pictures-'));
const browser = await launchChromium(findProgram('chromium'));
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
let output = '';

const latest = (type: string) => jsonLines(output).findLast((event) => event.type === type);
const answer = () => solution(latest('state').position);

async function until(done: () => unknown) {
  for (let waited = 0; !done(); waited += 50) {
    if (waited > 60_000) throw new Error(`The game is stuck at:\n${output}`);
    await sleep(50);
  }
}

/** Runs a command that serves a page for as long as `play` takes. All runs share one data folder. */
async function serving(command: string, play: () => Promise<void>) {
  const words = `${command} --http-port 0 --json`.split(/ +/);
  const env = isolatedEnv(home);
  const kiosk = spawn(process.execPath, [...COMMAND, ...words], { env, cwd: home });
  output = '';
  kiosk.stdout.on('data', (text) => (output += text));
  try {
    await until(() => latest('kiosk'));
    await page.goto(latest('kiosk').url);
    await play();
  } finally {
    kiosk.kill();
    await once(kiosk, 'close');
  }
}

const atKiosk = (flags: string, play: () => Promise<void>) =>
  serving(`kiosk ${flags} --board sim`, play);

async function press(cells: string[], gapMs = PRESS_MS) {
  for (const cell of cells) {
    await page.click(`[data-cell=${cell}]`);
    await sleep(gapMs);
  }
}

async function winAndDealAgain({ withInitials = false } = {}) {
  await press(answer());
  if (withInitials) {
    await page.locator('.initials').waitFor();
    await page.keyboard.type('bot\n');
  }
  await page.getByText('Press any key').waitFor();
  // Any sooner, it would be the second half of a double tap.
  await sleep(PRESS_MS);
  await press(['B2']);
  await until(() => latest('state').phase === 'playing');
}

async function picture(name: string, subject = page) {
  await page.mouse.move(0, 0);
  const input = await subject.screenshot();
  const file = join(ROOT, 'docs/images', `${name}.png`);
  writeFileSync(file, execFileSync('pngquant', ['--speed=1', '--strip', '-'], { input }));
}

async function hitMoles(hits: number) {
  for (let hit = 0; hit < hits; hit++) {
    await until(() => latest('state').position.slice(0, 11).includes('1'));
    await sleep(330);
    const cell = latest('state').position.replaceAll('/', '').indexOf('1');
    await press([CELL_NAMES[cell]], 60);
  }
}

async function recordPlay() {
  const film = await startFilm(page, home);
  const scene = (flags: string, play: () => Promise<void>) =>
    atKiosk(flags, async () => {
      await until(() => latest('state')?.phase === 'playing');
      await page.locator('[data-cell]').first().waitFor();
      await film.shoot(play);
    });
  await scene('squares --position 110/001/010', async () => {
    await sleep(700);
    await press(answer(), 600);
    await sleep(900);
  });
  await scene('kings', async () => {
    await press('C1 B1 A3 B2 C3 B3 B2 A3 C2 B2'.split(' '), 400);
    await sleep(1000);
  });
  await scene('slide --position .23/146/758', async () => {
    await sleep(700);
    await press('B1 B2 C2 C3'.split(' '), 500);
    await sleep(500);
  });
  await scene('pairs --position 123/401/234', () =>
    press('A1 A2 B3 A1 C1 A2 A3 C2'.split(' '), 450),
  );
  await scene('code --position A1,C3,B2', async () => {
    for (const guess of ['A1 A2 C3', 'A1 B2 C3']) {
      await press(guess.split(' '), 300);
      await sleep(1000);
    }
  });
  await scene('moles --seed 4', () => hitMoles(6));
  film.saveGif(join(ROOT, 'docs/images/play.gif'));
}

async function pictureWeb() {
  await page.setViewportSize({ width: 390, height: 664 });
  await serving('web', async () => {
    await page.goto(`${latest('kiosk').url}#game=slide&seed=3`);
    await page.locator('[data-cell]').getByText('8').waitFor();
    await sleep(5000);
    await picture('web-phone');
  });
}

/** The manual's own escape room, with its first step won. */
async function pictureDesk() {
  const guide = readFileSync(join(ROOT, 'docs/escape-room.md'), 'utf8');
  const [, room] = /```toml\n([^]*?)```/.exec(guide);
  writeFileSync(join(home, 'room.toml'), room);
  await page.setViewportSize({ width: 900, height: 720 });
  await serving('kiosk --config room.toml --board emulated', async () => {
    await until(() => latest('state')?.phase === 'playing');
    await press('C1 A2 B3 B3'.split(' '));
    await until(() => latest('state').game === 'squares');
    await page.goto(`${latest('kiosk').url}staff`);
    await page.getByLabel('PIN').fill(/pin = "(\d+)"/.exec(room)[1]);
    await page.getByRole('button', { name: 'Enter', exact: true }).click();
    await page.getByText('Solution', { exact: true }).waitFor();
    await sleep(5000);
    await picture('desk', page.locator('section:has(.desk)'));
  });
}

try {
  await atKiosk('squares --seed 3', async () => {
    for (let game = 0; game < 3; game++) await winAndDealAgain({ withInitials: true });
  });
  await atKiosk('squares --level 1 --seed 9', async () => {
    for (let level = 1; level < 4; level++) await winAndDealAgain();
    await press(answer().slice(0, 1));
    await sleep(5000);
    await picture('kiosk-squares');
    await page.locator('.initials').waitFor({ timeout: 60_000 });
    await page.keyboard.type('bot\n');
    await page.getByText('Press any key').waitFor();
  });
  await atKiosk('kings', async () => {
    await press('C1 B1 A3 B3 C2'.split(' '));
    // The selected king would otherwise be caught in mid-blink.
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await picture('kiosk-kings');
  });
  await atKiosk('--seed 9', async () => {
    await page.locator('.scores').waitFor();
    await page.locator('.key[data-lit]').nth(3).waitFor();
    await picture('kiosk-attract');
  });
  await recordPlay();
  await pictureWeb();
  await pictureDesk();
} finally {
  await browser.close();
  rmSync(home, { recursive: true, force: true });
}
