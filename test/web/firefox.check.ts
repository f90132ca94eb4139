// Playwright drives only its own build of Firefox, so this speaks WebDriver BiDi to Debian's.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { isolatedEnv } from '../support/command.ts';
import { describeWith } from '../support/programs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { PIN, startExhibit } from '../venue/exhibit.ts';
import { hostSite, siteOf } from './site.ts';

const TAP = [{ id: 'tap', file: fileURLToPath(new URL('tap.mjs', import.meta.url)) }];

/** Gives a function that sends one command to the first tab. Firefox can look up no host's name. */
async function startFirefox() {
  const profile = scratchFolder();
  writeFileSync(join(profile, 'user.js'), 'user_pref("network.dns.disabled", true);\n');
  const flags = ['--headless', '--profile', profile, '--remote-debugging-port', '0'];
  const firefox = spawn('firefox-esr', flags, { env: isolatedEnv(profile) });
  onTestFinished(async () => {
    if (firefox.kill()) await once(firefox, 'exit');
  });
  let log = '';
  firefox.stderr.on('data', (text) => (log += text));
  await expect.poll(() => log, { timeout: 90_000 }).toMatch(/listening on ws:\S+\n/);
  const socket = new WebSocket(`${/ws:\S+/.exec(log)[0]}/session`).on('error', () => {});
  await once(socket, 'open');
  async function send(method, params) {
    socket.send(JSON.stringify({ id: 1, method, params }));
    const { result, message } = JSON.parse(String((await once(socket, 'message'))[0]));
    if (!result) throw new Error(message);
    return result;
  }
  await send('session.new', { capabilities: {} });
  const [{ context }] = (await send('browsingContext.getTree', {})).contexts;
  return (method, params) => send(method, { context, target: { context }, ...params });
}

describeWith({ 'firefox-esr': 'firefox-esr' }, 'in Firefox', () => {
  it('wins a round and keeps its score, offline and from disk', async () => {
    const send = await startFirefox();
    const visit = (url) => send('browsingContext.navigate', { url, wait: 'complete' });
    const valueOf = (expression) => async () =>
      (await send('script.evaluate', { expression, awaitPromise: true })).result?.value;
    const shown = valueOf('JSON.stringify({ ...document.querySelector("main")?.dataset })');
    const score = valueOf('document.querySelector(".ranking li span")?.textContent');
    function press(value) {
      const actions = ['keyDown', 'keyUp'].map((type) => ({ type, value }));
      return send('input.performActions', { actions: [{ type: 'key', id: 'keys', actions }] });
    }
    async function winAndReturn(url) {
      await visit(url);
      await expect.poll(shown).toContain('"attract"');
      await press('n');
      await expect.poll(shown).toContain('"round"');
      await press('s');
      await expect.poll(shown).toContain('"initials"');
      await visit(url);
      await expect.poll(score).toBe('5');
    }

    const host = await hostSite(await siteOf(TAP));
    await visit(host.url);
    await valueOf('navigator.serviceWorker.ready.then(() => true)')();
    host.close();
    await winAndReturn(host.url);
    const file = join(scratchFolder(), 'tap.html');
    writeFileSync(file, (await siteOf(TAP, {}, 'file')).get('index.html'));
    await winAndReturn(pathToFileURL(file).href);
  });

  it("counts as the kiosk's own screen, at the game and at the staff page", async () => {
    const send = await startFirefox();
    const { url } = await startExhibit({ kiosk: true, toml: `staff.pin = "${PIN}"` });
    await send('browsingContext.navigate', { url, wait: 'complete' });
    const clients = async () => (await (await fetch(`${url}health`)).json()).clients;
    await expect.poll(clients, { timeout: 20_000 }).toMatchObject({ players: 1, viewers: 0 });
    await send('browsingContext.navigate', { url: `${url}staff`, wait: 'complete' });
    const expression = 'document.querySelector("#leave")?.innerText';
    const { result } = await send('script.evaluate', { expression, awaitPromise: true });
    expect(result.value).toBe('Back to the game');
  });
});
