import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { pick } from '../../src/kit/random.ts';
import { mosquitto, NEEDS_MOSQUITTO } from '../props/broker.ts';
import { describeWith } from '../support/programs.ts';
import { openRuntime } from '../support/runtime.ts';
import { heapMb, HOURS, keepCount, keysToPress, MENU, random } from './visitor.ts';

/** In real time, since it has real sockets, and with no pause between one action and the next. */
const ACTIONS = HOURS * 1000;
const PIN = '80424711';
const EXPECTED = /as it should$|^staff |^MQTT: (the broker|a command was ignored)/;

describeWith(NEEDS_MOSQUITTO, 'a kiosk with staff, hours and a broker', () => {
  const timeout = 120_000 + HOURS * 120_000;

  it(
    `keeps its journal and its dashboard true through ${ACTIONS} actions`,
    { timeout },
    async () => {
      const broker = await (await mosquitto()).start();
      const { runtime, board, events } = await openRuntime({
        games: MENU,
        kiosk: true,
        seed: 1,
        settings: `station = "soak"
        kiosk.http_port = 0
        staff.pin = "${PIN}"
        prop.pulse_ms = 0
        mqtt.url = "${broker.url}"
        mqtt.commands = true`,
      });
      const { count, expectAllStored } = keepCount(runtime, EXPECTED);
      await expect.poll(() => events.find(({ type }) => type === 'kiosk')).toBeDefined();
      const { url } = events.find(({ type }) => type === 'kiosk');
      let dashboard = await broker.watch();
      let cookie = '';

      async function staff(path, form?) {
        const post = form && { method: 'POST', body: new URLSearchParams(form) };
        const options = { redirect: 'manual', headers: { cookie }, ...post };
        const answer = await fetch(`${url}staff${path}`, options);
        await answer.arrayBuffer();
        expect(answer.status, `${path} ${JSON.stringify(form)}`).toBeLessThan(400);
        cookie = answer.headers.get('set-cookie')?.split(';')[0] ?? cookie;
      }
      const command = (line) => dashboard.send('ninelight/soak/command', line);
      function play() {
        for (const cell of keysToPress(runtime.status as never)) {
          for (const down of [true, false]) board.setKey(cell, down);
        }
        return sleep(2);
      }
      const actions = [
        play,
        play,
        play,
        () =>
          command(pick(['solve', 'reset', 'start', 'hint', 'undo', 'menu', 'quit', '?'], random)),
        () =>
          staff('', { action: pick(['solve', 'reset', 'reset', 'open', 'open', 'close'], random) }),
        () => staff(pick(['', '/settings', '/hours', '/keys', '/scores', '/visits'], random)),
        () => staff(pick(['/backup.zip', '/export.csv?table=visits'], random)),
        () => staff('/settings', { save: 'Lights', 'light.brightness': `${1 + random(100)}` }),
        () => staff('/keys', { save: 'Dead keys', ...(random(2) && { 'board.dead_keys': 'B2' }) }),
      ];

      await staff('/sign-in', { pin: PIN });
      const heap = [];
      for (let done = 0; done < ACTIONS; done++) {
        await pick(actions, random)();
        if (done % 1000 !== 100) continue;
        await broker.stop();
        await play();
        dashboard = await (await broker.start()).watch();
        events.length = 0;
        if (HOURS >= 4) heap.push(heapMb());
      }

      await staff('', { action: 'open' });
      await staff('', { action: 'reset' });
      await expect.poll(() => dashboard.on('ninelight/soak/status').at(-1)).toBe('online');
      await staff('', { action: 'solve' });
      const state = () => JSON.parse(dashboard.on('ninelight/soak/state').at(-1));
      await vi.waitFor(() => expect(state()).toEqual(runtime.status), 30_000);
      await runtime.close();
      await expect.poll(() => dashboard.on('ninelight/soak/status').at(-1)).toBe('offline');
      await expectAllStored();
      expect(count.solved).toBeGreaterThan(ACTIONS / 200);
      if (heap.length > 0) expect(heap.at(-1) / heap[2]).toBeLessThan(1.1);
    },
  );
});
