import { CELL_NAMES, CELLS, rowOf } from '../grid/cell.ts';
import { BLACK } from '../grid/colour.ts';
import type { Key } from '../grid/input.ts';
import { contactsOf, lightOf } from '../grid/wiring.ts';
import type { PortableEmulator } from '../emulator/emulator.ts';
import type { Guide, Question } from './guide.ts';
import { colourName, keyLabel } from './words.ts';

/** Long enough for the LEDs to take what was last sent. */
const LATCH_MS = 5;
const HOLD_MS = 500;

function drawLights(chip: PortableEmulator): string[] {
  const words = CELLS.map((cell) => {
    const { leds, lamp } = lightOf(chip.wiring, cell);
    const colours = leds.map((led) => colourName(chip.leds.colours[led] ?? BLACK));
    const isLampLit = lamp !== null && chip.pin(lamp.pin) === lamp.active;
    return [colours.find((name) => name !== '-'), isLampLit && 'lamp'].filter(Boolean).join(' ');
  });
  return [0, 1, 2].map((row) =>
    CELLS.filter((cell) => rowOf(cell) === row)
      .map((cell) => `[${CELL_NAMES[cell]} ${(words[cell] ?? '').padEnd(5)}]`)
      .join(' '),
  );
}

function fittedKeys({ wiring }: PortableEmulator): Key[] {
  const fitted = contactsOf(wiring).map(({ key }) => key);
  return [...CELLS, ...fitted.filter((key) => typeof key === 'string')];
}

/** For an emulated board: each question draws its lights, and offers its keys as answers. */
export function rehearsalGuide(guide: Guide, chip: PortableEmulator): Guide {
  const keys = new Map(fittedKeys(chip).map((key) => [keyLabel(key), key]));
  const presses = Object.fromEntries([...keys.keys()].map((name) => [name, `Press ${name}`]));
  let beeped = false;
  chip.piezo.onTone(({ hz }) => (beeped ||= hz > 0));

  function wait(ms: number, unless: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      chip.after(ms, resolve);
      unless.addEventListener('abort', () => resolve(), { once: true });
    });
  }

  async function ask<Word extends string>(
    question: Question<Word>,
    withdrawn: AbortSignal,
  ): Promise<Word | undefined> {
    await wait(LATCH_MS, withdrawn);
    const sound = question.id.startsWith('piezo') ? [beeped ? '(beep, beep)' : '(silence)'] : [];
    const text = [question.text, ...(sound.length > 0 ? sound : drawLights(chip))].join('\n');
    const choices = { ...(question.awaitsKey && presses), ...question.choices };
    while (!withdrawn.aborted) {
      const answer = await guide.ask<string>({ id: question.id, text, choices }, withdrawn);
      beeped = false;
      const key = question.awaitsKey ? keys.get(answer ?? '') : undefined;
      if (key === undefined) return answer as Word | undefined;
      chip.keys.set(key, true);
      await wait(HOLD_MS, withdrawn);
      chip.keys.set(key, false);
    }
    return undefined;
  }

  return { note: (text) => guide.note(text), warn: (text) => guide.warn(text), ask };
}
