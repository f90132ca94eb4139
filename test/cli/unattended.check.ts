import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { COMMAND, isolatedEnv, jsonLines, startCommand } from '../support/command.ts';
import { describeWith } from '../support/programs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { PROMPT, startShell } from '../terminal/tmux.ts';

const NEEDS = { tmux: 'tmux', bash: 'bash', setsid: 'util-linux', '/proc/self/stat': 'procps' };

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await new Promise((done) => server.close(done));
  return port;
}

/** The system's letter for a process's state: T is stopped, and S is waiting. */
function stateOf(pid) {
  return /\) (\w)/.exec(readFileSync(`/proc/${pid}/stat`, 'utf8'))[1];
}

/** For Node to preload. By the program's clock, each stop for Ctrl-Z lasts 40 s, longer than a round. */
const LONG_STOPS = `
  const [now, kill] = [performance.now.bind(performance), process.kill];
  let skipped = 0;
  performance.now = () => now() + skipped;
  process.kill = (pid, signal) => {
    kill(pid, signal);
    if (signal === 'SIGTSTP') skipped += 40_000;
  };`;

/** A folder with the scripts `./ninelight` and `./kiosk`, which note their process's id. */
async function bench() {
  const home = scratchFolder();
  const port = await freePort();
  const script = (name, line) =>
    writeFileSync(join(home, name), `#!/bin/sh\n${line} "$@"\n`, { mode: 0o755 });
  script('ninelight', `echo $$ >pid; exec "${[process.execPath, ...COMMAND].join('" "')}"`);
  script('kiosk', `exec ./ninelight kiosk kings --board sim --http-port ${port}`);
  const read = (name) => readFileSync(join(home, name), 'utf8');
  const state = () => {
    try {
      return stateOf(read('pid').trim());
    } catch {
      return 'Z';
    }
  };
  const signal = (name) => state() !== 'Z' && process.kill(Number(read('pid')), name);
  onTestFinished(() => void signal('SIGKILL'));
  const health = () =>
    fetch(`http://127.0.0.1:${port}/health`, { signal: AbortSignal.timeout(5000) });

  /** Wins a game from the page, which makes the kiosk write, and finds it still there. */
  async function stillPlays() {
    await expect.poll(async () => (await health()).status).toBe(200);
    const page = new WebSocket(`ws://127.0.0.1:${port}/ws`);
    let scene;
    page.on('message', (text: Buffer) => (scene = JSON.parse(text.toString()).scene ?? scene));
    await once(page, 'open');
    await expect.poll(() => scene).toBeDefined();
    if (!scene.ending) {
      for (const cell of [6, 3, 0, 4, 8, 5, 4, 0, 7, 4])
        page.send(JSON.stringify({ type: 'press', cell }));
    }
    await expect.poll(() => scene.ending).toBe('win');
    page.close();
    await expect.poll(() => read('data/ninelight/journal.jsonl')).toContain('kings');
    expect((await health()).status).toBe(200);
  }
  return { home, read, state, signal, health, stillPlays };
}

async function terminalIn(home) {
  const shell = startShell(home);
  let open = true;
  const close = () => (open &&= (shell.stop(), false));
  onTestFinished(() => void close());
  await expect.poll(shell.text).toContain(PROMPT);
  shell.enter(`cd "${home}" && HISTFILE= PS1='bash$ ' exec bash --norc`);
  await expect.poll(shell.text).toMatch(/^bash\$/m);
  const device = shell.tmux('display', '-p', '#{pane_tty}').trim();
  /** Closes the terminal, and waits until the system has taken its device away. */
  async function hangUp() {
    const { ino, ctimeMs } = statSync(device);
    close();
    const now = () => statSync(device, { throwIfNoEntry: false });
    await expect.poll(() => now()?.ino === ino && now()?.ctimeMs === ctimeMs).toBe(false);
  }
  return { ...shell, hangUp };
}

