// The steps of `ninelight setup`, in order.
import { phrases } from '../../board/phrases.ts';
import { Failure } from '../../common/errors.ts';
import { CELLS, type Nine } from '../../grid/cell.ts';
import {
  BUILT_IN_LED_PIN,
  DEFAULT_WIRING,
  NO_STRIP,
  pinName,
  relayOf,
  type Pin,
  type Wiring,
} from '../../grid/wiring.ts';
import { Stopped } from '../guide.ts';
import { learnKeys, pinsOfKeys, type KeyedBoard } from './keys.ts';
import { learnLamps } from './lamps.ts';
import { learnLayout } from './leds.ts';
import { lampLights, NO_LAMPS, show, stripLights } from '../lights.ts';
import { findPiezoPin, findStrip } from './outputs.ts';
import { describeSwitch, keyOf, scan } from '../switches.ts';
import { FIRMATA_ADVICE, keyLabel, pinsNamed, WRONG_TIMING_ADVICE } from '../words.ts';
import type { Workbench } from '../workbench.ts';

async function warnOfShorts(bench: Workbench, pins: readonly Pin[]): Promise<void> {
  // Lamps to ground read low. One of the nine may be on D13, which is not counted.
  const mayBeLamps = (await bench.groundedAmong(pins)).length >= CELLS.length - 1;
  for (const contact of await bench.withProbe((probe) => scan(probe, pins))) {
    if (contact.from === 'ground' && (mayBeLamps || contact.to === BUILT_IN_LED_PIN)) continue;
    bench.guide.warn(
      `Something joins ${describeSwitch(contact)} with no key pressed: a stuck key, or wires that touch.`,
    );
  }
}

function table(rows: readonly (readonly string[])[]): string[] {
  const width = Math.max(...rows.flat().map((word) => word.length));
  return rows.map((row) => `  ${row.map((word) => word.padEnd(width)).join('  ')}`.trimEnd());
}

function grid(words: readonly string[]): string[] {
  return table([words.slice(0, 3), words.slice(3, 6), words.slice(6)]);
}

/** A wiring, for a person to compare with the board. */
function summarise(wiring: Wiring): string {
  const { keyPins, rowPins, columnPins, keys, ledPin, ledCount, cellLeds, lampPins } = wiring;
  const label = (pin: Pin): string => `pin ${pinName(pin)}`;
  const pinGrid = (pins: Nine<Pin>): string[] => grid(pins.map(label));
  const matrix = [
    ['', ...columnPins.map(label)],
    ...rowPins.map((pin, row) => [
      label(pin),
      ...(keys[row] ?? []).map((key) => (key === null ? '-' : keyLabel(key))),
    ]),
  ];
  const leds = grid(cellLeds.map((each) => each.map((led) => led + 1).join(',')));
  const parts = [
    ['Start button', wiring.startPin],
    ['Colour button', wiring.colourPin],
    ['Piezo', wiring.piezoPin],
    ['Relay, as it was set,', wiring.relayPin ?? null],
  ] as const;
  return [
    keyPins ? ['Keys, each to ground:', ...pinGrid(keyPins)] : ['Keys:', ...table(matrix)],
    ledCount > 0
      ? [`LEDs on ${label(ledPin)}, ${wiring.colourOrder}, counted from 1:`, ...leds]
      : [],
    lampPins ? [`Lamps, lit when ${wiring.lampActive}:`, ...pinGrid(lampPins)] : [],
    parts.flatMap(([part, pin]) => (pin === null ? [] : `${part} on ${label(pin)}`)),
  ]
    .flat()
    .join('\n');
}

