import { CELL_NAMES, CELLS } from '../../src/grid/cell.ts';
import { contactsOf } from '../../src/grid/wiring.ts';

const NAMES = ['red', 'green', 'blue'];
const MOST_QUESTIONS = 400;

/**
 * Somebody who answers only from what the board shows and sounds, and knows where its parts sit.
 * `habits` may have: layout, patienceMs, and `instead(question)`, whose result replaces an answer:
 * a word, `{ press: keys }`, or undefined to answer honestly.
 */
export function person(
  board,
  { layout = 'nine', patienceMs = 500, instead = (_question) => undefined } = {},
) {
  const { wiring } = board;
  const nameOf = (rgb) => NAMES.filter((_, channel) => rgb[channel] > 0).join('+');
  const cellColours = () => wiring.cellLeds.map((leds) => nameOf(board.colours()[leds[0]] ?? []));
  const litLed = () => board.colours().findIndex((rgb) => nameOf(rgb) !== '');
  const litCell = () => wiring.cellLeds.findIndex((leds) => leds.includes(litLed()));
  const isFitted = (key) => contactsOf(wiring).some((contact) => contact.key === key);
  const hasStrip = wiring.ledCount > 0;
  const allBlue = () => !hasStrip || cellColours().every((name) => name === 'blue');
  const allLit = () => allBlue() && board.lamps().every(Boolean);
  const lampsAre = (isLit) => () => yesIf(board.lamps().every((lit, cell) => lit === isLit(cell)));
  const yesIf = (condition) => (condition ? 'yes' : 'no');
  const askForLedKey = () => (litCell() < 0 ? 'dark' : { press: [litCell()] });
  const striped = (bandOf) =>
    yesIf(cellColours().every((name, cell) => name === NAMES[bandOf(cell)]));

  const honest = {
    'leds-lit': () => (hasStrip ? yesIf(litLed() >= 0) : 'none'),
    'lamps-differ': () => 'no',
    'leds-search': () => yesIf(board.noticed('light')),
    colour() {
      const seen = new Set<string>(cellColours());
      if (seen.size === 1) return [...seen][0] || 'dark';
      return seen.size === 2 && seen.has('') ? 'some' : 'mixed';
    },
    piezo: () => (wiring.piezoPin === null ? 'none' : yesIf(board.noticed('sound'))),
    'piezo-search': () => yesIf(board.noticed('sound')),
    layout: () => layout,
    led: askForLedKey,
    'led-corner': askForLedKey,
    'led-strip': () => (litLed() < 0 ? 'done' : litCell() < 0 ? 'skip' : askForLedKey()),
    'lamps-lit': () => (wiring.lampPins ? yesIf(board.lamps().includes(true)) : 'none'),
    lamp: () => (board.lamps().includes(true) ? { press: [board.lamps().indexOf(true)] } : 'dark'),
    'other-buttons': () => 'done',
    lamps: () =>
      board.lamps().every(Boolean) ? 'yes' : board.lamps().some(Boolean) ? 'some' : 'dark',
    'lamp-top': lampsAre((cell) => cell < 3),
    'lamp-bottom': lampsAre((cell) => cell > 5),
    'lamp-left': lampsAre((cell) => cell % 3 === 0),
    'lamp-right': lampsAre((cell) => cell % 3 === 2),
    'relay-ready': () => 'yes',
    relay: () => yesIf(board.noticed('relay')),
    save: () =>
      allLit() ? 'save' : wiring.lampPins && !asked.includes('lamps-lit') ? 'lamps' : 'cancel',
    rows: () => striped((cell) => Math.floor(cell / 3)),
    columns: () => striped((cell) => cell % 3),
    'first-dark': (choices) =>
      choices.find((name) => !(hasStrip ? cellColours() : board.lamps())[CELL_NAMES.indexOf(name)]),
    ...Object.fromEntries(
      CELLS.map((cell) => [`key-${CELL_NAMES[cell]}`, () => ({ press: [cell] })]),
    ),
    ...Object.fromEntries(
      ['start', 'colour', 'hint', 'undo'].map((key) => [
        `key-${key}`,
        (choices) => (isFitted(key) ? { press: [key] } : choices[0]),
      ]),
    ),
  };

  const told: string[] = [];
  const warned: string[] = [];
  const asked: string[] = [];
  return {
    told,
    warned,
    asked,
    note: (text) => void told.push(text),
    warn: (text) => void warned.push(text),
    async ask(question, withdrawn) {
      if (asked.push(question.id) > MOST_QUESTIONS)
        throw new Error(`Still being asked: ${question.text}`);
      const gone = new Promise((done) => withdrawn.addEventListener('abort', done));
      const wait = (ms) => Promise.race([board.wait(ms), gone]);
      await wait(60);
      // The key of the last question shows green until its release has been scanned.
      for (let ms = 0; question.id === 'save' && !allLit() && ms < patienceMs; ms += 20) {
        await wait(20);
      }
      if (withdrawn.aborted) return undefined;
      const answer = instead(question) ?? honest[question.id]?.(Object.keys(question.choices));
      if (typeof answer === 'string') return answer;
      for (const key of answer?.press ?? []) board.setKey(key, true);
      await (answer?.press && 'dead' in question.choices
        ? wait(answer.holdMs ?? patienceMs)
        : gone);
      for (const key of answer?.press ?? []) board.setKey(key, false);
      return withdrawn.aborted ? undefined : 'dead';
    },
  };
}

/** For `instead`: gives each of these answers once, the first time that its question is asked. */
export function once(answers) {
  const left = new Map(Object.entries(answers));
  return ({ id }) => {
    const answer = left.get(id);
    left.delete(id);
    return typeof answer === 'function' ? answer() : answer;
  };
}
