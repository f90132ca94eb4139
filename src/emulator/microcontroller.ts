import * as avr from 'avr8js';
import type { Circuit } from './circuit.ts';
import { Core } from './core.ts';
import type { FlashMemory } from './flash-memory.ts';
import { seededRandom } from './random.ts';
import { Listeners } from '../common/listeners.ts';
import { Alarm, type Timeline } from './timeline.ts';
import { Uart } from './uart.ts';
import { Watchdog } from './watchdog.ts';

/** Each cause's flag in MCUSR. */
const RESET_FLAGS = { 'power-on': 0x01, external: 0x02, 'brown-out': 0x04, watchdog: 0x08 };

export type ResetCause = keyof typeof RESET_FLAGS;

const { MCUSR } = avr.watchdogConfig;
const SREG = 0x5f;
const SRAM_START = 0x100;
const SRAM_BYTES = 2048;
const EEPROM_BYTES = 1024;
const ALL_PINS = 0xfffff;
const PORTS = [
  { config: avr.portDConfig, firstPin: 0, width: 8 },
  { config: avr.portBConfig, firstPin: 8, width: 6 },
  { config: avr.portCConfig, firstPin: 14, width: 6 },
];

/** An ATmega328P. Each reset builds a new avr8js CPU; the memories carry over. */
export class Microcontroller {
  readonly uart: Uart;

  readonly #started = new Listeners<[ResetCause]>();
  readonly onReset = this.#started.add;

  readonly #timeline: Timeline;
  readonly #circuit: Circuit;
  readonly #flash: FlashMemory;
  readonly #watchdog: Watchdog;
  readonly #eeprom = new avr.EEPROMMemoryBackend(EEPROM_BYTES);
  readonly #hang: Alarm;
  #core: Core | undefined;

  constructor(timeline: Timeline, circuit: Circuit, flash: FlashMemory) {
    this.#timeline = timeline;
    this.#circuit = circuit;
    this.#flash = flash;
    this.uart = new Uart(timeline);
    this.#watchdog = new Watchdog(timeline, () => this.start('watchdog'));
    this.#hang = new Alarm(timeline, () => this.hang());
  }

  get running(): boolean {
    return this.#core !== undefined;
  }

  get inBootloader(): boolean {
    const { resetAddress, trap } = this.#flash;
    const pc = this.#core?.cpu.pc ?? 0;
    return resetAddress > 0 && 2 * pc >= resetAddress && pc !== trap;
  }

  /** Registers and RAM, by data address. Empty while the chip is off. */
  get memory(): Uint8Array {
    return this.#core?.cpu.data ?? new Uint8Array();
  }

  start(cause: ResetCause): void {
    const before = this.#core?.cpu.data;
    this.stop();
    const cpu = new avr.CPU(this.#flash.words, SRAM_BYTES);
    cpu.cycles = this.#timeline.now;
    cpu.pc = this.#flash.resetAddress / 2;
    cpu.data.set(before?.subarray(SRAM_START) ?? powerOnRam(), SRAM_START);
    cpu.data[MCUSR] = (before?.[MCUSR] ?? 0) | RESET_FLAGS[cause];
    this.#timeline.counter = cpu;
    this.#attachPins(cpu);
    for (const timer of [avr.timer0Config, avr.timer1Config, avr.timer2Config]) {
      new avr.AVRTimer(cpu, timer);
    }
    new avr.AVRADC(cpu, avr.adcConfig);
    new avr.AVREEPROM(cpu, this.#eeprom);
    this.uart.attach(cpu);
    this.#watchdog.attach(cpu);
    this.#core = new Core(cpu, this.#flash, this.#timeline);
    this.#started.emit(cause);
  }

  stop(): void {
    this.#core = undefined;
    this.#hang.clear();
    this.uart.attach(undefined);
    this.#watchdog.attach(undefined);
    this.#circuit.onLevels = () => {};
    this.#circuit.drive(ALL_PINS, 0, 0);
  }

  /** Sends the main program into an endless loop, as soon as it is outside any interrupt. */
  hang(): void {
    const core = this.#core;
    if (!core) return;
    if ((core.cpu.data[SREG] ?? 0) & 0x80) core.jumpTo(this.#flash.trap);
    else this.#hang.setFor(this.#timeline.now + 1);
  }

  runTo(end: number): void {
    const timeline = this.#timeline;
    for (timeline.runDue(); timeline.now < end; timeline.runDue()) {
      if (this.#core) this.#core.run(end);
      else timeline.counter.cycles = Math.min(end, timeline.nextDue);
    }
  }

  #attachPins(cpu: avr.CPU): void {
    const circuit = this.#circuit;
    const setters = PORTS.flatMap(({ config, firstPin, width }) => {
      const port = new avr.AVRIOPort(cpu, config);
      const mask = ((1 << width) - 1) << firstPin;
      port.addListener((ones) =>
        circuit.drive(mask, (cpu.data[config.DDR] ?? 0) << firstPin, ones << firstPin),
      );
      return Array.from({ length: width }, (_, bit) => (high: boolean) => port.setPin(bit, high));
    });
    circuit.onLevels = (changed, levels) => {
      for (let left = changed; left !== 0; left &= left - 1) {
        const pin = 31 - Math.clz32(left & -left);
        setters[pin]?.(((levels >> pin) & 1) === 1);
      }
    };
    circuit.onLevels(ALL_PINS, circuit.levels);
  }
}

/** RAM holds arbitrary values at power-on, which firmware must not rely on. */
function powerOnRam(): Uint8Array {
  const random = seededRandom(SRAM_BYTES);
  return Uint8Array.from({ length: SRAM_BYTES }, () => random() * 256);
}
