import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { openSerialBoard } from '../../src/board/serial/board.ts';
import { createConnector } from '../../src/runtime/connector.ts';
import { DEFAULT_TUNING, DEFAULT_WIRING } from '../../src/grid/wiring.ts';
import { CLONE, fakeComputer, HAS_POSIX_FILES, UNO } from '../ports/fake-computer.ts';
import { useVirtualTime } from './rig.ts';

/** Plain `ninelight play` on this computer. */
function simulating(computer) {
  useVirtualTime();
  const offers = [];
  const told = [];
  const onOffer = (offer) => offers.push(offer);
  const connector = createConnector(computer.context().settings, {
    onOffer,
    system: computer.system,
  });
  const board = openSerialBoard({
    connector,
    optional: true,
    wiring: DEFAULT_WIRING,
    tuning: DEFAULT_TUNING,
  });
  board.subscribe((event) => event.type === 'link' && told.push(event.link));
  onTestFinished(() => board.close());
  return { offers, told, look: () => vi.advanceTimersByTimeAsync(3000) };
}

const saying = (text) => ({ status: 'disconnected', reason: expect.stringContaining(text) });

describe.runIf(HAS_POSIX_FILES)('while the simulator plays', () => {
  it('nothing is said of a board that is absent, or only offered', async () => {
    const computer = fakeComputer();
    const { offers, told, look } = simulating(computer);
    await look();
    computer.plug('ttyACM0', UNO);
    await look();
    expect([offers.length, told]).toEqual([1, []]);
  });

  it.each([
    ['Error: Permission denied', 'no permission'],
    ['Error Resource temporarily unavailable Cannot lock port', 'is busy'],
  ])('a board that will not open says why, once for each plugging in (%s)', async (error, text) => {
    const computer = fakeComputer();
    computer.plug('ttyACM0', UNO);
    computer.refuse('ttyACM0', error);
    const { offers, told, look } = simulating(computer);
    await look();
    offers[0].accept();
    await look();
    expect(told).toEqual([saying(text)]);
    computer.unplug('ttyACM0');
    await look();
    computer.plug('ttyACM0', UNO);
    await look();
    expect(told).toEqual([saying(text), saying(text)]);
  });

  it('a board that brltty has taken says so', async () => {
    const computer = fakeComputer();
    computer.write('usr/bin/brltty');
    computer.plug(undefined, CLONE, '1-1', 'usbfs');
    const { told, look } = simulating(computer);
    await look();
    expect(told).toEqual([saying('brltty has taken it')]);
  });
});
