import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { request } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { callerOf } from '../../src/kiosk/proxy.ts';
import { button, describeInChromium, openPage } from '../kiosk/browser.ts';
import { describeWith } from '../support/programs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { PIN, startExhibit } from '../venue/exhibit.ts';
import { freePort, NEEDS_NGINX, RECIPE, startNginx } from './nginx.ts';

// The guard's delays are tested on their own.
vi.mock('../../src/common/wait.ts', async (original) => {
  const wait = await original();
  return {
    ...wait,
    sleep: (ms, ...rest) => wait.sleep(ms % 500 === 0 && ms <= 4000 ? 0 : ms, ...rest),
  };
});

const DEFAULTS = RECIPE.replace(/proxy_(?!pass).*/g, '');
const NO_HEADER = RECIPE.replace(/proxy_set_header X-Forwarded-For.*/, '');
const KEEPS_ALL = RECIPE.replace('8080/;', () => '8080; proxy_set_header Host $host;');
const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="10"/>';

async function behind(server, { isSet = true } = {}) {
  const [port, home] = [await freePort(), scratchFolder()];
  const url = `https://127.0.0.1:${port}/east/`;
  const files = {
    'logo.svg': SVG,
    'lamp.svg': `${SVG} `,
    'about.md': '# Lamps\n\n![A lamp](lamp.svg)',
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(home, name), content);
  writeFileSync(
    join(home, 'settings.toml'),
    `[staff]\npin = "${PIN}"\n[kiosk]\nhttp_port = 0\nlogo = "logo.svg"\nabout = "about.md"
    ${isSet ? `public_url = "${url.slice(0, -1)}"` : ''}`,
  );
  const exhibit = await startExhibit({ kiosk: true, toml: null, home });
  const ca = await startNginx(server, port, exhibit.url);

  /** Each phone calls from a loopback address of its own. */
  async function signIn(pin, { phone = 2, headers = { origin: new URL(url).origin } } = {}) {
    const options = { method: 'POST', ca, headers, agent: false, localAddress: `127.0.0.${phone}` };
    const [answer] = await once(
      request(`${url}staff/sign-in`, options).end(`pin=${pin}`),
      'response',
    );
    return { status: answer.statusCode, headers: answer.headers, body: await text(answer) };
  }
  async function hello(address, options) {
    const socket = new WebSocket(`${address}ws`, { ca, ...options });
    onTestFinished(() => socket.terminate());
    return JSON.parse((await once(socket, 'message'))[0]);
  }
  return { ...exhibit, own: exhibit.url, url, signIn, hello };
}

describeWith(NEEDS_NGINX, 'behind nginx', () => {
  it.each([
    ['its defaults', DEFAULTS],
    ['the host and the sub-path passed on', KEEPS_ALL],
  ])('signs in with %s', async (_, server) => {
    const { status, headers } = await (await behind(server)).signIn(PIN);
    expect([status, headers.location]).toEqual([303, '../staff']);
    expect(headers['set-cookie'][0]).toContain('Secure');
  });

  it('names the setting while it is missing', async () => {
    const { signIn } = await behind(DEFAULTS, { isSet: false });
    expect(await signIn(PIN)).toMatchObject({
      status: 403,
      body: expect.stringContaining('kiosk.public_url'),
    });
  });

  it('locks out one phone, whatever address it claims, and no other', async () => {
    const { signIn, log } = await behind(RECIPE);
    const claiming = (n) => ({
      headers: { 'x-forwarded-for': `127.0.0.${n}`, 'x-real-ip': `127.0.0.${n}` },
    });
    for (const n of [3, 4, 5, 6, 7]) await signIn('0000', claiming(n));
    expect((await signIn(PIN, claiming(8))).status).toBe(429);
    expect((await signIn(PIN, { phone: 3 })).status).toBe(303);
    expect(log).toContain('staff signed in from 127.0.0.3');
  });

  it.each([
    ['no address', () => ({})],
    ['forged addresses', (n) => ({ 'x-forwarded-for': `192.0.2.${n}` })],
  ])('allows twenty guesses in all, when the proxy passes on %s', async (_, headersFor) => {
    const { signIn } = await behind(DEFAULTS);
    const statuses = [];
    for (let n = 1; n <= 21; n++)
      statuses.push((await signIn('0000', { headers: headersFor(n) })).status);
    expect(statuses).toEqual([...Array(19).fill(403), 429, 429]);
  });

  describe.each([true, false])("the kiosk's own screen, with the setting: %s", (isSet) => {
    it.each([
      ['the defaults', DEFAULTS],
      ['no forwarding header', NO_HEADER],
      ['the recipe', RECIPE],
    ])('is nobody who comes through %s', async (_, server) => {
      const { signIn, hello, own, url } = await behind(server, { isSet });
      const { origin } = new URL(own);
      const { body } = await signIn('0000', { headers: { origin, connection: 'keep-alive' } });
      expect(body).toContain('That is not the PIN');
      expect(body).not.toContain('Back to the game');
      const greeting = await hello(url, { origin }).catch(() => 'no socket');
      expect(greeting).toEqual(
        server === DEFAULTS ? 'no socket' : expect.objectContaining({ viewOnly: true }),
      );
      expect(await hello(own, { origin })).toMatchObject({ viewOnly: false });
      expect(await (await fetch(`${own}staff`)).text()).toContain('Back to the game');
    });
  });
});

