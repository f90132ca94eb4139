import { once } from 'node:events';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { MENU_GAMES } from '../../src/games/index.ts';
import { B2, CELLS } from '../../src/grid/cell.ts';
import { DARK_FRAME } from '../../src/grid/colour.ts';
import { tableOf } from '../../src/grid/record.ts';
import { readSummary } from '../../src/store/journal/scores.ts';
import { holds } from '../support/property.ts';
import { scratchFolder } from '../support/scratch.ts';
import { PIN, startExhibit, WIN } from '../venue/exhibit.ts';
import { openStaff } from './staff-client.ts';

const PAGES = ['', '/settings', '/hours', '/keys', '/scores', '/visits'];
const DOWNLOADS = ['/backup.zip', '/export.csv?table=visits', '/keys/test.json'];

afterEach(() => void vi.useRealTimers());

describe('getting in', () => {
  it('is impossible without a PIN in the settings', async () => {
    const { url } = await startExhibit({ kiosk: true });
    expect((await fetch(`${url}staff`)).status).toBe(404);
    expect((await fetch(`${url}staff/sign-in`, { method: 'POST', body: 'pin=' })).status).toBe(404);
  });

  it('comes before every page, download and form', async () => {
    const { ask, post, read, runtime } = await openStaff({ signIn: false });
    expect(await read('')).toContain('name="pin"');
    for (const path of [...PAGES.slice(1), ...DOWNLOADS])
      expect((await ask(path)).status).toBe(403);
    for (const path of PAGES) expect((await post(path, { action: 'close' })).status).toBe(403);
    expect((await post('/sign-in', { pin: '1234' })).headers.get('set-cookie')).toBeNull();
    expect(runtime.status.phase).toBe('attract');
  });

  it('gives a session that no other site can use, and that ends on signing out', async () => {
    const { post, ask, welcome, runtime } = await openStaff();
    expect(welcome.headers.get('set-cookie')).toMatch(/HttpOnly; SameSite=Strict/);
    for (const headers of [
      { origin: 'http://127.0.0.1:1' },
      { origin: 'null' },
      { 'sec-fetch-site': 'same-site' },
    ]) {
      expect((await post('', { action: 'close' }, headers)).status).toBe(403);
    }
    const page = await ask('?action=close');
    expect(Object.fromEntries(page.headers)).toMatchObject({
      'content-security-policy': expect.stringContaining(
        "form-action 'self'; frame-ancestors 'none'",
      ),
      'referrer-policy': 'same-origin',
      'cache-control': 'no-store',
    });
    expect(runtime.status.phase).toBe('attract');
    await post('/sign-out', {});
    expect((await ask('/keys')).status).toBe(403);
  });

  it('lasts for ten idle minutes', async () => {
    const { ask } = await openStaff();
    const realNow = performance.now.bind(performance);
    let later = 0;
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => realNow() + later);
    const statuses = [];
    for (const minutes of [9, 9, 11]) {
      later += minutes * 60_000;
      statuses.push((await ask('/keys')).status);
    }
    clock.mockRestore();
    expect(statuses).toEqual([200, 200, 403]);
  });
});

