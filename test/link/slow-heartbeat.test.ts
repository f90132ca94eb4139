import { expect, it } from 'vitest';
import { DARK_FRAME } from '../../src/grid/colour.ts';
import { DEFAULT_WIRING } from '../../src/grid/wiring.ts';
import { onFakeChip, picture, playing } from './rig.ts';

it('halves its heartbeats while the board is dark, unless the relay is on', async () => {
  const rig = await playing(onFakeChip({ wiring: { ...DEFAULT_WIRING, relayPin: 12 } }));
  async function beatsInFourSeconds() {
    await rig.pass(6000);
    let messages = 0;
    rig.chip.tamper(
      (byte, way) => ((messages += Number(way === 'to-chip' && byte === 0xf0)), byte),
    );
    await rig.pass(4000);
    return Math.round(messages / 5) * 5;
  }
  expect(await beatsInFourSeconds()).toBe(20);
  rig.board.show(DARK_FRAME);
  expect(await beatsInFourSeconds()).toBe(10);
  rig.board.relay.hold();
  expect(await beatsInFourSeconds()).toBe(20);
  rig.board.relay.release();
  expect(await beatsInFourSeconds()).toBe(10);
  rig.board.show(picture());
  expect(await rig.showing(picture())).toBeLessThan(10);
  expect(rig.events).toEqual([]);
});
