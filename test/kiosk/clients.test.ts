import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { Broadcaster } from '../../src/kiosk/broadcaster.ts';
import { LIMITS, messageAllowance } from '../../src/kiosk/limits.ts';
import { BEAT_MS } from '../../src/page/protocol.ts';
import { connect, healthOf, openKiosk } from './kiosk.ts';
import { sceneAfter, STORIES } from './scenes.ts';

const scene = sceneAfter(STORIES.squares);

afterEach(() => void vi.useRealTimers());

describe('what clients receive', () => {
  it('brings a newcomer up to date, without the tunes it missed', async () => {
    const { kiosk, url } = await openKiosk();
    kiosk.playTune([{ hz: 440, ms: 100 }]);
    kiosk.showScene(scene);
    const client = await connect(url);
    await expect.poll(() => client.heard('scene')).toEqual([{ type: 'scene', scene }]);
    expect(client.heard('hello')).toMatchObject([{ protocol: 1, viewOnly: false }]);
    expect(client.heard('tune')).toEqual([]);
  });

  it('writes nothing during the press, then only the newest scene, to players first', async () => {
    const broadcaster = new Broadcaster();
    const written = [];
    for (let count = 0; count < 50; count++) {
      const viewOnly = count < 49;
      const send = (json) => written.push([viewOnly, JSON.parse(json).scene?.message]);
      broadcaster.join({ viewOnly, send }, { type: 'beat' });
    }
    written.length = 0;
    for (const message of ['old', 'new'])
      broadcaster.publish({ type: 'scene', scene: { ...scene, message } });
    expect(written).toEqual([]);
    while (written.length === 0) await nextTurn();
    expect(written.length).toBeLessThan(10);
    await expect.poll(() => written).toEqual([[false, 'new'], ...Array(49).fill([true, 'new'])]);
  });

  it('keeps the best scores current in attract mode, and survives a failure to read them', async () => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    const rows = [{ id: 'a', initials: 'ZOE', durationMs: 4210 }];
    const none = { today: { tables: [] }, allTime: { tables: [] } };
    const one = { ...none, allTime: { tables: [{ game: 'squares', by: 'time', rows }] } };
    const bestScores = vi.fn(() => none);
    const { kiosk, url, log } = await openKiosk({ bestScores });
    const client = await connect(url);
    const heard = () => client.heard('scores').map(({ scores }) => scores);
    kiosk.showScene(sceneAfter(STORIES.attract));
    await expect.poll(heard).toMatchObject([none]);
    bestScores.mockReturnValue(one).mockImplementationOnce(() => {
      throw new Error('bad disk');
    });
    vi.advanceTimersByTime(2 * BEAT_MS);
    await expect.poll(heard).toMatchObject([none, one]);
    expect(heard()[1].allTime).toMatchObject({ times: rows, campaigns: [], games: {} });
    expect(log).toEqual(['kiosk cannot read the best scores: bad disk']);
  });
});

describe('what clients may do', () => {
  it('pairs every down with one up, even for a client that vanishes', async () => {
    const { url, inputs } = await openKiosk();
    const client = await connect(url);
    client.send({ type: 'up', cell: 1 }, { type: 'down', cell: 4 }, { type: 'down', cell: 4 });
    await expect.poll(() => inputs.length).toBe(1);
    client.socket.terminate();
    await expect
      .poll(() => inputs)
      .toEqual([
        { type: 'down', cell: 4 },
        { type: 'up', cell: 4 },
      ]);
  });

  it('takes a message of the greatest size, and drops the sender of a longer one', async () => {
    const { url, inputs, log } = await openKiosk();
    const client = await connect(url);
    client.socket.send('{"type":"start"}'.padEnd(LIMITS.messageBytes));
    client.socket.send('{"type":"hint"}'.padEnd(LIMITS.messageBytes + 1));
    expect(await client.closed).toMatchObject({ code: 1009 });
    expect(inputs).toEqual([{ type: 'start' }]);
    expect(log).toEqual(['kiosk dropped 127.0.0.1: a message over 256 bytes']);
  });

  it('allows a burst, and then the steady rate', () => {
    vi.useFakeTimers({ toFake: ['performance'] });
    const maySend = messageAllowance();
    const allowed = () => Array.from({ length: 1000 }, maySend).filter(Boolean).length;
    vi.advanceTimersByTime(3_600_000);
    expect(allowed()).toBe(LIMITS.messageBurst);
    vi.advanceTimersByTime(1000);
    expect(allowed()).toBe(LIMITS.messagesPerSecond);
  });

  it.each(['message', 'ping'])(
    'drops a client that floods it with one %s after another',
    async (kind) => {
      vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
      const { url, log } = await openKiosk();
      const client = await connect(url);
      for (let count = 0; count < 2000; count++) {
        if (kind === 'ping') client.socket.ping();
        else client.send({ type: 'hint' });
      }
      await expect.poll(() => log).toEqual([expect.stringContaining('100 messages a second')]);
      vi.advanceTimersByTime(1000);
      await client.closed;
    },
  );

  it('turns away one viewer too many, and still lets the exhibit in', async () => {
    const { url } = await openKiosk();
    const viewer = () => connect(url, { headers: { forwarded: 'for=192.0.2.7' } });
    const [first] = await Promise.all(Array.from({ length: LIMITS.clients }, viewer));
    await expect(viewer()).rejects.toThrow('503');
    await connect(url);
    first.socket.close();
    await expect.poll(async () => (await healthOf(url)).clients.viewers).toBe(LIMITS.clients - 1);
    await viewer();
  });

  it('drops a client that stops reading, while the others carry on', async () => {
    const { kiosk, url, log } = await openKiosk();
    const [stalled, reader] = [await connect(url), await connect(url)];
    stalled.socket.pause();
    // The system's own buffers take megabytes before the server sees any backlog.
    const message = 'x'.repeat(100_000);
    while (log.length === 0) {
      kiosk.showScene({ ...scene, message });
      await once(reader.socket, 'message');
    }
    expect(log).toEqual([expect.stringMatching(/it stopped (reading|answering)/)]);
    expect((await healthOf(url)).clients).toMatchObject({ players: 1, dropped: 1 });
  });

  it('lets go of the key of a client that falls silent', async () => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    const { url, inputs, log } = await openKiosk();
    const client = await connect(url, { autoPong: false });
    client.send({ type: 'down', cell: 0 });
    await expect.poll(() => inputs.length).toBe(1);
    vi.advanceTimersByTime(3 * BEAT_MS);
    expect(inputs.at(-1)).toEqual({ type: 'up', cell: 0 });
    expect(log).toEqual(['kiosk dropped 127.0.0.1: it stopped answering']);
  });
});
