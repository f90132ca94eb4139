import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import WebSocket from 'ws';
import { runConfig } from '../../src/cli/config/run.ts';
import { Broadcaster } from '../../src/kiosk/broadcaster.ts';
import { contentsOf } from '../../src/store/backup/contents.ts';
import { openStaff } from '../staff/staff-client.ts';
import { describeWith } from '../support/programs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { startExhibit } from '../venue/exhibit.ts';
import { mosquitto, NEEDS_MOSQUITTO } from './broker.ts';

const CODE = 'C2 A3 B1 B1';
const table = (game, position, more = '') =>
  `[[puzzle]]\ngame = "${game}"\nposition = "${position}"\n${more}\n`;
const ROOM =
  table('lock', CODE) +
  table('squares', '110/110/000') +
  table('kings', 'RRR/G.G/.G. g', 'opponent = "perfect"');
const turn = () => new Promise(setImmediate);

async function config(toml, json = false) {
  const home = scratchFolder();
  writeFileSync(join(home, 'settings.toml'), toml);
  let printed = '';
  const write = vi.spyOn(process.stdout, 'write').mockImplementation((text) => !!(printed += text));
  await runConfig({ config: join(home, 'settings.toml'), dataDir: home, json })
    .catch(({ message }) => (printed += message))
    .finally(() => write.mockRestore());
  return printed;
}