describe('the staff', () => {
  it('change settings at once and for good, and can go back to the file', async () => {
    const toml = '[sound]\nvolume = 55';
    const first = await openStaff({ toml });
    await Promise.all([
      first.post('/settings', { 'sound.volume': '20', 'sound.mute': 'true' }),
      first.post('/settings', { 'play.games': 'kings' }),
      first.post('/keys', 'board.dead_keys=A1&board.dead_keys=B2'),
    ]);
    const changed = {
      sound: { volume: 20, mute: true },
      play: { games: ['kings'] },
      board: { deadKeys: [0, 4] },
    };
    expect(first.runtime.settings).toMatchObject(changed);
    expect(first.log).toContain('staff set sound.volume to 20');
    await first.runtime.close();

    const { runtime, post, read } = await openStaff({ toml, home: first.home });
    expect(runtime.settings).toMatchObject(changed);
    expect(await read('/settings')).toContain('Games (changed here)');
    await post('/settings', { revert: '' });
    expect(runtime.settings).toMatchObject({
      sound: { volume: 55, mute: false },
      play: { games: MENU_GAMES.map(({ id }) => id) },
      board: changed.board,
    });
  });

  it('leave a list that they did not touch following the file, in its order', async () => {
    const { post, runtime } = await openStaff({ toml: 'play.games = ["kings", "squares"]' });
    await post('/settings', 'sound.volume=5&play.games=&play.games=squares&play.games=kings');
    expect([...runtime.loaded.layers.staff.keys()]).toEqual(['sound.volume']);
    await post('/settings', 'play.games=squares&play.games=kings&play.games=echo');
    expect(runtime.settings.play.games).toEqual(['kings', 'squares', 'echo']);
  });

  it('are told what is wrong with their hours, and keep what they typed', async () => {
    const { post, runtime } = await openStaff();
    const answer = await post('/hours', {
      save: '',
      'hours.daily': '9-5',
      'hours.mon': '<b>"',
    });
    const page = await answer.text();
    expect(answer.status).toBe(400);
    expect(page).toMatch(/Every day: \S+ could mean/);
    expect(page).toContain('value="9-5"');
    expect(page).not.toContain('<b>');
    expect(runtime.settings.hours.daily).toBeNull();
  });

  it('close it, dark and for longer than a restart, and open it again', async () => {
    const first = await openStaff();
    await first.post('', { action: 'close' });
    expect([first.runtime.status.phase, first.board.lights]).toEqual(['closed', DARK_FRAME]);
    await first.runtime.close();
    const { runtime, post, tap } = await openStaff({ home: first.home });
    tap(B2);
    expect(runtime.status.phase).toBe('closed');
    await post('', { action: 'open' });
    expect(runtime.status.phase).toBe('attract');
  });

  it('close it until the hours next open, even hours that are set afterwards', async () => {
    vi.useFakeTimers({ now: new Date(2031, 0, 6, 12), toFake: ['Date'] });
    const { post, read } = await openStaff();
    await post('', { action: 'close' });
    await post('/hours', { save: '', 'hours.daily': '10:00-17:00' });
    expect(await read('')).toMatch(/Closed until Tue,? 7 Jan, 10:00/);
  });

  it('are told in their own words what is wrong', async () => {
    const { post } = await openStaff();
    const answer = async (path, form) => (await post(path, { save: '', ...form })).text();
    expect(await answer('/settings', { 'play.games': '' })).toContain('one game, and at most 40');
    expect(await answer('/hours', { 'hours.closed_on': '25.12.' })).toContain('the year first');
  });

  it('are told when a variable fixes the games', async () => {
    vi.stubEnv('NINELIGHT_PLAY_GAMES', 'squares');
    onTestFinished(() => void vi.unstubAllEnvs());
    const { post } = await openStaff();
    const answer = await post('/settings', { save: '', 'play.games': 'kings' });
    expect(await answer.text()).toContain('Games in the menu is fixed by NINELIGHT_PLAY_GAMES');
  });

  it("cannot take a puzzle's game away, and see when it is held solved", async () => {
    const first = await openStaff();
    await first.post('/settings', { save: '', 'play.games': 'kings' });
    await first.runtime.close();
    const toml = 'play.position = "101/010/101"\nprop.pulse_ms = 0';
    const { post, read, runtime } = await openStaff({ toml, home: first.home });
    expect(await read('/settings')).not.toContain('play.games');
    await post('', { action: 'solve' });
    expect(runtime.status).toMatchObject({ game: 'squares', phase: 'won' });
    expect(await read('')).toContain('It is solved. Until Reset');
  });

  it('solve and reset the puzzle', async () => {
    const { post, events } = await openStaff({ play: 'squares' });
    for (const action of ['solve', 'reset']) await post('', { action });
    await expect
      .poll(() => events.map(({ type }) => type).filter((type) => /solved|reset/.test(type)))
      .toEqual(['solved', 'reset']);
  });

  it('test keys and lights without playing, and give the board back by leaving', async () => {
    const { post, ask, tap, board, runtime } = await openStaff({
      toml: '[light]\nbrightness = 100',
    });
    await post('/keys', { action: 'red' });
    tap(B2, 'start');
    expect(board.lights).toEqual(CELLS.map((cell) => [cell === B2 ? 0 : 255, 0, 0]));
    expect(await (await ask('/keys/test.json')).json()).toEqual({
      running: true,
      pressed: ['B2', 'start'],
    });
    expect(runtime.status.phase).toBe('attract');
    await post('/sign-out', {});
    tap(B2);
    expect(runtime.status.phase).toBe('menu');
  });

  it('hide a score and bring it back', async () => {
    const { post, read, runtime } = await openStaff();
    const { id } = await runtime.journal.append(WIN);
    const shown = () =>
      tableOf(runtime.journal.bestScores().allTime, 'squares', 'time').map((entry) => entry.id);
    expect(await read('/scores')).toContain(`name="hide" value="${id}"`);
    await post('/scores', { hide: id });
    expect(shown()).toEqual([]);
    expect(await read('/scores')).toContain(`name="unhide" value="${id}"`);
    await post('/scores', { unhide: id });
    expect(shown()).toEqual([id]);
  });

  it('see visits in charts, and export them', async () => {
    const { read, ask, runtime } = await openStaff();
    runtime.journal.startVisit();
    await runtime.journal.append(WIN);
    runtime.journal.endVisit(95_000);
    await runtime.journal.refresh();
    expect(await read('')).toContain('<dd>1:35</dd>');
    expect((await read('/visits')).match(/--size: 1"/g)).toHaveLength(2);
    expect(await read('/visits?from=2020-01-01&to=2020-01-02')).not.toContain('--size');
    expect(await read('/visits?from=2020-01-02&to=2020-01-01')).toContain('Swap them');
    const file = await ask('/export.csv?table=visits');
    expect(file.headers.get('content-disposition')).toMatch(
      /^attachment; filename="ninelight-.*visits\.csv"$/,
    );
    expect(await file.text()).toMatch(/^day,count,.*\n[\d-]{10},1,95,/);
  });

  it('download a backup without secrets, which restores everything else', async () => {
    const toml = `# The PIN is ${PIN}\nstation = "東 hall"\n[mqtt]\npassword = "open-sesame"`;
    const old = await openStaff({ toml });
    writeFileSync(
      join(old.home, 'settings.wiring.toml'),
      'version = 1\n[wiring]\ncolour_order = "RGB"\n',
    );
    cpSync(join(old.home, 'settings.toml'), join(old.dataDir, 'settings.toml'));
    await old.runtime.journal.append(WIN);
    await old.post('/settings', { 'light.brightness': '33' });
    old.tap(B2);
    const files = unzipSync(new Uint8Array(await (await old.ask('/backup.zip')).arrayBuffer()));
    const said = [
      ...Object.values(files),
      await old.read(''),
      JSON.stringify(old.runtime.health()),
      ...old.log,
    ];
    expect(said.map((bytes) => Buffer.from(bytes).toString()).join()).not.toMatch(
      new RegExp(`${PIN}|sesame`),
    );

    const home = scratchFolder();
    for (const [name, bytes] of Object.entries(files)) {
      mkdirSync(dirname(join(home, name)), { recursive: true });
      writeFileSync(join(home, name), bytes);
    }
    const { runtime, dataDir } = await startExhibit({ home, toml: null });
    expect(runtime.settings).toMatchObject({
      station: '東 hall',
      light: { brightness: 33 },
      wiring: { colourOrder: 'RGB' },
      staff: { pin: null },
    });
    expect(runtime.health().totalPresses.B2).toBe(1);
    expect((await readSummary(dataDir, { warn: expect.unreachable })).gamesPlayed).toBe(1);
  });
});

describe('any request', () => {
  it('with too long a form is refused before the form is sent', async () => {
    const { url } = await openStaff({ signIn: false });
    const call = request(`${url}staff/sign-in`, {
      method: 'POST',
      headers: { 'content-length': 1e9 },
    });
    call.on('error', () => {}).flushHeaders();
    const answer = await new Promise((done) => call.on('response', done));
    expect([answer.statusCode, await text(answer)]).toEqual([
      413,
      expect.stringContaining('32000 bytes'),
    ]);
  });

  it('that is broken off halfway through its form leaves nothing in the log', async () => {
    const { url, log, ask } = await openStaff();
    const before = [...log];
    const headers = { 'content-length': 100, expect: '100-continue' };
    const call = request(`${url}staff/sign-in`, { method: 'POST', headers });
    call.on('error', () => {}).flushHeaders();
    await once(call, 'continue');
    await new Promise((done) => call.write('pin=', done));
    call.destroy();
    expect((await ask('/keys/')).status).toBe(200);
    expect(log).toEqual(before);
  });

  it('for a backup that fails halfway gets no file that looks whole', async () => {
    const { ask, log, runtime } = await openStaff();
    vi.spyOn(runtime.journal, 'unsaved')
      .mockReturnValueOnce('{}')
      .mockImplementationOnce(() => {
        throw new Error('bad disk');
      });
    await expect(ask('/backup.zip').then((file) => file.arrayBuffer())).rejects.toThrow();
    await expect.poll(() => log).toContain('kiosk cannot serve /staff/backup.zip: bad disk');
  });

  it('gets an answer with no fault of ours, changes nothing without the PIN, and leaves settings that load', async () => {
    const { ask, log, home, runtime } = await openStaff();
    const names = [
      'action',
      'save',
      'revert',
      'hide',
      'unhide',
      'from',
      'to',
      'table',
      '__proto__',
    ];
    const settings = [
      'sound.volume',
      'sound.mute',
      'light.brightness',
      'play.games',
      'kiosk.language',
      'kiosk.languages',
      'board.dead_keys',
      'hours.daily',
      'hours.closed_on',
      'staff.pin',
    ];
    const words = [
      'open',
      'close',
      'solve',
      'reset',
      'red',
      'stop',
      'games',
      'last',
      'kings',
      'B2',
      '50',
      'true',
      'de',
      'zz-zz-1',
      '9am-5pm',
      '2026-12-25',
      '0000-01-01',
      '',
      '../x.mjs',
      '<img src=x>',
    ];
    const value = fc.oneof(
      { arbitrary: fc.constantFrom(...words), weight: 4 },
      fc.string({ unit: 'binary' }),
    );
    const call = fc.record({
      method: fc.constantFrom('POST', 'POST', 'POST', 'GET', 'HEAD', 'PUT'),
      path: fc.constantFrom(
        ...PAGES,
        ...PAGES,
        '/export.csv',
        '/backup.zip',
        '/staff.js',
        '/%',
        '//',
        '/constructor',
      ),
      fields: fc.array(fc.tuple(fc.constantFrom(...names, ...settings), value), {
        size: 'medium',
        maxLength: 30,
      }),
      signedIn: fc.constantFrom(true, true, true, false),
    });
    await holds(
      fc.asyncProperty(call, async ({ method, path, fields, signedIn }) => {
        const form = new URLSearchParams(fields);
        const before = runtime.loaded;
        const headers = signedIn ? {} : { cookie: '' };
        const answer = await (['GET', 'HEAD'].includes(method)
          ? ask(`${path}?${form}`, { method, headers })
          : ask(path, { method, headers, body: form }));
        expect(await answer.text()).not.toMatch(new RegExp(`<img|${PIN}`));
        expect(answer.status).toBeLessThan(500);
        if (!signedIn || method !== 'POST') expect(runtime.loaded).toBe(before);
      }),
      200,
    );
    expect(log.filter((line) => !line.startsWith('staff ') && /cannot|error/i.test(line))).toEqual(
      [],
    );
    await runtime.close();
    const again = await startExhibit({ home, toml: null });
    expect([again.runtime.loaded.warnings, again.runtime.settings]).toEqual([[], runtime.settings]);
  });
});
