import { avrInstruction, CPU } from 'avr8js';
import { seededRandom } from './random.ts';

const INSTRUCTIONS = 12_000;
/** Most kinds of instruction are in these ranges, which random opcodes would seldom hit. */
const RANGES = [
  { first: 0x0000, count: 0x10000 },
  { first: 0x9000, count: 0x400 },
  { first: 0x9400, count: 0x200 },
] as const;

let warm = false;

/**
 * Shows V8 every kind of instruction once. Otherwise it throws its optimised `avrInstruction` away
 * whenever the firmware first uses a new one, and a paced chip stalls in the middle of play.
 */
export function warmUp(): void {
  if (warm) return;
  warm = true;
  const random = seededRandom(1);
  const cpu = new CPU(new Uint16Array(0x10000), 0x10000);
  for (let done = 0; done < INSTRUCTIONS; done += RANGES.length) {
    for (const { first, count } of RANGES) {
      for (let register = 0; register < 32; register++) cpu.data[register] = random() * 256;
      cpu.SP = 0x800;
      cpu.data[0x5b] = 0;
      cpu.data[0x5f] = random() * 256;
      cpu.pc = 0x1000;
      cpu.progMem[cpu.pc] = first + random() * count;
      avrInstruction(cpu);
    }
  }
}
