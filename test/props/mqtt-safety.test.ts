import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { describeWith } from '../support/programs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { mosquitto, NEEDS_MOSQUITTO } from './broker.ts';
import { proxyTo } from './proxy.ts';
import { RESET, SOLVED, startListening } from './stand-in.ts';

const realTimeout = setTimeout;
let clockRuns = true;

// The sockets are real. The clock runs ten times as fast while a test waits, and not otherwise.
beforeEach(() => {
  clockRuns = true;
  vi.useFakeTimers({
    toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'performance'],
  });
});
afterEach(() => vi.useRealTimers());

async function until(condition) {
  const deadline = Date.now() + 20_000;
  while (!condition()) {
    if (Date.now() > deadline) throw new Error(`Never true: ${condition}`);
    await new Promise((resolve) => realTimeout(resolve, 5));
    if (clockRuns) vi.advanceTimersByTime(50);
  }
}

function pass(ms) {
  const end = performance.now() + ms;
  return until(() => performance.now() >= end);
}

async function started(config = {}) {
  const broker = await (await mosquitto(undefined, config)).start();
  return { broker, watcher: await broker.watch() };
}

/** A board that is taking commands. */
async function ready(url, watcher) {
  const before = watcher.on('hall/health').length;
  const props = await startListening({ mqtt: { url, commands: true } });
  await until(() => watcher.on('hall/health').length > before);
  return props;
}

describeWith(NEEDS_MOSQUITTO, 'a stalled link', () => {
  it('passes no command and no win late, and works again afterwards', async () => {
    const { broker, watcher } = await started();
    const proxy = await proxyTo(broker.url);
    const props = await ready(proxy.url, watcher);
    proxy.stall();
    props.status = { phase: 'won' };
    props.emit(SOLVED);
    await watcher.send('hall/command', 'solve');
    await pass(13_000);
    props.status = { phase: 'playing' };
    expect(props.problems.list).toEqual([expect.stringMatching(/is not answering/)]);
    proxy.resume();
    await until(() => props.problems.list.length === 0);
    await watcher.send('hall/command', 'hint');
    props.emit(RESET);
    await until(() => props.lines.length > 0 && watcher.on('hall/event').length > 0);
    expect(props.lines).toEqual(['hint']);
    expect(watcher.on('hall/event')).toEqual([JSON.stringify(RESET)]);
    expect(watcher.on('hall/state').join()).not.toContain('won');
    expect(watcher.on('hall/status').at(-1)).toBe('online');
    expect(props.logged).toContainEqual(
      expect.stringMatching(/`solved` in time, so it was dropped/),
    );
  });

  it('that takes a win just as it stalls is reported', async () => {
    const { broker, watcher } = await started();
    const proxy = await proxyTo(broker.url, JSON.stringify(SOLVED));
    const props = await ready(proxy.url, watcher);
    props.emit(SOLVED);
    await until(() => props.problems.list.length > 0);
    expect(props.logged).toContainEqual(expect.stringMatching(/did not confirm `solved`/));
  });

  it('loses nothing if it is brief', async () => {
    const { broker, watcher } = await started();
    const proxy = await proxyTo(broker.url);
    const props = await ready(proxy.url, watcher);
    proxy.stall();
    props.emit(SOLVED);
    await watcher.send('hall/command', 'hint');
    await pass(1500);
    clockRuns = false;
    proxy.resume();
    await until(() => props.lines.length > 0 && watcher.on('hall/event').length > 0);
    expect(props.logged).toEqual([]);
  });

  it('ignores a command that waited while the program itself was held up', async () => {
    const { broker, watcher } = await started();
    const proxy = await proxyTo(broker.url);
    const props = await ready(proxy.url, watcher);
    clockRuns = false;
    proxy.stall();
    await watcher.send('hall/command', 'solve');
    const now = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 13_000);
    proxy.resume();
    await until(() => props.logged.length > 0);
    now.mockRestore();
    expect(props.logged).toEqual([expect.stringMatching(/on its way for over 5 s/)]);
    expect(props.lines).toEqual([]);
  });
});

describeWith(NEEDS_MOSQUITTO, 'two boards on one topic', () => {
  it('leave it to the first, even after that one has gone', async () => {
    const { broker, watcher } = await started();
    const first = await ready(broker.url, watcher);
    const second = await startListening({ mqtt: { url: broker.url, commands: true } });
    second.status = { phase: 'second' };
    second.emit({ type: 'second' });
    await until(() => second.problems.list.length > 0);
    expect(second.problems.list).toEqual([expect.stringMatching(/another board is using/)]);
    await watcher.send('hall/command', 'solve');
    await until(() => first.lines.length > 0);
    expect(watcher.on('hall/status')).not.toContain('offline');
    expect(first.logged).toEqual([]);

    await first.close();
    await pass(5000);
    await watcher.send('hall/command', 'solve');
    await second.close();
    expect(second.lines).toEqual([]);
    expect(new Set(watcher.on('hall/owner')).size).toBe(1);
    expect(JSON.stringify(watcher.heard)).not.toContain('second');
  });

  it('agree on one owner when they start together', async () => {
    const { broker, watcher } = await started();
    const mqtt = { url: broker.url, commands: true };
    const boards = await Promise.all([1, 2, 3].map(() => startListening({ mqtt })));
    await pass(5000);
    await watcher.send('hall/command', 'solve');
    await until(() => boards.some(({ lines }) => lines.length > 0));
    const outcomes = boards.map(({ lines, problems }) => `${lines.length}/${problems.list.length}`);
    expect(outcomes.toSorted()).toEqual(['0/1', '0/1', '1/0']);
    expect(watcher.on('hall/status')).not.toContain('offline');
  });

  it('give it back to the first when that one was only cut off', async () => {
    const { broker, watcher } = await started();
    const proxy = await proxyTo(broker.url);
    const first = await ready(proxy.url, watcher);
    proxy.stall();
    await until(() => first.problems.list.length > 0);
    const second = await ready(broker.url, watcher);
    proxy.resume();
    await until(() => first.problems.list.length === 0 && second.problems.list.length > 0);
    await watcher.send('hall/command', 'solve');
    await until(() => first.lines.length > 0);
    expect(second.lines).toEqual([]);
    expect(watcher.on('hall/status').at(-1)).toBe('online');
  });

  it('are not one board and its own last run', async () => {
    const { broker, watcher } = await started();
    await watcher.send('hall/status', 'online', true);
    const props = await ready(broker.url, watcher);
    // The will of that run, at last.
    await watcher.send('hall/status', 'offline', true);
    await watcher.send('hall/command', 'hint');
    await until(() => props.lines.length > 0 && watcher.on('hall/status').includes('offline'));
    clockRuns = false;
    await until(() => watcher.on('hall/status').at(-1) === 'online');
    expect(props.logged).toEqual([]);
  });
});

