import type { Emulator } from '../../../src/ports/emulator.ts';
import { PIXEL_COMMAND } from '../../../src/board/serial/protocol.ts';
import { KIND } from '../../../src/board/serial/protocol.ts';
import { percentile } from '../figure.ts';

const STAGES = [
  'sampling, until the report begins',
  'the report on the wire',
  'the host, until the frame begins',
  'the frame on the wire',
  'the chip, until the LED write begins',
  'the LED write, and 300 µs to latch',
];

/** Splits each press from contact to light, by the bytes on the wire. Gives the stages' medians. */
export function profile(chip: Emulator) {
  const presses: number[][] = [];
  const recent = { 'to-host': [], 'to-chip': [] };
  let marks: number[] = [];
  const byteMs = () => 10_000 / chip.serial.baudRate;
  const stopPresses = chip.keys.onOperated(() => (marks = [chip.nowMs]));
  chip.tamper((byte, direction) => {
    if (byte === 0xf0) recent[direction] = [];
    const message = recent[direction];
    message.push(byte);
    const whole = byte === 0xf7;
    const begunMs = chip.nowMs - message.length * byteMs();
    if (marks.length === 1 && whole && message[2] === KIND.keys && direction === 'to-host') {
      // A release has no switch down.
      marks = message.slice(4, 7).some(Boolean) ? [...marks, begunMs, chip.nowMs] : [];
    } else if (direction === 'to-chip' && message[1] === 0x51) {
      if (marks.length === 3) marks.push(begunMs);
      if (marks.length === 4 && whole && message[2] === PIXEL_COMMAND.packed)
        marks.push(chip.nowMs);
    }
    return byte;
  });
  const stopLatches = chip.leds.onLatch(({ startMs, atMs }) => {
    if (marks.length === 5 && startMs > marks[4]) presses.push([...marks.splice(0), startMs, atMs]);
  });
  return () => {
    stopPresses();
    stopLatches();
    chip.tamper();
    return STAGES.map((stage, at) => ({
      stage,
      ms: percentile(
        presses.map((own) => own[at + 1] - own[at]),
        0.5,
      ),
    }));
  };
}
