import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { browserScript } from '../../src/cli/service/files.ts';
import { describeWith, findProgram } from '../support/programs.ts';
import { standIns } from './stand-ins.ts';

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Runs the script with a stand-in browser and short sleeps, against a stand-in health route. */
async function launch({ up = true, env = {} } = {}) {
  const kiosk = { up, players: 1, asked: 0 };
  const server = createServer((request, response) => {
    kiosk.asked += 1;
    if (!kiosk.up || request.url !== '/health') request.destroy();
    else response.writeHead(503).end(JSON.stringify({ clients: { players: kiosk.players } }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const { folder, bin, logged } = standIns({
    chromium: `echo "$$ $*" >>"$log"; exec ${findProgram('sleep')} 600`,
    sleep: `exec ${findProgram('sleep')} 0.01`,
  });
  writeFileSync(join(folder, 'launch'), browserScript({ url }));
  const child = spawn('sh', [join(folder, 'launch')], {
    env: { PATH: `${bin}:${process.env.PATH}`, XDG_RUNTIME_DIR: folder, ...env },
  });
  let errors = '';
  child.stderr.on('data', (text) => (errors += text));
  const ended = once(child, 'close');
  onTestFinished(async () => {
    child.kill();
    await ended;
    server.close();
  });
  const launches = () =>
    logged().map((line) => ({
      pid: Number.parseInt(line),
      words: line.split(' '),
      profile: /--user-data-dir=(\S+)/.exec(line)![1],
    }));
  const launched = async (count) => {
    await expect.poll(() => launches().length).toBeGreaterThanOrEqual(count);
    return launches()[count - 1];
  };
  return { kiosk, url, child, ended, launches, launched, errors: () => errors };
}

describeWith({ curl: 'curl', sh: 'dash' }, 'the browser launch', () => {
  it('waits for the server, even one whose board is missing, and needs no click for sound', async () => {
    const { kiosk, url, launches, launched } = await launch({ up: false });
    await expect.poll(() => kiosk.asked).toBeGreaterThan(4);
    expect(launches()).toEqual([]);
    kiosk.up = true;
    const { words } = await launched(1);
    expect(words).toEqual(
      expect.arrayContaining([
        '--kiosk',
        '--incognito',
        '--autoplay-policy=no-user-gesture-required',
        url,
      ]),
    );
  });

  it('starts a crashed browser again, with a profile that has nothing to restore', async () => {
    const { launched } = await launch();
    const first = await launched(1);
    process.kill(first.pid, 'SIGKILL');
    const second = await launched(2);
    expect(existsSync(first.profile)).toBe(false);
    expect(existsSync(second.profile)).toBe(true);
  });

  it('replaces a browser that has lost its page, and no other', async () => {
    const { kiosk, launched, launches } = await launch();
    const first = await launched(1);
    await expect.poll(() => kiosk.asked).toBeGreaterThan(35);
    expect(launches()).toHaveLength(1);
    kiosk.players = 0;
    await launched(2);
    expect(isAlive(first.pid)).toBe(false);
  });

  it('takes the browser and its profile with it when it is stopped', async () => {
    const { child, ended, launched } = await launch();
    const { pid, profile } = await launched(1);
    child.kill();
    expect(await ended).toEqual([0, null]);
    expect([isAlive(pid), existsSync(profile)]).toEqual([false, false]);
  });

  it('says so when there is no browser', async () => {
    const { ended, errors } = await launch({ env: { KIOSK_BROWSER: 'no-such-browser' } });
    expect(await ended).toEqual([1, null]);
    expect(errors()).toContain('no-such-browser was not found');
  });
});
