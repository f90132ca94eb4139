import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { TIME_LIMIT_MS } from '../../src/venue/props/command.ts';
import { startCommand } from '../support/command.ts';
import { scratchFolder } from '../support/scratch.ts';
import { RESET, SOLVED, startListening } from './stand-in.ts';

const shell = (script) => ({ prop: { command: ['sh', '-c', script] } });
const textOf = ({ folder }, name) =>
  existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : '';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

describe.skipIf(process.platform === 'win32')('prop.command', () => {
  it('runs on solved alone, beside the settings file, with the event on stdin', async () => {
    const props = await startListening(shell('cat >> events'));
    props.emit({ type: 'state', phase: 'won' });
    props.emit(RESET);
    props.emit(SOLVED);
    await props.close();
    expect(textOf(props, 'events')).toBe('{"type":"solved","game":"squares"}\n');
    expect(props.logged).toEqual([]);
  });

  it('passes arguments as they are, with no shell', async () => {
    const props = await startListening({ prop: { command: ['touch', '$HOME > a; b *'] } });
    props.emit(SOLVED);
    await props.close();
    expect(existsSync(join(props.folder, '$HOME > a; b *'))).toBe(true);
  });

  it('keeps the password and the PIN out of its environment', async () => {
    vi.stubEnv('NINELIGHT_MQTT_PASSWORD', 'open sesame');
    vi.stubEnv('NINELIGHT_STAFF_PIN', 'sesame too');
    const props = await startListening(shell('env > env'));
    props.emit(SOLVED);
    await props.close();
    expect(textOf(props, 'env')).toContain('PATH=');
    expect(textOf(props, 'env')).not.toContain('sesame');
  });

  it.each([
    [['aplay fanfare.wav'], /"aplay fanfare.wav" was not found. There is no shell/],
    [['./plain'], /may not be run/],
    [['sh', '\0'], /could not be started/],
    [['sh', '-c', 'printf "no\\n\\033[2Jcard" >&2; exit 3'], /status 3: no \uFFFD\[2Jcard\.$/],
    [['sh', '-c', 'yes | head -c 3000000 >&2; kill $$'], /^.{0,300}$/],
  ])('makes one log line of the failure of %j', async (command, line) => {
    const props = await startListening({ prop: { command } });
    writeFileSync(join(props.folder, 'plain'), '');
    for (const count of [1, 2]) {
      props.emit(SOLVED);
      await expect.poll(() => props.logged.length).toBe(count);
    }
    expect(props.logged).toEqual([expect.stringMatching(line), expect.stringMatching(line)]);
  });

  it('runs one at a time, and stops it with its children at the time limit', async () => {
    const props = await startListening(shell('(echo $$ >> began; sleep 600) & wait'));
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    props.emit(SOLVED);
    props.emit(SOLVED);
    await vi.waitUntil(() => textOf(props, 'began'), { timeout: 20_000, interval: 10 });
    await vi.advanceTimersByTimeAsync(TIME_LIMIT_MS);
    vi.useRealTimers();
    await expect
      .poll(() => props.logged)
      .toEqual([expect.stringMatching(/still running/), expect.stringMatching(/after 30 s/)]);
    expect(textOf(props, 'began')).toMatch(/^\d+\n$/);
    const group = Number(textOf(props, 'began'));
    await expect.poll(() => livingIn(group)).toBe(false);
  });

  it('runs for the next win while a background job lasts, and stops the jobs at the end', async () => {
    const props = await startListening(shell('sleep 600 & echo $$ >> groups; exit 1'));
    for (const count of [1, 2]) {
      props.emit(SOLVED);
      await expect.poll(() => props.logged.length).toBe(count);
    }
    const groups = textOf(props, 'groups').trim().split('\n');
    expect(groups.map(livingIn)).toEqual([true, true]);
    await closeAfterGrace(props);
    expect(props.logged.at(-1)).toMatch(/left a background job, which was stopped/);
    await expect.poll(() => groups.map(livingIn)).toEqual([false, false]);
  });

  it.each(['SIGTERM', 'SIGKILL'])('does not outlive a program that gets %s', async (signal) => {
    const folder = scratchFolder();
    const config = join(folder, 'box.toml');
    const script = "trap '' TERM; sleep 600 & read _; echo $$ > group; wait";
    writeFileSync(config, `prop.command = ["sh", "-c", "${script}"]\n`);
    const args = ['play', 'squares', '--board', 'sim', '--json', '--config', config];
    const game = startCommand(args, { home: folder });
    game.send('solve');
    await expect.poll(() => textOf({ folder }, 'group')).toMatch(/^\d+\n$/);
    game.child.kill(signal);
    await game.finished;
    await expect.poll(() => livingIn(Number(textOf({ folder }, 'group')))).toBe(false);
  });

  it('is stopped when the program ends', async () => {
    const props = await startListening({ prop: { command: ['sleep', '600'] } });
    props.emit(SOLVED);
    await nextTurn();
    await closeAfterGrace(props);
    expect(props.logged).toEqual([expect.stringMatching(/because Ninelight is ending/)]);
  });
});

function closeAfterGrace(props) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const closing = props.close();
  vi.advanceTimersByTime(2000);
  vi.useRealTimers();
  return closing;
}

/** An orphan that nobody has reaped yet is dead too. */
function livingIn(group) {
  const table = execFileSync('ps', ['-A', '-o', 'pgid=,stat='], { encoding: 'utf8' });
  return new RegExp(`^\\s*${group} +[^Z ]`, 'm').test(table);
}
