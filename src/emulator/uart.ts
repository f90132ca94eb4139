import { usart0Config, type CPU } from 'avr8js';
import { BITS_PER_BYTE } from './serial-line.ts';
import { Listeners } from '../common/listeners.ts';
import { Alarm, CLOCK_HZ, type Timeline } from './timeline.ts';

const { UCSRA, UCSRB, UCSRC, UBRRL, UBRRH, UDR } = usart0Config;
const [RXC, TXC, UDRE, FE, DOR, U2X] = [0x80, 0x40, 0x20, 0x10, 0x08, 0x02];
const [RXEN, TXEN] = [0x10, 0x08];
const EIGHT_DATA_BITS = 0x06;
/** Two bytes in the buffer, and a third waiting in the shift register. */
const CAPACITY = 3;

/** Each interrupt's enable bit sits in UCSRB where its flag sits in UCSRA. */
const INTERRUPTS = [
  { address: usart0Config.rxCompleteInterrupt, flagMask: RXC, constant: true },
  { address: usart0Config.dataRegisterEmptyInterrupt, flagMask: UDRE, constant: true },
  { address: usart0Config.txCompleteInterrupt, flagMask: TXC, constant: false },
].map((own) => ({ ...own, flagRegister: UCSRA, enableRegister: UCSRB, enableMask: own.flagMask }));

interface SentByte {
  readonly byte: number;
  readonly bitCycles: number;
}

/** The chip's USART, with the buffers and the overrun that avr8js's own lacks. Always 8N1. */
export class Uart {
  /** Bytes lost because the firmware did not read them in time. */
  overruns = 0;

  readonly #sent = new Listeners<[SentByte]>();
  /** Called as each stop bit ends. */
  readonly onSent = this.#sent.add;

  readonly #timeline: Timeline;
  readonly #shiftedOut: Alarm;
  #cpu: CPU | undefined;
  #received: { readonly byte: number; readonly errors: number }[] = [];
  #overrun = 0;
  #shifting: SentByte | undefined;
  #waiting: number | undefined;

  constructor(timeline: Timeline) {
    this.#timeline = timeline;
    this.#shiftedOut = new Alarm(timeline, () => this.#finishSending());
  }

  get bitCycles(): number {
    const divisor = ((this.#register(UBRRH) & 0x0f) << 8) | this.#register(UBRRL);
    return (divisor + 1) * (this.#register(UCSRA) & U2X ? 8 : 16);
  }

  /** The chip's true speed, which for 57600 is a little off. */
  get baudRate(): number {
    return CLOCK_HZ / this.bitCycles;
  }

  /** Starts afresh inside a new CPU, or inside none while the chip is off. */
  attach(cpu: CPU | undefined): void {
    this.#cpu = cpu;
    this.#received = [];
    this.#overrun = 0;
    this.#shifting = this.#waiting = undefined;
    this.#shiftedOut.clear();
    if (!cpu) return;
    cpu.data[UCSRC] = EIGHT_DATA_BITS;
    cpu.readHooks[UDR] = () => this.#read();
    cpu.writeHooks[UDR] = (byte) => this.#write(byte);
    cpu.writeHooks[UCSRA] = (value, old) => {
      cpu.data[UCSRA] = (old & TXC & ~value) | (value & U2X);
      return this.#updateFlags();
    };
    cpu.writeHooks[UCSRB] = (value) => {
      cpu.data[UCSRB] = value;
      if (!(value & RXEN)) this.#received = [];
      return this.#updateFlags();
    };
    this.#updateFlags();
  }

  /** A start bit: it overwrites a byte that is still waiting in the shift register. */
  beginReceiving(): void {
    if (this.#received.length < CAPACITY) return;
    this.#received.pop();
    this.#overrun = DOR;
    this.overruns++;
  }

  receive(byte: number, framingError: boolean): void {
    if (!(this.#register(UCSRB) & RXEN)) return;
    this.beginReceiving();
    this.#received.push({ byte, errors: this.#overrun | (framingError ? FE : 0) });
    this.#overrun = 0;
    this.#updateFlags();
  }

  #register(address: number): number {
    return this.#cpu?.data[address] ?? 0;
  }

  #read(): number {
    const byte = this.#received.shift()?.byte ?? 0;
    this.#updateFlags();
    return byte;
  }

  #write(byte: number): true {
    if (!(this.#register(UCSRB) & TXEN)) return true;
    if (this.#shifting) this.#waiting ??= byte;
    else this.#startSending(byte);
    return this.#updateFlags();
  }

  #startSending(byte: number): void {
    const { bitCycles } = this;
    this.#shifting = { byte, bitCycles };
    this.#shiftedOut.setFor(this.#timeline.now + BITS_PER_BYTE * bitCycles);
  }

  #finishSending(): void {
    const sent = this.#shifting;
    const next = this.#waiting;
    if (!sent || !this.#cpu) return;
    this.#shifting = this.#waiting = undefined;
    if (next === undefined) this.#cpu.data[UCSRA] = this.#register(UCSRA) | TXC;
    else this.#startSending(next);
    this.#updateFlags();
    // Changing speed in the middle of a byte spoils it.
    const spoilt = sent.bitCycles !== this.bitCycles;
    this.#sent.emit(spoilt ? { ...sent, byte: sent.byte ^ 0xf0 } : sent);
  }

  /** Returns true, which tells avr8js that a hook has stored the register itself. */
  #updateFlags(): true {
    const cpu = this.#cpu;
    if (!cpu) return true;
    const head = this.#received[0];
    const flags =
      (this.#register(UCSRA) & (TXC | U2X)) |
      (head ? RXC | head.errors : 0) |
      (this.#waiting === undefined ? UDRE : 0);
    cpu.data[UCSRA] = flags;
    const raised = flags & this.#register(UCSRB);
    for (const interrupt of INTERRUPTS) {
      if (raised & interrupt.flagMask) cpu.queueInterrupt(interrupt);
      else cpu.clearInterrupt(interrupt, false);
    }
    return true;
  }
}
