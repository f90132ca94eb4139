// The emulated Uno of "Try it with no parts". It starts blank.
import type { Port } from '../../board/port.ts';
import { PortableEmulator } from '../../emulator/emulator.ts';
import type { Frame } from '../../grid/colour.ts';
import type { Key } from '../../grid/input.ts';

export type ToChip =
  | { readonly type: 'open' | 'close' | 'reset' }
  | { readonly type: 'bytes'; readonly bytes: Uint8Array }
  | { readonly type: 'key'; readonly key: Key; readonly down: boolean }
  | { readonly type: 'tap'; readonly key: Key }
  | { readonly type: 'cable'; readonly plugged: boolean };

export type FromChip = Uint8Array | { readonly lights: Frame; readonly piezo: { hz: number } };

const ENDLESS_LOOP = Uint8Array.of(0xff, 0xcf);
const TAP_MS = 250;
const REPORT_MS = 40;
const STK = { address: 0x55, write: 0x64, read: 0x74, signature: 0x75, leave: 0x51 };
const [IN_SYNC, OK] = [0x14, 0x10];
const ATMEGA328P = [0x1e, 0x95, 0x0f];

const send = (message: FromChip): void => postMessage(message);

// A chain of timers would wait 4 ms between turns.
const turns = new MessageChannel();
const chip = new PortableEmulator({ image: ENDLESS_LOOP }, (step) => {
  turns.port1.onmessage = step;
  turns.port2.postMessage(null);
}).pace();

let port: Port | undefined;
let isFlashing = false;
let address = 0;

/** Stands in for Optiboot, which is not ours to ship. The flasher writes one whole command at a time. */
function answerAsBootloader(command: Uint8Array): Iterable<number> {
  const [kind, first = 0, second = 0] = command;
  const flash = chip.flash.bytes;
  if (kind === STK.signature) return ATMEGA328P;
  if (kind === STK.read) return flash.subarray(address, address + 256 * first + second);
  if (kind === STK.address) address = 2 * (first + 256 * second);
  if (kind === STK.write) flash.set(command.subarray(4, -1), address);
  if (kind === STK.leave) {
    isFlashing = false;
    chip.reset();
  }
  return [];
}

function handle(message: ToChip): void {
  switch (message.type) {
    case 'open':
      isFlashing = false;
      port = chip.openPort('any');
      return void port.onData((bytes) => isFlashing || send(bytes));
    case 'close':
      return void port?.close();
    case 'reset':
      isFlashing = true;
      chip.reset();
      return chip.hang();
    case 'bytes':
      if (!isFlashing) return port?.write(message.bytes);
      return send(Uint8Array.of(IN_SYNC, ...answerAsBootloader(message.bytes), OK));
    case 'key':
      return chip.keys.set(message.key, message.down);
    case 'tap':
      return chip.keys.tap(message.key, TAP_MS);
    case 'cable':
      return message.plugged ? chip.plugIn() : chip.unplug();
  }
}

onmessage = ({ data }: MessageEvent<ToChip>) => handle(data);

let reported = '';
setInterval(() => {
  const outputs = { lights: chip.lights, piezo: { hz: chip.piezo.hz } };
  if (reported !== JSON.stringify(outputs)) send(outputs);
  reported = JSON.stringify(outputs);
}, REPORT_MS);
