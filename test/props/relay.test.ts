import { describe, expect, it } from 'vitest';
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

  it('with a pulse of 0 is held until a reset', async () => {
    expect((await run('', 0, SOLVED, RESET, SOLVED)).calls).toEqual(['hold', 'release', 'hold']);
  });
});
