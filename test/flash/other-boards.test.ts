import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Emulator } from '../../src/ports/emulator.ts';
import { flash } from '../../src/bringup/flash/flash.ts';
import { halfSpeedFault } from '../../src/bringup/flash/other-boards.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A board that says `words` at one speed, when it is sent `prompt` or, with none, when it is reset. */
function talkingPort({ baudRate, prompt, words, hasDtr = true }) {
  const listeners = [];
  let speed = 57600;
  const speak = () => {
    if (speed !== baudRate) return;
    for (const byte of Buffer.from(words, 'latin1'))
      setTimeout(() => listeners.forEach((hear) => hear(Uint8Array.of(byte))), 20);
  };
  return {
    name: 'COM3',
    write: (bytes) => Buffer.from(bytes).toString('hex') === prompt && speak(),
    onData: (listener) => listeners.push(listener),
    onLost() {},
    setBaudRate: async (next) => void (speed = next),
    pulseReset: async () => (prompt || speak(), hasDtr),
  };
}

const MEGA = {
  baudRate: 115200,
  prompt: '1b0100010e0114',
  words: '\x1b\x01\x00\x0b\x0e\x01\x00\x08AVRISP_2\x74',
};

it.each([
  ['an Arduino Mega', MEGA],
  ['an Arduino Mega', { ...MEGA, hasDtr: false }],
  ['an ESP32', { baudRate: 115200, words: 'rst:0x1 (POWERON_RESET),boot:0x13' }],
  ['an ESP8266', { baudRate: 74880, words: ' ets Jan  8 2013,rst cause:2, boot mode:(3,6)' }],
])('flash names %s behind any bridge, without asking for the reset button', async (name, board) => {
  const steps = [];
  let message;
  flash(talkingPort(board), new Uint8Array(2), ({ step }) => steps.push(step)).catch(
    (error) => (message = error.message),
  );
  await vi.advanceTimersByTimeAsync(4000);
  expect(message).toMatch(new RegExp(`is ${name},.*Nothing was written.*--board firmata`));
  expect(steps).toEqual(['searching']);
});

it.each([
  [8, /runs at 8 MHz.*flashing it again cannot help.*--board firmata/],
  [16, /^$/],
])('the firmware is judged by its clock, at %i MHz', async (megahertz, message) => {
  const chip = new Emulator();
  const port = chip.openPort();
  // To a chip at half speed, the host's bytes seem twice as fast.
  const setBaudRate = port.setBaudRate.bind(port);
  port.setBaudRate = (baudRate) => setBaudRate((baudRate * 16) / megahertz);
  let fault;
  void halfSpeedFault(port).then((found) => (fault = found?.message ?? ''));
  while (fault === undefined) {
    chip.run(5);
    await vi.advanceTimersByTimeAsync(5);
  }
  expect(fault).toMatch(message);
});