/** Lets the person try the result, with each key changing its own light. */
function tryOut({ bench, switches }: KeyedBoard, wiring: Wiring): Promise<string> {
  const effects = [
    wiring.ledCount > 0 && 'All nine are blue, and each key turns its own light green.',
    wiring.lampPins && 'All nine lamps are lit, and each key puts its own lamp out.',
  ];
  const question = {
    id: 'save',
    text: ['Try it.', ...effects, 'Is that right?'].filter(Boolean).join(' '),
    choices: {
      save: 'Yes, save it',
      ...(wiring.ledCount > 0 && { leds: 'No, match LEDs to keys again' }),
      lamps: wiring.lampPins
        ? 'No, match lamps to keys again'
        : 'Yes, but it has one-colour lamps too',
      again: 'No, start again',
      cancel: 'Leave without saving',
    },
  };
  return bench.askWhile<string>(question, async (probe) => {
    let shown: string | undefined;
    const follow = async (): Promise<undefined> => {
      const closed = await scan(probe, pinsOfKeys(switches));
      const down = closed.map((each) => keyOf(switches, each));
      if (down.join() === shown) return;
      shown = down.join();
      await show(probe, {
        ...stripLights(wiring, (cell) => (down.includes(cell) ? 'G' : 'B')),
        ...lampLights(wiring, (cell) => !down.includes(cell)),
      });
    };
    await follow();
    return follow;
  });
}

function announce({ guide, probe, hasOurFirmware }: Workbench, relayPin: Pin | undefined): void {
  const fix = hasOurFirmware ? phrases.nameRelayPin : 'disconnect it';
  guide.note(
    'Keep your hands off the keys until you are asked. ' +
      (relayPin === undefined
        ? `Every pin may be tried: if a relay is wired, leave now and ${fix} first.`
        : `The relay on ${pinsNamed([relayPin])} is left alone.`),
  );
  if (probe.wrongTiming) guide.warn(WRONG_TIMING_ADVICE);
  if (!probe.writeLeds || !probe.tone) guide.note(FIRMATA_ADVICE);
}

/** Learns how the board is wired. The pins of `usual` are tried first, and its relay is kept. */
export async function learnWiring(bench: Workbench, usual: Wiring): Promise<Wiring> {
  const relay = relayOf(usual);
  const pinsBut = (...taken: (Pin | null | undefined)[]): Pin[] =>
    bench.pinsBut([relay?.pin, ...taken]);
  announce(bench, relay?.pin);

  // These come before the keys, because scanning their pins would make them flicker and click.
  const strip = bench.probe.writeLeds ? await findStrip(bench, usual.ledPin, pinsBut()) : undefined;
  const piezoPin = bench.probe.tone
    ? await findPiezoPin(bench, usual.piezoPin, pinsBut(strip?.ledPin))
    : null;
  const pins = pinsBut(strip?.ledPin, piezoPin);
  await warnOfShorts(bench, pins);
  const { switches, wiring: keys } = await learnKeys(bench, pins);
  const board = { bench, switches };
  let wiring: Wiring = {
    ...DEFAULT_WIRING,
    ...NO_STRIP,
    ...keys,
    ...strip,
    piezoPin,
    ...(relay && { relayPin: relay.pin, relayActive: relay.active }),
  };
  let lamps = {};
  for (let step = strip ? 'leds' : 'lamps'; ;) {
    if (strip && step === 'leds')
      wiring = { ...wiring, ...(await learnLayout({ ...board, ...strip })) };
    else lamps = await learnLamps(board, pins);
    const learnt = { ...wiring, ...lamps };
    bench.guide.note(summarise(learnt));
    step = await tryOut(board, learnt);
    await bench.show(NO_LAMPS);
    if (step === 'save') return learnt;
    if (step === 'again') return learnWiring(bench, usual);
    if (step === 'cancel') throw new Stopped('Cancelled.');
  }
}

/** Lets the person fix whatever makes `save` fail, so that what was learnt is not lost. */
export async function saveOrRetry(bench: Workbench, save: () => Promise<void>): Promise<void> {
  for (;;) {
    try {
      return await save();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      bench.guide.warn(error.message);
      const choices = { retry: 'Try again', cancel: 'Leave without saving' };
      if ((await bench.ask({ id: 'retry', text: 'What now?', choices })) === 'cancel') throw error;
    }
  }
}
