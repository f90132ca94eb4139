import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Emulator, readImage } from '../../src/ports/emulator.ts';
import { flash } from '../../src/bringup/flash/flash.ts';
import { openSerialProbe } from '../../src/board/serial/probe.ts';
import { encodeChecked, KIND, relayPayload } from '../../src/board/serial/protocol.ts';
import { DEFAULT_TUNING, DEFAULT_WIRING, USABLE_PINS } from '../../src/grid/wiring.ts';
import { clockFor, onRealImage, playing, useVirtualTime } from '../link/rig.ts';
import { describeWith } from '../support/programs.ts';
import { holds } from '../support/property.ts';
import { OLD_NANO, OPTIBOOT, PIXEL, setUp } from './bench.ts';

const PIN = 12;

/** The chip looks at the time once a millisecond. */
const about = (ms) => expect.closeTo(ms, -0.4);

/** How long the relay was on, each time. It sees a pulse of any length. */
function pulsesOf(chip) {
  const pulses: number[] = [];
  let since = 0;
  chip.relay.onSwitch((on) => {
    if (on) pulses.push(Infinity);
    else pulses[pulses.length - 1] = chip.nowMs - since;
    since = chip.nowMs;
  });
  return pulses;
}

/** Everything in plain Firmata that could move the pin. */
const FORGED = [
  [0xff],
  [0xf4, PIN, 1, 0xf5, PIN, 1, 0xf5, PIN, 0],
  [0xf4, PIN, 0x0b, 0xf4, PIN, 0],
  [0x91, 0x7f, 1, 0x91, 0, 0],
  [...PIXEL.configure(PIN, 9), ...PIXEL.fill([255, 255, 255]), ...PIXEL.show],
].flat();

describe.each(['high', 'low'] as const)('a relay that is active %s', (relayActive) => {
  const wiring = { ...DEFAULT_WIRING, relayPin: PIN, relayActive };

  async function connected(options = {}) {
    const rig = onRealImage({ wiring, ...options });
    const pulses = pulsesOf(rig.chip);
    return { ...(await playing(rig)), pulses };
  }

  it('is timed by the chip, once, though its reply is lost and it is asked again', async () => {
    const { chip, board, pulses, pass, settled } = await connected();
    chip.tamper((byte, direction) => (direction === 'to-host' ? null : byte));
    chip.after(150, () => chip.tamper());
    expect(await settled(board.relay.pulse(50))).toBe(true);
    await pass(60);
    expect(pulses).toEqual([about(50)]);
  });

  it('stays off through a reset, a brown-out, a hang, an unplug and the goodbye', async () => {
    const { chip, pulses, lost, connected: back, close } = await connected();
    const replug = () => (chip.unplug(), chip.plugIn());
    for (const fault of [() => chip.reset(), () => chip.brownOut(), () => chip.hang(), replug]) {
      fault();
      await lost();
      await back();
    }
    await close();
    expect(pulses).toEqual([]);
  });

  it('goes off when the host is lost, and only a hold comes back with it', async () => {
    const { chip, board, pulses, pass, lost, connected: back } = await connected();
    for (const [begin, after] of [
      [() => board.relay.pulse(60_000), false],
      [() => board.relay.hold(), true],
    ] as const) {
      void begin();
      await pass(5);
      chip.tamper(() => null);
      await lost();
      await pass(200);
      expect(pulses.at(-1)).toBeLessThan(710);
      chip.tamper();
      await back();
      await pass(10);
      expect(chip.relay.on).toBe(after);
    }
    expect(pulses).toHaveLength(3);
  });

  it('ignores plain Firmata: under a host, without one, and after a restart', () => {
    const { chip, port, say, die } = setUp({ wiring });
    const pulses = pulsesOf(chip);
    say(FORGED);
    die();
    void port.setBaudRate(57_600);
    chip.run(750);
    say(FORGED);
    chip.reset();
    chip.run(20);
    say(FORGED);
    expect(pulses).toEqual([]);
  });

  it('ignores noise, its own message with any bit wrong, and every other request', async () => {
    const { chip, write, ask } = setUp({ wiring });
    const pulses = pulsesOf(chip);
    const message = encodeChecked({ kind: KIND.relay, tag: 99, payload: relayPayload(20) });
    for (const [at, byte] of message.entries()) {
      for (let bit = 0; bit < 8; bit++) write(message.with(at, byte ^ (1 << bit)));
      ask(KIND.heartbeat);
    }
    await holds(
      fc.property(fc.array(fc.nat(255), { size: 'medium' }), (noise) => {
        write(noise);
        ask(KIND.heartbeat);
      }),
      30,
    );
    const everyPin = [0x7f, 0x7f, 0x3f];
    ask(KIND.scan, everyPin);
    ask(KIND.drive, [...everyPin, 0, 0, 0]);
    ask(KIND.drive, [0, 0, 0, ...everyPin]);
    write(encodeChecked({ kind: KIND.tone, tag: 0, payload: [PIN, 0, 1, 0, 9, 0, 0] }));
    chip.run(10);
    expect(pulses).toEqual([]);
    write(message);
    chip.run(25);
    expect(pulses).toEqual([about(20)]);
  });

  it('is kept from `setup` and `doctor`, until its own check is asked for', async () => {
    useVirtualTime();
    const chip = new Emulator({ wiring });
    const pulses = pulsesOf(chip);
    const { settled } = clockFor(chip);
    const relay = { pin: PIN, active: relayActive };
    const probe = await settled(openSerialProbe(chip.openPort(), DEFAULT_TUNING, relay));
    expect(probe.pins).toEqual(USABLE_PINS.filter((pin) => pin !== PIN));
    await settled(probe.contacts(probe.pins));
    await settled(probe.drive(probe.pins, []));
    await settled(probe.drive([], probe.pins));
    await settled(probe.writeLeds(6, new Uint8Array(27)));
    await expect(settled(probe.tone(PIN, 440, 5))).rejects.toThrow('D12 is not a free pin');
    expect(pulses).toEqual([]);
    await settled(probe.pulseRelay(40));
    await settled(probe.close());
    expect(pulses).toEqual([about(40)]);
  });

  describeWith({ [OPTIBOOT]: 'arduino-core-avr' }, 'behind a bootloader', () => {
    it.each([OPTIBOOT, OLD_NANO])('stays off from power-up to play (%#)', async (path) => {
      expect((await connected({ bootloader: readImage(path) })).pulses).toEqual([]);
    });

    it('stays off while the board is flashed', async () => {
      const { chip, pulses, close, settled } = await connected({ bootloader: readImage(OPTIBOOT) });
      await close();
      // Its first pages over again: the bootloader does the same for every page.
      await settled(flash(chip.openPort(), readImage().slice(0, 256), () => {}));
      expect(chip.runUntil(() => !chip.inBootloader)).toBe(true);
      chip.run(20);
      expect(pulses).toEqual([]);
    });
  });
});

it('the chip refuses a relay on D13, which its bootloader blinks', async () => {
  const { pass, reason } = onRealImage({ wiring: { ...DEFAULT_WIRING, relayPin: 13 } });
  await pass(60);
  expect(reason()).toMatch(/refused its wiring/);
});
