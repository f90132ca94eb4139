import { avrInstruction, CPU } from 'avr8js';
import type { FlashMemory } from './flash-memory.ts';
import { seededRandom } from './random.ts';
import type { Timeline } from './timeline.ts';

const SMCR = 0x53;
const SLEEP_ENABLE = 0x01;

/** The instructions that avr8js leaves out, or times otherwise than the datasheet. */
const [ORDINARY, SLEEP, SPM, ENABLES_INTERRUPTS, CBI] = [0, 1, 2, 3, 4];
const KINDS = new Uint8Array(0x10000).fill(CBI, 0x9800, 0x9900);
KINDS[0x9588] = SLEEP;
KINDS[0x95e8] = SPM;
KINDS[0x9478] = ENABLES_INTERRUPTS; // SEI
KINDS[0x9518] = ENABLES_INTERRUPTS; // RETI

/** Executes instructions, from one reset to the next. */
export class Core {
  readonly cpu: CPU;
  readonly #flash: FlashMemory;
  readonly #timeline: Timeline;
  #asleep = false;

  constructor(cpu: CPU, flash: FlashMemory, timeline: Timeline) {
    this.cpu = cpu;
    this.#flash = flash;
    this.#timeline = timeline;
  }

  /** Runs up to cycle `end` or the timeline's next event, whichever comes first. */
  run(end: number): void {
    const { cpu } = this;
    const timeline = this.#timeline;
    const words = cpu.progMem;
    // Bundlers and test runners turn each use of an import into a call.
    const execute = avrInstruction;
    if (this.#asleep) this.#sleep(end);
    while (cpu.cycles < end && cpu.cycles < timeline.nextDue) {
      const kind = KINDS[words[cpu.pc] ?? 0];
      execute(cpu);
      if (kind === ORDINARY) cpu.tick();
      else this.#complete(kind, end);
    }
  }

  jumpTo(wordAddress: number): void {
    this.#asleep = false;
    this.cpu.pc = wordAddress;
  }

  #complete(kind: number | undefined, end: number): void {
    const { cpu } = this;
    // One more instruction always runs before the next interrupt.
    if (kind === ENABLES_INTERRUPTS) return;
    if (kind === CBI) cpu.cycles++;
    if (kind === SPM) this.#flash.storeProgramMemory(cpu);
    if (kind === SLEEP && (cpu.data[SMCR] ?? 0) & SLEEP_ENABLE) this.#sleep(end);
    else cpu.tick();
  }

  /** Every sleep mode is taken for Idle: time skips from one timer tick to the next. */
  #sleep(end: number): void {
    const { cpu } = this;
    const resumeAt = cpu.pc;
    for (cpu.tick(); cpu.pc === resumeAt; cpu.tick()) {
      const limit = Math.min(end, this.#timeline.nextDue);
      if (cpu.cycles >= limit) break;
      // avr8js has no public way to ask when its next event is.
      const next: { cycles: number } | null = cpu['nextClockEvent'];
      cpu.cycles = Math.max(cpu.cycles, Math.min(limit, next?.cycles ?? limit));
    }
    this.#asleep = cpu.pc === resumeAt;
  }
}

const WARM_UP_INSTRUCTIONS = 12_000;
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
  for (let done = 0; done < WARM_UP_INSTRUCTIONS; done += RANGES.length) {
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
