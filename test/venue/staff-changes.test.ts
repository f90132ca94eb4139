import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { scratchFolder } from '../support/scratch.ts';
import { PIN, startExhibit } from './exhibit.ts';
import { openStaff } from '../staff/staff-client.ts';

const disk = vi.hoisted(() => ({ full: false }));
vi.mock('../../src/store/files.ts', async (original) => {
  const files = await original();
  const full = Object.assign(new Error('no space'), { code: 'ENOSPC' });
  return {
    ...files,
    replaceFile: (...given) => (disk.full ? Promise.reject(full) : files.replaceFile(...given)),
  };
});

afterEach(() => {
  disk.full = false;
  vi.useRealTimers();
});

const HOURS = 'hours.daily = "10:00-17:00"';
const staffText = ({ dataDir }) => readFileSync(join(dataDir, 'staff.toml'), 'utf8');

/** Opens a page, and gives a function that sends its form as a browser would, with these edits. */
async function openForm({ read, post }, path) {
  const fields = [...(await read(path)).matchAll(/<input [^>]*>/g)]
    .filter(([tag]) => !/radio|checkbox/.test(tag) || tag.includes('checked'))
    .map(([tag]) => [/name="(.*?)"/.exec(tag)[1], /value="(.*?)"/.exec(tag)?.[1] ?? '']);
  return (edits, button = 'save') => {
    const untouched = fields.filter(([name]) => !(name in edits));
    return post(path, [...untouched, ...Object.entries(edits), [button, '']]);
  };
}

describe('a full disk', () => {
  it('does not stop "Close now", which is saved when the disk allows', async () => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    const staff = await openStaff();
    disk.full = true;
    await staff.post('', { action: 'close' });
    await staff.post('/settings', { 'sound.mute': 'true' });
    expect(await staff.read('/settings')).toContain('not saved yet');
    expect(staff.runtime.status.phase).toBe('closed');
    expect(await staff.read('')).toContain('cannot be saved (ENOSPC)');
    expect((await fetch(`${staff.url}health?strict`)).status).toBe(503);

    disk.full = false;
    vi.advanceTimersByTime(10_000);
    await expect.poll(() => staff.runtime.health().problems).toEqual([]);
    expect(staffText(staff)).toMatch(/mute = true[^]*closed_until/);
  });

  it('is tried once more at the end', async () => {
    const staff = await openStaff();
    disk.full = true;
    await staff.post('', { action: 'close' });
    disk.full = false;
    await staff.runtime.close();
    expect(staffText(staff)).toContain('closed_until');
  });
});

it.each(['[sound]\nvolume = 5\n[hou\0\0', ''])(
  'shows the damaged file %j as a fault, and keeps it',
  async (damaged) => {
    const home = scratchFolder();
    mkdirSync(join(home, 'data'));
    writeFileSync(join(home, 'data/staff.toml'), damaged);
    const staff = await openStaff({ home });
    expect(await staff.read('')).toContain('(staff.toml) is damaged');
    disk.full = true;
    await staff.post('/settings', { 'sound.volume': '6' });
    expect(staffText(staff)).toBe(damaged);
    disk.full = false;
    await staff.post('/settings', { save: '' });
    const copies = readdirSync(staff.dataDir).filter((name) => name.includes('damaged'));
    expect(copies.map((name) => readFileSync(join(staff.dataDir, name), 'utf8'))).toEqual([
      damaged,
    ]);
    expect(staffText(staff)).toContain('volume = 6');
    expect(await staff.read('')).toContain('No faults');
  },
);

