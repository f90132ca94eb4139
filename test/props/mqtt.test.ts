import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { generate, parser } from 'mqtt-packet';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { GAMES } from '../../src/games/index.ts';
import { discoveryMessages } from '../../src/venue/mqtt/home-assistant.ts';
import {
  commandReader,
  COMMANDS_A_SECOND,
  MAX_COMMAND_BYTES,
} from '../../src/venue/mqtt/commands.ts';
import { MAX_AGE_MS } from '../../src/venue/mqtt/connection.ts';
import { MAX_WAITING_EVENTS } from '../../src/venue/mqtt/outbox.ts';
import { describeWith } from '../support/programs.ts';
import { holds } from '../support/property.ts';
import { mosquitto, NEEDS_MOSQUITTO } from './broker.ts';
import { RESET, SOLVED, startListening } from './stand-in.ts';

afterEach(() => vi.useRealTimers());

async function online(mqtt = {}) {
  const broker = await (await mosquitto()).start();
  const watcher = await broker.watch();
  const props = await startListening({ mqtt: { url: broker.url, ...mqtt } });
  await expect.poll(() => watcher.on('hall/health')).not.toEqual([]);
  return { broker, watcher, props };
}

describeWith(NEEDS_MOSQUITTO, 'MQTT', () => {
  it('publishes events in order, and keeps status, state and health for latecomers', async () => {
    const { broker, watcher, props } = await online();
    props.status = { game: 'squares', phase: 'won', position: '000/000/000' };
    props.healthNow = { ok: false, faults: [] };
    props.emit({ type: 'log', text: 'not for the wire' }, false);
    props.emit(SOLVED);
    props.emit(RESET);
    await expect.poll(() => watcher.on('hall/health').at(-1)).toContain('"ok":false');
    expect(watcher.on('hall/event').map((text) => JSON.parse(text))).toEqual([SOLVED, RESET]);

    const late = await broker.watch();
    await expect.poll(() => late.on('hall/status')[0]).toBe('online');
    await expect.poll(() => late.on('hall/state')[0]).toBe(JSON.stringify(props.status));
    await expect.poll(() => late.on('hall/health')[0]).toBe(JSON.stringify(props.healthNow));
    expect(late.on('hall/event')).toEqual([]);
    await props.close();
    await expect.poll(() => late.on('hall/status').at(-1)).toBe('offline');
    expect(props.logged).toEqual([]);
  });

  it('announces one device for each topic to Home Assistant, with buttons only if allowed', async () => {
    const { broker, props } = await online({ commands: true });
    const other = await startListening({ mqtt: { url: broker.url, topic: '东厅' } });
    await Promise.all([props.close(), other.close()]);
    const announced = async (count) => {
      const { heard } = await broker.watch();
      const configs = () => heard.filter(({ topic }) => topic.startsWith('homeassistant/'));
      await expect.poll(() => configs().length).toBe(count);
      return configs().map(({ topic, text }) => ({ topic, ...JSON.parse(text) }));
    };

    const entities = await announced(15);
    expect(new Set(entities.map(({ device }) => device.identifiers[0])).size).toBe(2);
    for (const { topic, unique_id, availability_topic, state_topic, command_topic } of entities) {
      expect(topic).toMatch(/^homeassistant\/(sensor|binary_sensor|event|button)\/\w+\/config$/);
      expect(topic).toContain(unique_id);
      expect(availability_topic).toMatch(/^(hall|东厅)\/status$/);
      expect(state_topic ?? command_topic).toMatch(/^(hall|东厅)\/(state|health|event|command)$/);
    }
    const presses = entities.flatMap((entity) => entity.payload_press ?? []);
    expect(new Set(presses)).toEqual(new Set(['hint', 'reset', 'solve']));

    await (await startListening({ mqtt: { url: broker.url } })).close();
    expect((await announced(12)).filter((entity) => entity.command_topic)).toEqual([]);
  });

  it("gives Home Assistant the venue's name for a game", () => {
    const settings = { mqtt: { topic: 'hall' }, texts: { 'game.squares': 'Signal Lamps' } };
    const [, sensor] = discoveryMessages(settings as never, [GAMES.squares, GAMES.kings]).find(
      ([topic]) => topic.endsWith('_game/config'),
    );
    expect(JSON.parse(sensor).value_template).toContain(
      '{"squares":"Signal Lamps","kings":"Three Kings"}.get(value_json.game',
    );
  });

  it('takes no command unless allowed', async () => {
    const { watcher, props } = await online();
    await watcher.send('hall/command', 'solve');
    props.emit(RESET);
    await expect.poll(() => watcher.on('hall/event')).toHaveLength(1);
    await props.close();
    expect(props.lines).toEqual([]);
  });

  it('executes commands, but none that is retained, long or huge', async () => {
    const broker = await (await mosquitto()).start();
    const watcher = await broker.watch();
    await watcher.send('hall/command', 'solve', true);
    const props = await startListening({ mqtt: { url: broker.url, commands: true } });
    await expect.poll(() => watcher.on('hall/health')).not.toEqual([]);
    await watcher.send('hall/command', 'solve', true);
    await watcher.send('hall/command', 'solve'.padEnd(MAX_COMMAND_BYTES + 1));
    await watcher.send('hall/command', 'solve'.padEnd(1_000_000));
    await watcher.send('hall/command', '\uFEFFreset\r\n');
    await expect.poll(() => props.lines).toEqual(['reset']);
    expect(props.logged).toEqual([
      expect.stringMatching(/retained/),
      expect.stringMatching(/longer than 640 bytes/),
    ]);
  });

  it('names the settings when its login is refused', async () => {
    const broker = await (await mosquitto({ username: 'box', password: 'right' })).start();
    const mqtt = { url: broker.url, username: 'box', password: 'wrong horse' };
    const { logged } = await startListening({ mqtt });
    await expect.poll(() => logged).toEqual([expect.stringMatching(/Check mqtt.username and/)]);
    expect(logged[0]).not.toContain('horse');
  });
});

