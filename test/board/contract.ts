import { expect, it } from 'vitest';
import { A1, B2, C3, CELLS, nine } from '../../src/grid/cell.ts';
import { DARK_FRAME } from '../../src/grid/colour.ts';
import { SILENCE } from '../../src/grid/tune.ts';

/** Different in every cell and channel, and well under the current limit. */
const frame = (shift: number) => nine((cell) => [cell + 1, 130 + cell, shift] as const);
const held = (hz: number) => [{ hz, ms: 60_000 }];
const poll = (read) => expect.poll(read, { interval: 2 });

async function connected(start) {
  const rig = await start();
  const { board } = rig;
  const becomes = (status) => poll(() => board.link.status).toBe(status);
  await becomes('connected');
  const keys: string[] = [];
  const links = [];
  const unsubscribe = board.subscribe((event) => {
    if (event.type === 'link') links.push(event.link);
    else keys.push(`${event.key} ${event.down ? 'down' : 'up'}`);
  });
  return {
    ...rig,
    keys,
    links,
    unsubscribe,
    becomes,
    /** Works a switch, and waits for the next report. */
    async work(key, down) {
      const count = keys.length;
      rig.setKey(key, down);
      await poll(() => keys.length).toBeGreaterThan(count);
    },
    /** A timer's pitches come in steps, so a hundredth either way will do. */
    sounds: (hz) => poll(() => Math.abs(rig.toneHz() - hz)).toBeLessThanOrEqual(hz / 100),
  };
}

/** What every `Board` promises. A `silent` one has no sound. */
export function everyBoard(start, { silent = false } = {}) {
  it('reports each key down and then up, once', async () => {
    const { board, keys, work } = await connected(start);
    const all = [...CELLS, 'start', 'colour'];
    for (const key of all) {
      await work(key, true);
      await work(key, false);
    }
    expect(keys).toEqual(all.flatMap((key) => [`${key} down`, `${key} up`]));
    expect([30, 60]).toContain(board.link.framesPerSecond);
  });

  it('reports other keys while one is held, and the held one only once', async () => {
    const { keys, setKey, work } = await connected(start);
    await work(A1, true);
    setKey(A1, true);
    setKey(B2, false);
    await work(C3, true);
    await work(C3, false);
    await work(A1, false);
    expect(keys).toEqual(['0 down', '8 down', '8 up', '0 up']);
  });

  it('stops telling a listener that has left', async () => {
    const { board, keys, setKey, unsubscribe } = await connected(start);
    const stayed = [];
    board.subscribe((event) => stayed.push(event));
    unsubscribe();
    setKey(B2, true);
    await poll(() => stayed).toContainEqual({ type: 'key', key: B2, down: true });
    expect(keys).toEqual([]);
  });

  it('shows exactly the colours given, and the newest of a flood of frames', async () => {
    const { board, lights, wait } = await connected(start);
    board.show(frame(0));
    await poll(lights).toEqual(frame(0));
    for (let index = 0; index <= 100_000; index++) board.show(frame(index % 99));
    await poll(lights).toEqual(frame(100_000 % 99));
    await wait(50);
    expect(lights()).toEqual(frame(100_000 % 99));
  });

  if (!silent)
    it('plays a tune in place of the one before, from note to note', async () => {
      const { board, sounds, wait } = await connected(start);
      board.play(held(440));
      await sounds(440);
      board.play([{ hz: 660, ms: 20 }, { hz: 0, ms: 20 }, ...held(1047)]);
      await wait(40);
      await sounds(1047);
      board.play(SILENCE);
      await sounds(0);
    });

  it('closes dark and silent, and can be closed again or called without harm', async () => {
    const { board, lights, sounds, toneHz } = await connected(start);
    board.show(frame(0));
    board.play(held(880));
    await (silent ? poll(lights).toEqual(frame(0)) : sounds(880));
    await Promise.all([board.close(), board.close()]);
    board.show(frame(1));
    board.play(held(440));
    await board.close();
    await poll(() => [lights(), toneHz()]).toEqual([DARK_FRAME, 0]);
    expect(board.link.status).toBe('disconnected');
  });
}

export function everyBoardWithAPlug(start) {
  it('lets go of held keys when unplugged, and ignores one still held on its return', async () => {
    const { board, keys, links, becomes, setKey, work, wait, ...plug } = await connected(start);
    await work(A1, true);
    await plug.unplug();
    await becomes('disconnected');
    expect(keys).toEqual(['0 down', '0 up']);
    expect(links.at(-1)).toEqual(board.link);
    expect(board.link.reason).not.toBe('');

    await plug.plugIn();
    await becomes('connected');
    await wait(30);
    setKey(A1, false);
    await wait(30);
    await work(B2, true);
    await work(A1, true);
    expect(keys.slice(2)).toEqual(['4 down', '0 down']);
  });

  it('paints the newest frame on its return, but not a tune that it missed', async () => {
    const { board, becomes, lights, toneHz, wait, ...plug } = await connected(start);
    board.show(frame(1));
    await plug.unplug();
    await becomes('disconnected');
    board.show(frame(2));
    board.play(held(440));
    await plug.plugIn();
    await poll(lights).toEqual(frame(2));
    await wait(30);
    expect(toneHz()).toBe(0);
  });
}
