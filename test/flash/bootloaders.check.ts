import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Emulator, readImage } from '../../src/ports/emulator.ts';
import { flash } from '../../src/bringup/flash/flash.ts';
import { program, REST, store } from '../emulator/assemble.ts';
import { BOOTLOADERS, NEEDS_BOOTLOADERS } from '../emulator/fixtures.ts';
import { describeWith } from '../support/programs.ts';

const OLD_SKETCH = program(REST);
/** Lights D13, and is followed by two and a half pages of varied bytes. */
const NEW_SKETCH = Uint8Array.from({ length: 333 }, (_, index) => (index * 37) & 0xff);
NEW_SKETCH.set(program(`${store(0x24, 0x20)} | ${store(0x25, 0x20)} | ${REST}`));

function boardWith(name, options = {}) {
  return new Emulator({ image: OLD_SKETCH, bootloader: readImage(BOOTLOADERS[name]), ...options });
}

/** Flashes with the host's timers and the chip's clock advancing together. */
async function flashing(
  chip,
  { image = NEW_SKETCH, port = chip.openPort(), onProgress = (_progress) => {} } = {},
) {
  const steps = new Set();
  let outcome;
  flash(port, image, (progress) => {
    steps.add(progress.step);
    onProgress(progress);
  }).then(
    (result) => (outcome = { result }),
    (error) => (outcome = { error: error.message }),
  );
  while (!outcome) {
    const ms = steps.has('writing') ? 1 : 5;
    chip.run(ms);
    await vi.advanceTimersByTimeAsync(ms);
  }
  return { ...outcome, steps: [...steps] };
}

const holds = (chip, image) => Buffer.from(image).equals(chip.flash.bytes.slice(0, image.length));

describeWith(NEEDS_BOOTLOADERS, 'flashing through a real bootloader', () => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());

  it.each([
    ['optiboot', 115200],
    ['oldNano', 57600],
  ])('finds %s at %i baud, writes the sketch and starts it', async (name, baudRate) => {
    const chip = boardWith(name);
    expect(await flashing(chip)).toEqual({
      result: { chip: 'ATmega328P', signature: '1E950F', baudRate },
      steps: ['searching', 'writing', 'checking'],
    });
    expect(holds(chip, NEW_SKETCH)).toBe(true);
    expect(chip.flash.bytes[NEW_SKETCH.length]).toBe(0xff);
    expect(chip.runUntil(() => !chip.inBootloader && chip.pin(13) === 'high')).toBe(true);
  });

  it('keeps in step when the answer to a sync comes after the next sync', async () => {
    const chip = boardWith('optiboot');
    const port = chip.openPort();
    const [listen, write] = [port.onData.bind(port), port.write.bind(port)];
    const unread = [];
    let writes = 0;
    const listeners = [];
    const deliver = (bytes) => listeners.forEach((listener) => listener(bytes));
    // As from a bridge that holds its bytes for 16 ms, to a host that was busy at first.
    listen((bytes) => (writes < 2 ? unread.push(bytes) : setTimeout(deliver, 16, bytes)));
    port.onData = (listener) => listeners.push(listener);
    port.write = (bytes) => {
      if (++writes === 2) setTimeout(deliver, 1, Buffer.concat(unread));
      write(bytes);
    };
    expect(await flashing(chip, { port })).toMatchObject({ result: { chip: 'ATmega328P' } });
    expect(unread).not.toEqual([]);
  });

  it.each(['optiboot', 'oldNano'])('asks for the reset button without DTR (%s)', async (name) => {
    const chip = boardWith(name, { autoReset: false });
    chip.runUntil(() => !chip.inBootloader);
    const { result, steps } = await flashing(chip, {
      onProgress: ({ step }) => step === 'needs-reset' && chip.after(100, () => chip.reset()),
    });
    expect(steps).toEqual(['searching', 'needs-reset', 'writing', 'checking']);
    expect(result.chip).toBe('ATmega328P');
    expect(holds(chip, NEW_SKETCH)).toBe(true);
  });

  it.each(['optiboot168', 'oldNano168'])(
    'names an ATmega168 and leaves it be (%s)',
    async (name) => {
      const chip = boardWith(name);
      const { error } = await flashing(chip);
      expect(error).toMatch(/has an ATmega168 \(signature 1E9406\).*Nothing was written/);
      expect(holds(chip, OLD_SKETCH)).toBe(true);
    },
  );

  it('gives up, with advice, on a chip that has no bootloader', async () => {
    const { error, steps } = await flashing(new Emulator({ image: OLD_SKETCH }));
    expect(error).toMatch(/No bootloader answered on emulated.*D0, D1/);
    expect(steps).toEqual(['searching', 'needs-reset']);
  });

  it('never reports success when a byte of flash is worn out', async () => {
    const chip = boardWith('optiboot');
    chip.flash.worn.add(0x14c);
    expect((await flashing(chip)).error).toMatch(/The write failed.* at address 0x014C/);
  });

  it('never reports success when the cable changes a byte of a page', async () => {
    const chip = boardWith('optiboot');
    let count = 0;
    chip.tamper((byte, way) => (way === 'to-chip' && ++count === 80 ? byte ^ 1 : byte));
    expect((await flashing(chip)).error).toMatch(/The write failed/);
  });

  it('says that the sketch is incomplete after an unplug, and a second try fixes it', async () => {
    const chip = boardWith('optiboot');
    const { error } = await flashing(chip, {
      onProgress: ({ done }) => done === 1 && chip.unplug(),
    });
    expect(error).toMatch(/was unplugged during the write, so its sketch is incomplete/);
    chip.plugIn();
    expect((await flashing(chip)).result.chip).toBe('ATmega328P');
    expect(holds(chip, NEW_SKETCH)).toBe(true);
  });

  it('does not vouch for an image that it could not read back', async () => {
    const chip = boardWith('optiboot');
    const { error } = await flashing(chip, {
      onProgress: ({ step }) => step === 'checking' && chip.tamper(() => null),
    });
    expect(error).toMatch(/stopped answering properly while the image was being read back/);
  });

  it('notices an unplug while it waits for the reset button', async () => {
    const chip = new Emulator({ image: OLD_SKETCH, autoReset: false });
    const { error } = await flashing(chip, {
      onProgress: ({ step }) => step === 'needs-reset' && chip.unplug(),
    });
    expect(error).toMatch(/was unplugged before anything was written/);
  });
});