describeWith(NEEDS, 'a kiosk', () => {
  it.each([
    'nohup ./kiosk &',
    './kiosk &',
    './kiosk >log &',
    'setsid ./kiosk',
    'stty tostop; ./kiosk & disown',
  ])('leaves the shell alone and outlives it: %s', async (line) => {
    const { home, state, signal, stillPlays } = await bench();
    const shell = await terminalIn(home);
    shell.enter(line);
    await stillPlays();
    shell.enter('echo $((6 * 7))');
    await expect.poll(shell.text).toMatch(/^42/m);
    await shell.hangUp();
    await stillPlays();
    signal('SIGTERM');
    await expect.poll(state).toBe('Z');
  });

  it.each(['./kiosk', './kiosk >log'])('goes on after Ctrl-Z and bg: %s', async (line) => {
    const { home, state, health, stillPlays } = await bench();
    const shell = await terminalIn(home);
    shell.enter(line);
    await expect.poll(health).toBeDefined();
    shell.keys('C-z');
    await expect.poll(state).toBe('T');
    shell.enter('bg');
    await expect.poll(health).toBeDefined();
    shell.enter('sleep 0.2\recho $((6 * 7))');
    await expect.poll(shell.text).toMatch(/^42/m);
    await stillPlays();
  });

  it('goes on when the terminal that it draws on closes', async () => {
    const { home, stillPlays } = await bench();
    const shell = await terminalIn(home);
    shell.enter('./kiosk');
    await expect.poll(shell.text).toContain('Three Kings');
    await shell.hangUp();
    await stillPlays();
  });

  it('is not frozen by Ctrl-S', async () => {
    const { home, stillPlays } = await bench();
    const shell = await terminalIn(home);
    shell.enter('./kiosk --json');
    await expect.poll(shell.text).toContain('"kiosk"');
    shell.keys('C-s');
    await stillPlays();
  });

  it.each([
    ['closed streams, as from cron', 'env -u HOME -u TERM ./kiosk <&- >&- 2>&-'],
    ['a stdin that is open for writing', './kiosk 0>/dev/null'],
    ['a full disk', './kiosk --json >/dev/full 2>&1'],
    ['a reader that has left', 'set -o pipefail; ./kiosk --json 2>&1 | head -1'],
  ])('runs with %s until SIGTERM, and then exits with 0', async (_name, line) => {
    const { home, signal, stillPlays } = await bench();
    const shell = spawn('bash', ['-c', line], {
      cwd: home,
      env: isolatedEnv(home),
      stdio: 'ignore',
    });
    const exit = once(shell, 'exit');
    await stillPlays();
    signal('SIGTERM');
    expect((await exit)[0]).toBe(0);
  });
});

describeWith(NEEDS, 'a game with no kiosk or serial board', () => {
  it('ends with its terminal', async () => {
    const { home, state } = await bench();
    const shell = await terminalIn(home);
    shell.enter('./ninelight play kings --board sim');
    await expect.poll(shell.text).toContain('Three Kings');
    await shell.hangUp();
    await expect.poll(state).toBe('Z');
  });

  it.each(['', '--json >log'])("stops the round's clock for Ctrl-Z: %j", async (flags) => {
    const { home, state, read } = await bench();
    const shell = await terminalIn(home);
    writeFileSync(join(home, 'stops.cjs'), LONG_STOPS);
    shell.enter('export NODE_OPTIONS="-r ./stops.cjs"');
    const began = performance.now();
    shell.enter(`./ninelight play squares --board sim --position 110/110/000 ${flags}`);
    const shown = () => (flags ? read('log') : shell.text());
    await expect.poll(shown).toMatch(/playing|Classic/);
    shell.keys('C-z');
    await expect.poll(state).toBe('T');
    shell.enter('fg');
    await expect.poll(state).not.toBe('T');
    await expect.poll(shown).toMatch(/playing|Classic/);
    if (flags) shell.enter('press 7');
    else shell.keys('7');
    const stored = () => jsonLines(read('data/ninelight/journal.jsonl')).find(({ game }) => game);
    await expect.poll(stored).toBeDefined();
    expect(stored().result).toBe('won');
    expect(stored().durationMs).toBeLessThan(performance.now() - began);
  });

  it.each(['play kings --board sim --json', 'solve squares -'])(
    'takes a stdin that cannot be read for an empty one: %s',
    async (words) => {
      const { home } = await bench();
      const line = `./ninelight ${words} 0>/dev/null 2>&1 >/dev/null`;
      expect(
        execFileSync('bash', ['-c', line], { cwd: home, env: isolatedEnv(home) }),
      ).toHaveLength(0);
    },
  );
});

describe.skipIf(process.platform === 'win32')('with stdin still open', () => {
  it('SIGTERM gives status 0', async () => {
    const game = startCommand(['play', 'kings', '--json', '--board', 'emulated']);
    await expect.poll(game.events).toContainEqual(expect.objectContaining({ phase: 'playing' }));
    game.child.kill();
    expect(await game.finished).toMatchObject({ status: 0, stderr: '' });
  });
});

describeWith(NEEDS, 'wrong lines, with nobody reading stderr', () => {
  const wrong = 'nonsense\n'.repeat(20_000);

  it('wait for the reader, who then gets every one', async () => {
    const game = startCommand(['play', 'kings', '--board', 'sim', '--json']);
    game.child.stderr.pause();
    game.child.stdin.end(wrong);
    await expect.poll(() => game.output.stdout).toContain('"error"');
    let length;
    const isBlocked = () => {
      const before = length;
      length = game.output.stdout.length;
      return length === before && stateOf(game.child.pid) === 'S';
    };
    await expect.poll(isBlocked).toBe(true);
    expect(game.events().length).toBeLessThan(10_000);
    game.child.stderr.resume();
    expect((await game.finished).stderr.split('\n')).toHaveLength(20_001);
  });

  it('are dropped by a kiosk, which says so', async () => {
    const game = startCommand(['kiosk', 'kings', '--board', 'sim', '--http-port', '0', '--json']);
    game.child.stderr.pause();
    game.send(`${wrong}hint`);
    await expect.poll(() => game.output.stdout.includes('"type":"hint"')).toBe(true);
    game.child.stderr.resume();
    await expect
      .poll(() => game.send('nonsense') && /\d+ messages were dropped/.test(game.output.stderr))
      .toBe(true);
  });
});