describe('the settings', () => {
  it.each([
    [table('lok', CODE), /no game "lok" in puzzle 1/],
    [ROOM + table('squares', '11'), /position of puzzle 4 cannot be dealt in Squares/],
    [ROOM + table('kings', 'RRR/G.G/.G. g'), /Puzzle 4 can never be solved.*its opponent/],
    [table('lock', CODE, 'time_limit = 5'), /number 1 has the unknown setting "time_limit"/],
    ['[[puzzle]]\ngame = "lock"', /number 1 has no position/],
    [table('lock', 'A1 B2'), /Write 3 to 12 keys\./],
    [`play.position = "110/110/000"\n${ROOM}`, /short form of a single/],
  ])('are refused at the start and by config: %#', async (toml, why) => {
    await expect(startExhibit({ toml })).rejects.toThrow(why);
    expect(await config(toml)).toMatch(why);
  });

  it.each(['logo', 'about'])(
    'are refused by config if the file of kiosk.%s is missing',
    async (name) => {
      expect(await config(`[kiosk]\n${name} = "gone"`)).toContain(`kiosk.${name}: cannot read`);
    },
  );

  it('come back whole from a backup', async () => {
    const { runtime } = await startExhibit({ toml: ROOM });
    const { texts } = await contentsOf(runtime.loaded, []);
    const toml = texts.get('settings.toml').replace(/\[kiosk\][^[]*/, '');
    expect((await startExhibit({ toml })).runtime.settings.puzzles).toEqual(
      runtime.settings.puzzles,
    );
  });
});

describe('a secret position', () => {
  const LEAK = /C2|A3 B1|Z77/;
  it.each([
    ROOM,
    `play.position = "${CODE}"`,
    `play.position = "${CODE} Z77"`,
    `play.position = ["${CODE}"]`,
    `[play]\nposition = ${CODE}`,
    table('lock', `${CODE} Z77`),
    table('code', CODE),
    table('squares', CODE),
    table('lock', `${CODE} `.repeat(20)),
    `[[puzzle]]\ngame = "lock"\nposition = "${CODE}`,
    `[[puzzle]]\ngame = "lock"\ncode = "${CODE}"`,
    `puzzle = "${CODE}"`,
  ])('is in nothing that config or a refusal prints: %#', async (toml) => {
    const refusals = [undefined, 'lock'].map((play) =>
      startExhibit({ toml, play }).then(
        ({ log }) => log.join(),
        ({ message }) => message,
      ),
    );
    // The wiring's lines name every key.
    const text = (await config(toml)).replace(/^keys = .*/m, '');
    expect(text).not.toBe('');
    const printed = [text, ...(await Promise.all(refusals))].join();
    // A scratch folder's random name can hold a key's.
    expect(printed.replaceAll(/ninelight-\w{6}\//g, '')).not.toMatch(LEAK);
    expect(await config(toml, true)).not.toContain(CODE);
  });

  it("is in no event, log, health report or message to the page, but on staff's desk", async () => {
    const { runtime, url, log, tap, read, post } = await openStaff({ toml: ROOM });
    const seen = [];
    runtime.subscribe((event) => seen.push(JSON.stringify([event, runtime.status])));
    const socket = new WebSocket(`${url.replace('http', 'ws')}ws`);
    onTestFinished(() => socket.terminate());
    socket.on('message', (message: Buffer) => seen.push(message.toString()));
    expect(await read('/desk')).toContain(CODE);
    await post('', { action: 'hint' });
    tap(7, 2, 3, 3);
    await expect.poll(() => seen.join()).toMatch(/"finished"[^]*next puzzle/);
    expect([...seen, ...log, JSON.stringify(runtime.health())].join()).not.toMatch(/C2\W{1,12}A3/);
  });

  it("cannot be read off the keys' counts, which only staff see", async () => {
    const { url, tap, read } = await openStaff({ toml: ROOM });
    const before = await read('/keys');
    tap(7, 2, 3);
    const { presses, totalPresses } = await (await fetch(`${url}health`)).json();
    expect([presses, totalPresses]).toEqual([{}, {}]);
    expect(await read('/keys')).not.toBe(before);
  });

  it('cannot be read off the keys by a page that only watches', async () => {
    const { runtime } = await openStaff({ toml: ROOM });
    const watched = async (key) => {
      runtime.sendLine('reset');
      runtime.sendLine(`press ${key}`);
      await turn();
      const [broadcaster, sent] = [new Broadcaster(), []];
      broadcaster.publish({ type: 'scene', scene: runtime.engine.loop.scene });
      broadcaster.join(
        { viewOnly: true, send: (json) => sent.push(JSON.parse(json)) },
        { type: 'beat' },
      );
      const { cells, announcement, message } = sent.at(-1).scene;
      return { cells, announcement, message };
    };
    expect(await watched('A1')).toEqual(await watched('C2'));
  });
});

describe('progress', () => {
  async function run(home, line, toml = ROOM) {
    const { runtime } = await startExhibit({ home, toml });
    const { step } = runtime.status;
    if (line) runtime.sendLine(line);
    await runtime.close();
    return step;
  }

  it('outlasts a restart until a reset, and has a version', async () => {
    const home = scratchFolder();
    expect([await run(home, 'skip'), await run(home, 'skip')]).toEqual([1, 2]);
    const name = readdirSync(join(home, 'data')).find((one) => one.startsWith('progress'));
    expect(JSON.parse(readFileSync(join(home, 'data', name), 'utf8'))).toMatchObject({
      version: 1,
    });
    expect([await run(home, 'reset'), await run(home, '')]).toEqual([3, 1]);
  });

  it("is not another chain's", async () => {
    const home = scratchFolder();
    await run(home, 'skip');
    expect(await run(home, '', table('lock', CODE) + table('lock', 'A1 A2 A3'))).toBe(1);
  });

  it('outlasts an unplug', async () => {
    const { runtime, board } = await startExhibit({ toml: ROOM });
    runtime.sendLine('skip');
    for (const isIn of [false, true]) board.setLink(isIn);
    expect(runtime.engine.loop.state.config.step).toBe(2);
  });
});

describe('the desk', () => {
  it('skips one step for a double tap, and shows the next solution', async () => {
    const { post, read } = await openStaff({ toml: ROOM });
    await post('', { action: 'skip', step: '1' });
    expect((await post('', { action: 'skip', step: '1' })).status).toBe(400);
    expect(await read('/desk')).toMatch(/2 of 3.*Solution<\/dt> <dd>A1</);
  });

  it('shows a clue as text, and keeps it out of the log', async () => {
    const { post, read, runtime, log } = await openStaff({ toml: ROOM });
    await post('', { action: 'clue', clue: '<b>Try</b> C2' });
    expect(await read('/desk')).toContain('&lt;b&gt;Try');
    expect(runtime.engine.loop.scene.clue).toBe('<b>Try</b> C2');
    expect(log.join()).not.toContain('Try');
  });

  it('is closed to those who have not signed in', async () => {
    const { ask } = await openStaff({ toml: ROOM, signIn: false });
    expect((await ask('/desk')).status).toBe(403);
  });
});

describeWith(NEEDS_MOSQUITTO, 'a room on a broker', () => {
  it('publishes its step and the relay of the emulated chip, and never its code', async () => {
    const broker = await (await mosquitto()).start();
    const watcher = await broker.watch();
    const toml = `[mqtt]\nurl = "${broker.url}"\ntopic = "room"\n[wiring]\nrelay_pin = "D12"\n[prop]\npulse_ms = 1500\n[board]\nbackend = "emulated"\n${ROOM}`;
    const { runtime, events } = await startExhibit({ toml, board: undefined });
    const states = () => watcher.on('room/state').join();
    await expect
      .poll(states, { timeout: 15_000 })
      .toMatch(/"playing".*"step":1,"of":3,"relay":false/);
    for (const line of ['hint', 'press C2', 'solve']) runtime.sendLine(line);
    await expect.poll(states, { timeout: 15_000 }).toMatch(/"relay":true.*"relay":false/);
    expect(events.filter(({ type }) => type === 'relay').map(({ on }) => on)).toEqual([
      true,
      false,
    ]);
    expect(JSON.stringify(watcher.heard)).not.toMatch(/C2\W{1,12}A3/);
  }, 40_000);
});