/** A broker that answers CONNECT with the code that `codeFor` gives its version, and otherwise agrees. */
async function mockBroker(codeFor: (version: number) => number) {
  const mock = { url: '', heard: '', socket: undefined };
  const server = createServer((socket) => {
    onTestFinished(() => void socket.destroy());
    socket.on('error', () => {});
    socket.once('data', (bytes) => {
      const version = bytes[bytes.indexOf('MQTT') + 4];
      const code = codeFor(version);
      socket.write(Uint8Array.from(version === 5 && !code ? [32, 3, 0, 0, 0] : [32, 2, 0, code]));
      if (code) return void socket.end();
      mock.socket = socket.on('data', (more) => (mock.heard += more));
      const packets = parser({ protocolVersion: version });
      const answer = (packet) => socket.write(generate(packet, { protocolVersion: version }));
      socket.on('data', (more) => packets.parse(more));
      packets.on('packet', ({ cmd, messageId }) => {
        if (cmd === 'pingreq') answer({ cmd: 'pingresp' });
        if (cmd === 'subscribe') answer({ cmd: 'suback', messageId, granted: [0] });
        if (cmd === 'publish' && messageId) answer({ cmd: 'puback', messageId });
      });
    });
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  mock.url = `mqtt://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return mock;
}

describe('an awkward broker', () => {
  it('is spoken to in MQTT 3.1.1 if it knows no better', async () => {
    const mock = await mockBroker((version) => (version === 5 ? 1 : 0));
    const { logged } = await startListening({ mqtt: { url: mock.url, commands: true } });
    await expect.poll(() => mock.heard).toMatch(/hall\/command.*hall\/statusonline/s);
    expect(logged).toEqual([]);
  });

  it('gets only the last few events that came while it was away, and no old ones', async () => {
    const mock = await mockBroker(() => 0);
    for (const [ageMs, expected] of [
      [0, MAX_WAITING_EVENTS],
      [MAX_AGE_MS, 0],
    ]) {
      mock.heard = '';
      vi.useFakeTimers({ toFake: ['performance'] });
      const props = await startListening({ mqtt: { url: mock.url } });
      for (let count = 0; count < 10_000; count++) props.emit(SOLVED);
      vi.advanceTimersByTime(ageMs);
      await vi.waitUntil(() => mock.heard.includes('online'), { timeout: 30_000, interval: 1 });
      await props.close();
      vi.useRealTimers();
      await expect.poll(() => mock.heard).toContain('offline');
      expect(mock.heard.split(JSON.stringify(SOLVED)).length - 1).toBe(expected);
    }
  });

  it('piles nothing up by ceasing to read, and does not hold up the end', async () => {
    const mock = await mockBroker(() => 0);
    const props = await startListening({ mqtt: { url: mock.url } });
    await expect.poll(() => mock.heard).toContain('online');
    mock.socket.pause();
    const offered = 64_000_000;
    const event = { type: 'error', error: 'x'.repeat(offered / 1000) };
    for (let count = 0; count < 1000; count++) await nextTurn(props.emit(event));
    mock.socket.resume();
    await expect
      .poll(() => {
        props.emit(RESET);
        return mock.heard.slice(-2000).includes('"reset"');
      })
      .toBe(true);
    // What arrives was in the system's own buffers.
    expect(mock.heard.length).toBeLessThan(offered / 4);
    mock.socket.pause();
    await props.close();
  });
});

describe('the limits on commands', () => {
  it('let a reset through any flood, but not a flood of resets', async () => {
    vi.useFakeTimers();
    const flood = fc.array(fc.constantFrom('solve', 'reset'), { maxLength: 200, size: 'max' });
    await holds(
      fc.property(flood, (lines) => {
        const executed = [];
        const execute = commandReader(
          (line) => void executed.push(line),
          () => {},
        );
        for (const line of [...lines, 'reset']) {
          execute({ payload: Buffer.from(line), retained: false, late: false });
        }
        expect(executed.at(-1)).toBe('reset');
        expect(executed.length).toBeLessThanOrEqual(COMMANDS_A_SECOND + 1);
      }),
      40,
    );
  });

  it('hold for any bytes at any times', async () => {
    const payload = fc.oneof(
      fc.uint8Array({ maxLength: 400, size: 'max' }),
      fc.constantFrom('solve', 'hint', 'press A1').map((line) => Buffer.from(line)),
    );
    const message = fc.tuple(payload, fc.boolean(), fc.nat(20));
    vi.useFakeTimers();
    await holds(
      fc.property(fc.array(message, { maxLength: 200, size: 'max' }), (messages) => {
        const executedAt = [];
        const logged = [];
        const execute = commandReader(
          () => (executedAt.push(performance.now()) % 2 ? 'Wrong.' : undefined),
          (text) => logged.push(text),
        );
        for (const [bytes, retained, laterMs] of messages) {
          vi.advanceTimersByTime(laterMs);
          const before = executedAt.length;
          execute({ payload: bytes, retained, late: false });
          const allowed = !retained && bytes.length > 0 && bytes.length <= MAX_COMMAND_BYTES;
          const busy = executedAt.slice(0, before).filter((at) => performance.now() - at < 1000);
          expect(executedAt.length - before).toBe(
            Number(allowed && busy.length < COMMANDS_A_SECOND),
          );
        }
        expect(logged.length).toBeLessThanOrEqual(4);
      }),
      40,
    );
  });
});