describe('a page that was opened earlier', () => {
  it.each([
    ['/settings', { 'sound.volume': '20', 'play.games': 'kings' }, { 'light.brightness': '33' }],
    ['/hours', { 'hours.mon': 'closed' }, { 'hours.sun': '9-17' }],
  ])('saves only what was changed on it (%s)', async (path, colleagues, own) => {
    const staff = await openStaff();
    const early = await openForm(staff, path);
    await staff.post(path, colleagues);
    expect((await early(own)).status).toBe(303);
    expect([...staff.runtime.loaded.layers.staff.keys()].sort()).toEqual(
      Object.keys({ ...colleagues, ...own }).sort(),
    );
  });

  it("does not replace or revert a colleague's value unseen, even one set in another program", async () => {
    const staff = await openStaff();
    const early = await openForm(staff, '/hours');
    const other = await openStaff({ home: staff.home });
    await other.post('/hours', { 'hours.closed_on': '2031-12-25' });
    const page = await (
      await early({ 'hours.closed_on': '2032-01-01', 'hours.mon': '9-17' })
    ).text();
    expect(page).toContain('someone else has changed: Closed on.');
    expect(page).toMatch(/value="9-17"[^]*value="2031-12-25"/);
    expect((await early({}, 'revert')).status).toBe(400);
    expect(staff.runtime.settings.hours).toMatchObject({ closedOn: ['2031-12-25'], mon: null });
  });
});

it('takes an emptied day on the Hours page as not set', async () => {
  const staff = await openStaff({ toml: 'hours.mon = "closed"' });
  const send = await openForm(staff, '/hours');
  await send({ 'hours.mon': ' ' });
  expect(staff.runtime.settings.hours.mon).toBeNull();
});

it('keeps the count of wrong PINs over a restart', async () => {
  const first = await openStaff({ signIn: false });
  const via = { via: '1.1 proxy' };
  await first.post('/sign-in', { pin: '0000' }, via);
  await first.runtime.close();
  const file = join(first.dataDir, 'sign-in.json');
  const saved = JSON.parse(readFileSync(file, 'utf8'));
  expect(saved.wrong).toBeCloseTo(1);
  writeFileSync(file, JSON.stringify({ ...saved, wrong: 24, lockedMs: 4 * 3_600_000 }));
  const { post, welcome } = await openStaff({ home: first.home });
  expect(await (await post('/sign-in', { pin: PIN }, via)).text()).toContain('again in 4 hours');
  expect(welcome.status).toBe(303);
});

describe('a clock that was years ahead', () => {
  it.each([
    ['open', 20, 'openUntil', new Date(2031, 0, 7, 0)],
    ['close', 12, 'closedUntil', new Date(2031, 0, 7, 10)],
  ])('does not make "%s now" last for years', async (action, hour, end, expected) => {
    vi.useFakeTimers({ now: new Date(2037, 0, 6, hour), toFake: ['Date'] });
    const first = await openStaff({ toml: HOURS });
    await first.post('', { action });
    await first.runtime.close();
    vi.setSystemTime(new Date(2031, 0, 6, hour));
    const second = await startExhibit({ toml: HOURS, home: first.home });
    await vi.waitUntil(() => second.runtime.settings.hours[end].startsWith('2031'));
    expect(Date.parse(second.runtime.settings.hours[end])).toBeCloseTo(expected.getTime(), -4);
    expect(staffText(second)).not.toContain('2037');
  });

  it('is noticed while the kiosk runs', async () => {
    const { runtime } = await startExhibit({ toml: HOURS });
    vi.useFakeTimers({ now: new Date(2037, 0, 6, 20), toFake: ['Date', 'setTimeout'] });
    await runtime.live.save({ 'hours.open_until': new Date(2037, 0, 7).toISOString() });
    vi.setSystemTime(new Date(2031, 0, 6, 20));
    vi.advanceTimersByTime(5000);
    await vi.waitUntil(() => runtime.settings.hours.openUntil.startsWith('2031'));
    expect(runtime.status.phase).toBe('attract');
    vi.setSystemTime(new Date(2031, 0, 7, 0, 1));
    vi.advanceTimersByTime(5000);
    expect(runtime.status.phase).toBe('closed');
  });

  it('is not suspected of a time in the settings file', async () => {
    const toml = `${HOURS}\nhours.closed_until = "2099-01-01T00:00:00Z"`;
    const { post, runtime } = await openStaff({ toml });
    await post('/hours', { 'hours.mon': 'closed' });
    expect(runtime.settings.hours.closedUntil).toBe('2099-01-01T00:00:00Z');
  });
});