describeWith(NEEDS_MOSQUITTO, 'a flood of commands', () => {
  it('does not hide a reset', async () => {
    const { broker, watcher } = await started();
    const props = await ready(broker.url, watcher);
    clockRuns = false;
    const flood = Array.from({ length: 300 }, () => 'solve');
    await Promise.all([...flood, 'Reset'].map((line) => watcher.send('hall/command', line)));
    await until(() => props.lines.includes('Reset'));
    expect(props.lines).toEqual([...flood.slice(0, 20), 'Reset']);
  });
});

function selfSigned() {
  const [cert, key] = ['cert', 'key'].map((name) => join(scratchFolder(), name));
  const args = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=broker';
  execFileSync('openssl', [...args.split(' '), '-out', cert, '-keyout', key], { stdio: 'pipe' });
  return { more: `certfile ${cert}\nkeyfile ${key}` };
}

const real =
  (config, scheme = 'mqtt:') =>
  async () =>
    (await (await mosquitto(undefined, config())).start()).url.replace('mqtt:', scheme);

const closingAfter = (answer) => async () => {
  const server = createServer((socket) => {
    socket.on('error', () => {}).once('data', () => socket.end(Uint8Array.from(answer)));
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  return `mqtt://127.0.0.1:${(server.address() as AddressInfo).port}`;
};

describeWith({ ...NEEDS_MOSQUITTO, openssl: 'openssl' }, 'a broker that refuses', () => {
  it.each([
    ['does not support retained', real(() => ({ more: 'retain_available false' }))],
    ['refuses to publish to hall/owner (Not authorized)', real(() => ({ acl: 'topic read #' }))],
    ["does not pass this board's messages back", real(() => ({ acl: 'topic write #' }))],
    ['certificate that this machine does not trust', real(selfSigned, 'mqtts:')],
    ['whether it needs mqtt:// or mqtts://', real(selfSigned)],
    ['whether it needs mqtt:// or mqtts://', real(() => ({}), 'mqtts:')],
    ['closes it with no MQTT answer', closingAfter([])],
    ['accepts the connection and then closes it', closingAfter([32, 3, 0, 0, 0])],
    ['refused this client (Banned)', closingAfter([32, 3, 0, 138, 0])],
  ])('gets one log line and a standing problem: %s', async (words, start) => {
    const props = await startListening({ mqtt: { url: await start() } });
    await until(() => props.logged.length > 0);
    await pass(4500);
    expect(props.logged).toEqual([expect.stringContaining(words)]);
    expect(props.problems.list).toEqual(props.logged);
  });

  it('is no fault if it refuses only Home Assistant', async () => {
    const { broker, watcher } = await started({ acl: 'topic readwrite hall/#' });
    const props = await ready(broker.url, watcher);
    await until(() => props.logged.length > 0);
    expect(props.logged).toEqual([expect.stringMatching(/discovery/)]);
    expect(props.problems.list).toEqual([]);
  });
});

describeWith(NEEDS_MOSQUITTO, 'a broker that is away', () => {
  it('is waited for, at the start and later', async () => {
    const broker = await mosquitto();
    const props = await startListening({ mqtt: { url: broker.url, commands: true } });
    await until(() => props.logged.length === 1);
    await broker.start();
    await until(() => props.logged.length === 2);
    await broker.stop();
    await until(() => props.logged.length === 3);

    const watcher = await (await broker.start()).watch();
    await until(() => watcher.on('hall/health').length > 0);
    await watcher.send('hall/command', 'hint');
    await until(() => props.lines.length > 0 && props.logged.length === 4);
    expect(props.lines).toEqual(['hint']);
    const lines = [/ECONNREFUSED/, /is connected/, /has gone away/, /is connected/];
    expect(props.logged).toEqual(lines.map((line) => expect.stringMatching(line)));
    expect(props.problems.list).toEqual([]);
  });
});

it('asks the broker to drop a stalled connection before an event in it is 5 s old', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const url = `mqtt://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const [[socket], props] = await Promise.all([
    once(server, 'connection'),
    startListening({ mqtt: { url } }),
  ]);
  let sent = Buffer.alloc(0);
  socket.on('error', () => {}).on('data', (bytes) => (sent = Buffer.concat([sent, bytes])));
  await until(() => sent.includes('offline'));
  // After the protocol's name come its version, the flags and the keep-alive.
  const keepAliveS = sent.readUInt16BE(sent.indexOf('MQTT') + 6);
  expect(keepAliveS).toBe(3);
  socket.destroy();
  await until(() => props.logged.length > 0);
});
