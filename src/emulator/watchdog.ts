import { watchdogConfig, type CPU } from 'avr8js';
import { Alarm, CYCLES_PER_MS, type Timeline } from './timeline.ts';

const { MCUSR, WDTCSR } = watchdogConfig;
const [WDIF, WDIE, WDP3, WDCE, WDE, WDP2_0] = [0x80, 0x40, 0x20, 0x10, 0x08, 0x07];
const WDRF = 0x08;
const PROTECTED = WDP3 | WDE | WDP2_0;
const SHORTEST_TIMEOUT = 16 * CYCLES_PER_MS;
const CHANGE_WINDOW_CYCLES = 4;

const INTERRUPT = {
  address: watchdogConfig.watchdogInterrupt,
  flagRegister: WDTCSR,
  flagMask: WDIF,
  enableRegister: WDTCSR,
  enableMask: WDIE,
};

/**
 * The watchdog timer. Unlike avr8js's own, it stays on after it has reset the chip, until WDRF is
 * cleared: that is what traps the old Nano bootloader.
 */
export class Watchdog {
  readonly #timeline: Timeline;
  readonly #resetChip: () => void;
  readonly #check: Alarm;
  #cpu: CPU | undefined;
  #fedAt = 0;
  #unlockedUntil = -1;

  constructor(timeline: Timeline, resetChip: () => void) {
    this.#timeline = timeline;
    this.#resetChip = resetChip;
    this.#check = new Alarm(timeline, () => this.#fireIfExpired());
  }

  /** Starts afresh inside a new CPU, or inside none while the chip is off. */
  attach(cpu: CPU | undefined): void {
    this.#cpu = cpu;
    this.#check.clear();
    if (!cpu) return;
    cpu.onWatchdogReset = () => {
      this.#fedAt = cpu.cycles;
    };
    cpu.writeHooks[WDTCSR] = (value, old) => {
      this.#write(cpu, value, old);
      return true;
    };
    this.#write(cpu, 0, 0);
  }

  get #control(): number {
    return this.#cpu?.data[WDTCSR] ?? 0;
  }

  get #deadline(): number {
    const control = this.#control;
    return this.#fedAt + SHORTEST_TIMEOUT * 2 ** (((control & WDP3) >> 2) | (control & WDP2_0));
  }

  #write(cpu: CPU, value: number, old: number): void {
    const unlocking = (value & (WDCE | WDE)) === (WDCE | WDE);
    const unlocked = !unlocking && cpu.cycles <= this.#unlockedUntil;
    if (unlocking) this.#unlockedUntil = cpu.cycles + CHANGE_WINDOW_CYCLES;
    const forced = (cpu.data[MCUSR] ?? 0) & WDRF ? WDE : 0;
    const guarded = ((unlocked ? value : old) & PROTECTED) | (value & WDE) | forced;
    cpu.data[WDTCSR] = guarded | (value & WDIE) | (old & WDIF & ~value);
    cpu.clearInterrupt(INTERRUPT, false);
    cpu.updateInterruptEnable(INTERRUPT, value);
    if (!(old & (WDE | WDIE))) this.#fedAt = cpu.cycles;
    // The interim prescaler of a timed sequence never lasts long enough to matter.
    if (!unlocking || !this.#check.isSet) this.#schedule();
  }

  #schedule(): void {
    if (this.#control & (WDE | WDIE)) this.#check.setFor(this.#deadline);
    else this.#check.clear();
  }

  #fireIfExpired(): void {
    const cpu = this.#cpu;
    const control = this.#control;
    if (cpu && this.#timeline.now >= this.#deadline) {
      if (!(control & WDIE)) return this.#resetChip();
      cpu.setInterruptFlag(INTERRUPT);
      if (control & WDE) cpu.data[WDTCSR] = this.#control & ~WDIE;
      this.#fedAt = this.#timeline.now;
    }
    this.#schedule();
  }
}