// The first three are what HAProxy 2.6 passed on, with its defaults.
it.each([
  ['host localhost', false],
  ['host localhost connection Upgrade upgrade websocket origin http://localhost', false],
  ['host localhost connection upgrade upgrade websocket', false],
  ['host localhost connection Upgrade upgrade websocket note Connection', false],
  ['host localhost connection no-keep-alive', false],
  ['Host localhost Connection keep-alive', true],
  ['host localhost connection upgrade upgrade websocket Client mine', true],
  ['Host localhost Connection Upgrade Upgrade websocket Origin http://localhost', true],
  ['Host localhost Connection Upgrade Upgrade websocket Origin https://localhost', false],
])('takes the headers "%s" for its own screen: %s', (words, local) => {
  const rawHeaders = words.split(' ');
  const pairs = [...words.matchAll(/(\S+) (\S+)/g)];
  const headers = Object.fromEntries(pairs.map(([, name, value]) => [name.toLowerCase(), value]));
  const ends = { remoteAddress: '127.0.0.1', localAddress: '127.0.0.1' };
  expect(callerOf({ headers, rawHeaders, httpVersion: '1.1' }, ends, undefined).local).toBe(local);
});

it('believes no forwarding header from another machine', () => {
  const forged = {
    headers: { 'x-forwarded-for': '127.0.0.1' },
    rawHeaders: [],
    httpVersion: '1.1',
  };
  const ends = { remoteAddress: '192.0.2.7', localAddress: '192.0.2.1' };
  expect(callerOf(forged, ends, new URL('https://hall.example/'))).toEqual({
    address: '192.0.2.7',
    local: false,
  });
});

it.each([
  ['localhost:8080', true],
  ['[::1]:8080', true],
  ['games.example', false],
  ['192.0.2.1', false],
])('tells the screen from a proxy that changes nothing by the name %s', (host, local) => {
  const request = {
    headers: { host, connection: 'keep-alive' },
    rawHeaders: [],
    httpVersion: '1.1',
  };
  const ends = { remoteAddress: '127.0.0.1', localAddress: '127.0.0.1' };
  expect(callerOf(request, ends, undefined).local).toBe(local);
});

describeInChromium(
  "the manual's recipe",
  () => {
    it('serves the page, its pictures and the whole staff site under the sub-path', async () => {
      const { url, own, runtime } = await behind(RECIPE);
      // This fails the test on any request that leaves the sub-path.
      const page = await openPage(url, { ignoreHTTPSErrors: true, painted: false });
      const failed = [];
      page.on('response', (answer) => answer.status() >= 400 && failed.push(answer.url()));
      await expect
        .poll(async () => (await (await fetch(`${own}health`)).json()).clients)
        .toMatchObject({ players: 0, viewers: 1 });
      const widths = await page.evaluate(() => {
        const config = document.getElementById('config').textContent;
        const widthOf = async (src) => {
          const picture = Object.assign(new Image(), { src });
          await picture.decode();
          return picture.naturalWidth;
        };
        return Promise.all([...new Set(config.match(/[^"]+\.svg/g))].map(widthOf));
      });
      expect(widths).toEqual([30, 30]);

      await page.goto(`${url}staff`);
      await page.getByLabel('PIN').fill(PIN);
      await button(page, 'Enter').click();
      await button(page, 'Close now').click();
      await button(page, 'Open now').waitFor();
      expect(runtime.settings.hours.closedUntil).not.toBeNull();
      expect(await page.context().cookies()).toMatchObject([{ path: '/east/staff', secure: true }]);
      const links = (selector) =>
        page.locator(selector).evaluateAll((all) => all.map((one) => one.href));
      for (const tab of await links('nav a')) {
        await page.goto(tab);
        for (const link of await links('a')) expect(link).toContain(`${url}staff`);
      }
      await page.goto(`${url}staff`);
      const backup = page.getByRole('link', { name: 'Download a backup' });
      const [download] = await Promise.all([page.waitForEvent('download'), backup.click()]);
      expect(await download.failure()).toBeNull();
      expect(failed).toEqual([]);

      await page.context().clearCookies();
      await backup.click();
      await page.getByText('You are signed out').waitFor();
    });
  },
  NEEDS_NGINX,
);
