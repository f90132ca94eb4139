import { FIRMWARE_NAME } from '../../src/board/serial/protocol.ts';
import { Workbench } from '../../src/bringup/workbench.ts';
import { Failure } from '../../src/common/errors.ts';
import { contactsOf, USABLE_PINS } from '../../src/grid/wiring.ts';

const GIVE_UP_MS = 3_600_000;

/**
 * Parts soldered as `wiring` says, behind a Probe, in virtual time. `faults` may have: diodes
 * ('forward', 'reversed' or 'none'), backwards and broken (keys), cutPins, shorts (pairs of pins),
 * workingLeds (a count), lampsReadHigh, weakSupplyMa, baudRate and roundTripMs, and `probe`, which
 * replaces members of the probe.
 */
export function modelBoard(wiring, faults = {}) {
  const down = new Set();
  let waits: { at: number; done: () => void }[] = [];
  let now = 0;
  const noticed = new Set();
  let held = { high: [], low: [] };
  let chain = new Uint8Array(256);

  const conductorsOf = (key) => {
    if (faults.broken?.includes(key)) return [];
    const contact = contactsOf(wiring).find((each) => each.key === key);
    if (!contact) return [];
    const pins = [contact.from, contact.to];
    if (pins.some((pin) => faults.cutPins?.includes(pin))) return [];
    if (contact.from === 'ground') return [pins];
    if (faults.diodes === 'none') return [pins, pins.toReversed()];
    const reversed = (faults.diodes === 'reversed') !== Boolean(faults.backwards?.includes(key));
    return [reversed ? pins.toReversed() : pins];
  };

  const conductorsNow = () => [
    ...[...down].flatMap(conductorsOf),
    ...(faults.shorts ?? []).flatMap((pair) => [pair, pair.toReversed()]),
  ];

  const lowWith = (from, conductors = conductorsNow()) => {
    const low = new Set([from]);
    for (const pin of low) for (const [a, b] of conductors) if (a === pin) low.add(b);
    return low;
  };

  const reach = () => {
    if (!board.plugged) throw new Failure('The board has gone.');
  };

  const checkForShorts = (pins) => {
    for (const pin of pins) if (lowWith('ground').has(pin)) board.shorted.add(pin);
  };

  const drive = (pin) => {
    reach();
    board.driven.add(pin);
    checkForShorts([pin]);
  };

  const probe = {
    firmware: { name: FIRMWARE_NAME, version: '1.1' },
    pins: USABLE_PINS,
    baudRate: faults.baudRate ?? 500000,
    async contacts(pins) {
      reach();
      for (const pin of pins) board.scanned.add(pin);
      const conductors = conductorsNow();
      const grounded = lowWith('ground');
      if (wiring.lampActive === 'high' && !faults.lampsReadHigh) {
        for (const pin of wiring.lampPins) grounded.add(pin);
      }
      return ['ground', ...pins].flatMap((from) =>
        [...(from === 'ground' ? grounded : lowWith(from, conductors))]
          .filter(
            (to) => to !== from && pins.includes(to) && grounded.has(to) === (from === 'ground'),
          )
          .map((to) => ({ from, to })),
      );
    },
    async writeLeds(pin, bytes) {
      drive(pin);
      chain.fill(0);
      if (pin !== wiring.ledPin || wiring.ledCount === 0) return;
      chain.set(bytes);
      if (board.colours().flat().some(Boolean)) noticed.add('light');
      const currentMa = (bytes.reduce((sum, byte) => sum + byte, 0) * 20) / 255;
      board.peakMa = Math.max(board.peakMa, currentMa);
      if (currentMa > (faults.weakSupplyMa ?? Infinity)) board.unplug();
    },
    async drive(high, low) {
      reach();
      held = { high, low };
      high.forEach(drive);
      for (const pin of low) board.driven.add(pin);
    },
    async pulseRelay() {
      if (wiring.relayPin) noticed.add('relay');
    },
    async tone(pin) {
      drive(pin);
      if (pin === wiring.piezoPin) noticed.add('sound');
    },
    async roundTrip() {
      reach();
      return faults.roundTripMs ?? 2;
    },
    async close() {
      chain.fill(0);
      board.closed = true;
    },
    ...faults.probe,
  };

  const board = {
    wiring,
    probe,
    plugged: true,
    closed: false,
    peakMa: 0,
    driven: new Set(),
    scanned: new Set(),
    /** Pins that were driven high while joined to ground. */
    shorted: new Set(),
    lamps: () =>
      (wiring.lampPins ?? []).map(
        (pin) => held[wiring.lampActive].includes(pin) && !faults.cutPins?.includes(pin),
      ),
    unplug() {
      board.plugged = false;
      chain = new Uint8Array(256);
    },
    colours() {
      const each = wiring.colourOrder.length;
      return Array.from({ length: wiring.ledCount }, (_, led) =>
        ['R', 'G', 'B'].map((letter) =>
          led >= (faults.workingLeds ?? Infinity)
            ? 0
            : chain[led * each + wiring.colourOrder.indexOf(letter)] +
              (each === 4 ? chain[led * each + 3] : 0),
        ),
      );
    },
    /** Whether there has been `light`, `sound` or `relay` since this was last asked. */
    noticed: (what) => noticed.delete(what),
    setKey(key, isDown) {
      if (isDown) down.add(key);
      else down.delete(key);
      checkForShorts(held.high);
    },
    wait: (ms) => new Promise<void>((done) => waits.push({ at: now + ms, done })),
    async pause(ms) {
      now += ms;
      if (now > GIVE_UP_MS)
        throw new Error('The program and the person are waiting for each other.');
      for (const { at, done } of waits) if (at <= now) done();
      waits = waits.filter(({ at }) => at > now);
    },
    benchFor: (guide, options = {}) =>
      new Workbench(probe, guide, { pause: (ms) => board.pause(ms), ...options }),
  };
  return board;
}
