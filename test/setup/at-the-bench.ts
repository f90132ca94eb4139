import { createInterface } from 'node:readline';
import { runChecks } from '../../src/bringup/doctor/run-checks.ts';
import { Workbench } from '../../src/bringup/workbench.ts';
import { DEFAULT_TUNING } from '../../src/grid/wiring.ts';

const isWaitingLight = (rgb) => rgb.toSorted((a, b) => a - b).join() === '0,6,12';

/** An emulated chip, as `person` sees and touches it. */
export function besideChip(chip) {
  const noticed = new Set();
  // LED data and key scans on the piezo's pin are too high to hear.
  chip.piezo.onTone(({ hz }) => hz > 0 && hz < 5000 && noticed.add('sound'));
  chip.leds.onLatch(({ currentMa }) => currentMa > 0 && noticed.add('light'));
  chip.relay.onSwitch(() => noticed.add('relay'));
  const pass = (ms) => new Promise((done) => chip.after(ms, done));
  return {
    wiring: chip.wiring,
    colours: () => chip.leds.colours,
    lamps: () => (chip.wiring.lampPins ? chip.lamps.map(({ on }) => on) : []),
    noticed: (what) => noticed.delete(what),
    setKey: (key, down) => chip.keys.set(key, down),
    async wait(ms) {
      await pass(ms);
      // Nobody answers from the waiting pattern, which a busy machine can bring on.
      while (chip.leds.colours.some(isWaitingLight)) await pass(10);
    },
  };
}

/** Has a person answer the questions of a running `setup --json`. */
export function attend(command, maker) {
  let question = new AbortController();
  createInterface({ input: command.child.stdout }).on('line', async (line) => {
    const event = JSON.parse(line);
    question.abort();
    if (event.type === 'warning') maker.warn(event.text);
    if (event.type !== 'question') return;
    question = new AbortController();
    const choices = Object.fromEntries(event.choices.map((word) => [word, word]));
    const answer = await maker.ask({ ...event, choices }, question.signal);
    if (answer) command.send(answer);
  });
}

export const benchOnFakeTimers = (probe, guide) => new Workbench(probe, guide);

/** What doctor finds that is not well. It closes the bench. */
export async function troublesOf(bench, wiring, checks, standalone?) {
  const troubles: string[] = [];
  await runChecks({
    checks,
    wiring,
    standalone,
    tuning: DEFAULT_TUNING,
    attended: true,
    openPort: async () => ({ name: 'COM3' }),
    otherUsersOf: () => undefined,
    openBench: async () => bench,
    report: (check, { status, message }) =>
      status === 'ok' || troubles.push(`${status} ${check}: ${message}`),
  });
  return troubles;
}
