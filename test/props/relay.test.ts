import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../support/scratch.ts';
import { RESET, SOLVED, startListening } from './stand-in.ts';

async function start(pulseMs, { folder = '', linked = true } = {}) {
  const calls = [];
  const relay = {
    pulse: async (ms) => calls.push(`pulse ${ms}`) && linked,
    hold: () => calls.push('hold'),
    release: () => calls.push('release'),
  };
  return { ...(await startListening({ prop: { pulseMs }, board: { relay }, folder })), calls };
}

/** One whole run of the program, and what it did with the relay. */
async function run(folder, pulseMs, ...events) {
  const props = await start(pulseMs, { folder });
  for (const event of events) props.emit(event);
  await props.close();
  return props;
}

function folderWith(contents) {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'data'));
  writeFileSync(join(folder, 'data/solved.json'), contents);
  return folder;
}

describe('the relay', () => {
  it('is pulsed by solved, cut short by reset, and moved by nothing else', async () => {
    const others = [
      { type: 'state', phase: 'won' },
      { type: 'board', status: 'connected' },
    ];
    const { calls, logged } = await run('', 3000, ...others, SOLVED, RESET);
    expect(calls).toEqual(['pulse 3000', 'release']);
    expect(logged).toEqual([]);
  });

  it('says so when a win finds the board away', async () => {
    const { emit, logged } = await start(3000, { linked: false });
    emit(SOLVED);
    await expect.poll(() => logged).toEqual([expect.stringMatching(/relay stayed off/)]);
  });

  it('with a pulse of 0 is held until a reset, across restarts', async () => {
    const folder = scratchFolder();
    expect((await run(folder, 0)).calls).toEqual([]);
    expect((await run(folder, 0, SOLVED, RESET, SOLVED)).calls).toEqual([
      'hold',
      'release',
      'hold',
    ]);
    expect(JSON.parse(readFileSync(join(folder, 'data/solved.json'), 'utf8')).version).toBe(1);
    expect((await run(folder, 0, RESET)).calls).toEqual(['hold', 'release']);
    expect((await run(folder, 0)).calls).toEqual([]);
  });

  it('forgets a held win once pulses are set', async () => {
    const folder = scratchFolder();
    await run(folder, 0, SOLVED);
    expect((await run(folder, 3000)).calls).toEqual([]);
    expect((await run(folder, 0)).calls).toEqual([]);
  });

  it('keeps the puzzle solved on a board that has no relay', async () => {
    const props = await startListening({ prop: { pulseMs: 0 } });
    props.emit(SOLVED);
    await props.close();
    expect((await run(props.folder, 0)).calls).toEqual(['hold']);
  });
});

describe('solved.json', () => {
  it('opens as an editor saves it', async () => {
    const folder = folderWith('\uFEFF{\r\n  "version": 1,\r\n  "solved": true\r\n}');
    expect((await run(folder, 0)).calls).toEqual(['hold']);
  });

  it.each(['', 'null', '{"version":1,"solved":"no"}', '{"solved":true}', '{"version":1,"sol'])(
    'opens no lock when it holds %j, and is replaced by the next win',
    async (contents) => {
      const folder = folderWith(contents);
      const { calls, logged } = await run(folder, 0);
      expect(calls).toEqual([]);
      expect(logged).toEqual([expect.stringMatching(/solved.json is damaged/)]);
      await run(folder, 0, SOLVED);
      expect((await run(folder, 0)).calls).toEqual(['hold']);
    },
  );

  it('is left alone if a newer version wrote it', async () => {
    const folder = folderWith('{"version":2,"solved":true}');
    const { calls, logged } = await run(folder, 0, SOLVED, RESET);
    expect(calls).toEqual(['hold', 'release']);
    expect(logged).toEqual([expect.stringMatching(/newer Ninelight/)]);
    expect(readFileSync(join(folder, 'data/solved.json'), 'utf8')).toContain('"version":2');
  });

  it('costs a log line, and not the win, if it cannot be written', async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'data'), '');
    const { calls, logged } = await run(folder, 0, SOLVED);
    expect(calls).toEqual(['hold']);
    expect(logged).toEqual([expect.stringMatching(/after a restart the puzzle will be unsolved/)]);
  });
});
