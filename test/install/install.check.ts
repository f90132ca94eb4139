import { execFile } from 'node:child_process';
import { once } from 'node:events';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { WebSocket } from 'ws';
import { deadLinks } from '../project/manual.ts';
import { jsonLines, ROOT, runCommand, startCommand } from '../support/command.ts';
import { TYPE_CHECK, writeExamples } from '../support/guide.ts';
import { describeWith } from '../support/programs.ts';
import { NEEDS_SOCAT, startPtyBoard } from '../support/pty-board.ts';

// These install from the registry, so they run apart from `npm test`: `npm run test:long`.

const work = mkdtempSync(join(tmpdir(), 'ninelight-install-'));
const gitUrl = `git+${pathToFileURL(ROOT).href}`;
const run = promisify(execFile);
const files = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) =>
    file.replaceAll('\\', '/'),
  );

/** npm as a user's shell would start it, on a machine whose compiler does not work. */
function npm(cwd, ...args) {
  const shell = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_(registry|cache))|NODE_ENV|INIT_CWD)/.test(name),
  );
  const env = { ...Object.fromEntries(shell), CC: 'false', CXX: 'false' };
  mkdirSync(cwd, { recursive: true });
  return run(process.execPath, [process.env.npm_execpath, ...args], {
    cwd,
    env,
    maxBuffer: 2 ** 26,
  });
}

const QUIET = ['--no-audit', '--no-fund', '--prefer-offline'];
const clone = join(work, 'clone');
let tarball;
let packed;
let firstStart;

beforeAll(async () => {
  await run('git', ['clone', '--quiet', ROOT, clone]);
  firstStart = await npm(clone, 'start', '--silent', '--', 'solve', 'squares', '110/110/000');
  const report = JSON.parse(
    (await npm(clone, 'pack', '--json', '--pack-destination', work)).stdout,
  );
  const [{ filename, files: listed }] = Object.values(report) as [{ filename; files }];
  tarball = join(work, filename);
  packed = listed.map(({ path }) => path);
});
afterAll(() => rmSync(work, { recursive: true, force: true }));

it('runs from a fresh clone with npm start alone', () => {
  expect(firstStart.stdout).toBe('110/110/000: press A1\n');
});

it('packs no tests or tools of its own', () => {
  expect(new Set(packed.map((path) => path.split('/')[0]))).toEqual(
    new Set([
      'LICENSE',
      'README.md',
      'package.json',
      'dist',
      'docs',
      'firmware',
      'hardware',
      'src',
      'CHANGELOG.md',
    ]),
  );
  expect(packed.filter((path) => path.startsWith('hardware/tools'))).toEqual([]);
});

it('packs the licences of what it bundles, and bundles nothing under the GPL', () => {
  expect(packed).toContain('dist/licences.txt');
  const licences = readFileSync(join(clone, 'dist/licences.txt'), 'utf8');
  for (const name of ['johnny-five', 'node-pixel', 'firmata-io', 'commander', 'hono'])
    expect(licences).toContain(`==== ${name} `);
  expect(licences).not.toContain('GNU General');
  // johnny-five's compass has a passage under the GPL.
  expect(readFileSync(join(clone, 'dist/parts.json'), 'utf8')).not.toContain('lib/compass');
  expect(packed).not.toContain('dist/parts.json');
});

describe.each([
  ['the pack file', false, () => [tarball]],
  ['the pack file, with -g', true, () => [tarball]],
  ['a git URL', false, () => [gitUrl]],
  ['a git URL, with -g', true, () => ['--install-links', gitUrl]],
])('installed from %s', (title, global, source) => {
  const home = join(work, title.replace(/\W+/g, '-'));
  const bin = global ? join(home, 'bin/ninelight') : join(home, 'node_modules/.bin/ninelight');
  const installed = { command: [bin] };

  beforeAll(async () => {
    mkdirSync(home);
    if (!global) writeFileSync(join(home, 'package.json'), '{"type":"module"}');
    await npm(home, 'install', ...QUIET, ...(global ? ['-g', '--prefix', home] : []), ...source());
  });

  it('is a command, with one serial binding and nothing compiled', async () => {
    expect((await run(bin, ['--version'])).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
    expect(
      files(home).filter((file) => file.endsWith('@serialport/bindings-cpp/package.json')),
    ).toHaveLength(1);
    expect(files(home).filter((file) => /build\/(Release|Makefile)$/.test(file))).toEqual([]);
  });

  it.each(['sim', 'emulated'])('plays a game on %s', async (board) => {
    const args = ['play', 'squares', '--board', board, '--position', '110/110/000', '--json'];
    const { stdout } = await runCommand(args, { ...installed, input: 'press A1\n' });
    expect(jsonLines(stdout).at(-1)).toMatchObject({ phase: 'won', saved: true });
  });

  it.each(['chase.mjs', 'chase.ts'])('plays %s on the kiosk', async (name) => {
    const file = join(work, name);
    copyFileSync(join(ROOT, 'test/support/plug-in.mjs'), file);
    const flags = '--position 8 --board sim --http-port 0 --json'.split(' ');
    const kiosk = startCommand(['kiosk', file, ...flags], installed);
    const url = () => kiosk.events().find(({ type }) => type === 'kiosk')?.url;
    await expect.poll(url).toBeDefined();
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url())).text());
    expect((await fetch(new URL(script, url()))).status).toBe(200);
    const page = new WebSocket(`${url()}ws`);
    await once(page, 'open');
    page.send(JSON.stringify({ type: 'press', cell: 8 }));
    const won = { game: 'chase', phase: 'won', saved: true };
    await expect.poll(() => kiosk.events().at(-1)).toMatchObject(won);
    page.close();
  });

  it('makes a new game, checks it, and writes it as a site', async () => {
    const [game, site] = ['tap', 'site'].map((name) => join(`${home}-author`, name));
    mkdirSync(`${home}-author`);
    for (const args of [
      ['new', game],
      ['check', `${game}.mjs`],
      ['web', `${game}.mjs`, '--out', site],
    ])
      expect(await runCommand(args, installed)).toMatchObject({ status: 0 });
    const page = readFileSync(join(site, 'index.html'), 'utf8');
    const [script] = /app-\w+\.js/.exec(page);
    expect(readFileSync(join(site, script), 'utf8')).toContain('id:"tap"');
  });

  describeWith(NEEDS_SOCAT, 'through the native serial binding', () => {
    it('finds the firmware on a board', async () => {
      const { path } = await startPtyBoard();
      const { stdout, status } = await runCommand(
        ['doctor', 'firmware', '--port', path],
        installed,
      );
      expect([status, stdout]).toEqual([0, expect.stringContaining('Ninelight')]);
    });
  });

  // Only a project's own packages can be imported.
  if (global) return;
  it('has a manual whose links all lead somewhere', () => {
    expect(deadLinks(join(home, 'node_modules/ninelight'))).toEqual([]);
  });

  it("leaves the project's tree valid, so that its next install compiles nothing", async () => {
    expect(JSON.parse((await npm(home, 'ls', '--all', '--json')).stdout).problems).toBeUndefined();
  });

  it("has types that fit the guide's examples", async () => {
    writeExamples(home);
    expect(existsSync(join(home, 'node_modules/ninelight/firmware/ninelight.hex'))).toBe(true);
    expect(
      await run(process.execPath, TYPE_CHECK, { cwd: home }).catch((error) => error),
    ).toMatchObject({ stdout: '' });
  });
});
