// Finds the strip and the piezo, which a pin cannot sense, by what the person sees and hears.
import { Failure } from '../../common/errors.ts';
import { COLOUR_ORDERS, type ColourOrder, type Pin, type Wiring } from '../../grid/wiring.ts';
import type { Probe } from '../../board/probe.ts';
import { YES_OR_NO, type Question } from '../guide.ts';
import { chainWith, type Primary } from '../lights.ts';
import { NO_LIGHT_ADVICE, NO_SOUND_ADVICE, pinsNamed, SCRAMBLED_ADVICE } from '../words.ts';
import type { Workbench } from '../workbench.ts';

const ALL_LIT = chainWith(3, () => true);
/** Only nine LEDs, which are quick to send to pin after pin. */
const BLINK = { bytes: chainWith(3, (led) => led < 9).subarray(0, 9 * 3), ms: 120 };

/** Halves the pins until one is left. Undefined if the part is on none of them. */
async function searchPins(
  pins: readonly Pin[],
  isAmong: (pins: readonly Pin[]) => Promise<boolean>,
): Promise<Pin | undefined> {
  if (pins.length === 0 || !(await isAmong(pins))) return undefined;
  let left = pins;
  let seenAlone = pins.length === 1;
  while (left.length > 1) {
    const half = left.slice(0, Math.floor(left.length / 2));
    seenAlone = await isAmong(half);
    left = seenAlone ? half : left.slice(half.length);
  }
  // A pin reached by ruling out the others may be the result of one wrong answer.
  return seenAlone || (await isAmong(left)) ? left[0] : searchPins(pins, isAmong);
}

/** Tries the usual pin, and then the others. Null if no strip is fitted. */
async function findLedPin(bench: Workbench, usual: Pin, pins: readonly Pin[]): Promise<Pin | null> {
  const isSafe = pins.includes(usual) && (await bench.groundedAmong([usual])).length === 0;
  const lit = await bench.ask(
    {
      id: 'leds-lit',
      text: 'Are any of the colour LEDs lit now?',
      choices: { ...YES_OR_NO, none: 'There is no strip of colour LEDs, only one-colour lamps' },
    },
    isSafe ? { strip: { pin: usual, bytes: ALL_LIT } } : {},
  );
  if (lit === 'yes' && isSafe) return usual;
  if (isSafe) await bench.show({ strip: { pin: usual, bytes: new Uint8Array() } });
  if (lit === 'none') return null;
  bench.guide.note(
    `Then they are not on ${pinsNamed([usual])}. Watch them while the other pins are tried.`,
  );
  const blink = async (probe: Probe, pin: Pin): Promise<void> => {
    try {
      await probe.writeLeds?.(pin, BLINK.bytes);
      await bench.pause(BLINK.ms);
      await probe.writeLeds?.(pin, new Uint8Array(BLINK.bytes.length));
    } catch {
      // node-pixel refuses a Mega's higher pins. If the board has gone instead, this throws.
      await probe.roundTrip();
    }
  };
  const blinked = (count: number): Question<'yes' | 'no'> => ({
    id: 'leds-search',
    text: `Do any colour LEDs blink now? Give them ${Math.ceil(2 + (count * BLINK.ms) / 1000)} seconds.`,
    choices: YES_OR_NO,
  });
  const pin = await searchPins(
    pins.filter((other) => other !== usual),
    async (some) => (await bench.sweep(blinked(some.length), some, blink)) === 'yes',
  );
  if (pin === undefined) throw new Failure(`No pin lights the LEDs. ${NO_LIGHT_ADVICE}`);
  return pin;
}

const PRIMARY_OF = { red: 'R', green: 'G', blue: 'B' } as const;

export const COLOUR_CHOICES = {
  red: 'Red',
  green: 'Green',
  blue: 'Blue',
  mixed: 'Several different colours',
};

async function colourOfByte(
  bench: Workbench,
  pin: Pin,
  bytesPerLed: number,
  lit: number,
): Promise<Primary | undefined> {
  const answer = await bench.ask(
    { id: 'colour', text: 'What colour are the LEDs now?', choices: COLOUR_CHOICES },
    { strip: { pin, bytes: chainWith(bytesPerLed, (_, byte) => byte === lit) } },
  );
  return answer === 'mixed' ? undefined : PRIMARY_OF[answer];
}

/** Undefined if the LEDs take another number of bytes, and so each show a different colour. */
async function findColourOrder(
  bench: Workbench,
  pin: Pin,
  bytesPerLed: number,
): Promise<ColourOrder | undefined> {
  for (;;) {
    const first = await colourOfByte(bench, pin, bytesPerLed, 0);
    const second = first && (await colourOfByte(bench, pin, bytesPerLed, 1));
    if (!second) return undefined;
    const order = COLOUR_ORDERS.find(
      (each) => each.length === bytesPerLed && each.startsWith(first + second),
    );
    if (order) return order;
    bench.guide.warn('Those should have been two different colours. Once more.');
  }
}

/** Undefined if no strip is fitted. */
export async function findStrip(
  bench: Workbench,
  usualPin: Pin,
  pins: readonly Pin[],
): Promise<Pick<Wiring, 'ledPin' | 'colourOrder'> | undefined> {
  const ledPin = await findLedPin(bench, usualPin, pins);
  if (ledPin === null) return undefined;
  let colourOrder = await findColourOrder(bench, ledPin, 3);
  if (!colourOrder) {
    bench.guide.note('Then they may be RGBW parts, which take four bytes each.');
    colourOrder = await findColourOrder(bench, ledPin, 4);
  }
  if (!colourOrder)
    throw new Failure(`The LEDs work neither as RGB nor as RGBW parts. ${SCRAMBLED_ADVICE}`);
  const bytes = chainWith(colourOrder.length, () => false);
  await bench.show({ strip: { pin: ledPin, bytes } });
  bench.guide.note(`The LEDs are on ${pinsNamed([ledPin])}, in the order ${colourOrder}.`);
  return { ledPin, colourOrder };
}

export const PIEZO_QUESTION = {
  id: 'piezo',
  text: 'Do you hear beeping?',
  choices: { yes: 'Yes', none: 'No, I fitted no piezo', no: 'No, though I fitted one' },
};

export async function findPiezoPin(
  bench: Workbench,
  usualPin: Pin | null,
  pins: readonly Pin[],
): Promise<Pin | null> {
  const usual = pins.find((pin) => pin === usualPin);
  const answer = await bench.askWhileBeeping(PIEZO_QUESTION, usual === undefined ? pins : [usual]);
  if (answer === 'none') return null;
  let pin = answer === 'yes' ? usual : undefined;
  if (pin === undefined) {
    bench.guide.note('Looking for the piezo, a few pins at a time.');
    const beeped = { id: 'piezo-search', text: PIEZO_QUESTION.text, choices: YES_OR_NO };
    pin = await searchPins(
      pins.filter((other) => other !== usual),
      async (some) => (await bench.askWhileBeeping(beeped, some)) === 'yes',
    );
  }
  if (pin === undefined)
    bench.guide.warn(`No pin makes a sound, so sound stays off. ${NO_SOUND_ADVICE}`);
  else bench.guide.note(`The piezo is on ${pinsNamed([pin])}.`);
  return pin ?? null;
}
