// A board from above: the picture for a question, or the emulated board to press.
import type { VNode } from 'preact';
import { colourName, keyLabel } from '../../bringup/words.ts';
import { CELLS, columnOf, rowOf, type Cell } from '../../grid/cell.ts';
import { BLACK, isDark, WHITE, type Rgb } from '../../grid/colour.ts';
import type { Key } from '../../grid/input.ts';
import type { Chip } from './chip.ts';

const STRIPES: readonly Rgb[] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
const litIf = (isLit: boolean): Rgb => (isLit ? WHITE : BLACK);

/** What a faultless board shows at these questions, by their ids. */
const PICTURES: Readonly<Record<string, (cell: Cell) => Rgb | undefined>> = {
  'leds-lit': () => WHITE,
  lamps: () => WHITE,
  rows: (cell) => STRIPES[rowOf(cell)],
  columns: (cell) => STRIPES[columnOf(cell)],
  'lamp-top': (cell) => litIf(rowOf(cell) === 0),
  'lamp-bottom': (cell) => litIf(rowOf(cell) === 2),
  'lamp-left': (cell) => litIf(columnOf(cell) === 0),
  'lamp-right': (cell) => litIf(columnOf(cell) === 2),
};

/** At full brightness, since a level that is bright on an LED is murky on a screen. */
function cssColour(colour: Rgb): string {
  const scale = 255 / Math.max(...colour);
  return isDark(colour) ? '' : `rgb(${colour.map((level) => level * scale).join()})`;
}

interface DrawingProps {
  readonly questionId: string;
  readonly chip: Chip | undefined;
}

/** Nothing, if the board is real and the question has no picture. */
export function Drawing({ questionId, chip }: DrawingProps): VNode | null {
  const picture = PICTURES[questionId];
  if (!chip && !picture && !/^(key-|piezo)/.test(questionId)) return null;

  function drawKey(key: Key): VNode {
    const name = keyLabel(key);
    const isCell = typeof key === 'number';
    const colour = (isCell && (chip ? chip.lights[key] : picture?.(key))) || BLACK;
    const asked = questionId === `key-${isCell ? name : key}`;
    const parts = [isCell && <i style={{ background: cssColour(colour) }} />, name];
    if (!chip) return <span data-asked={asked}>{parts}</span>;
    return (
      <button
        data-asked={asked}
        aria-label={isDark(colour) ? name : `${name}, ${colourName(colour)}`}
        onClick={() => chip.send({ type: 'tap', key })}
      >
        {parts}
      </button>
    );
  }

  return (
    <div class="drawing" role="group" aria-label="The emulated board" aria-hidden={!chip}>
      {CELLS.map(drawKey)}
      {drawKey('start')}
      <span data-asked={questionId.startsWith('piezo')}>{chip?.piezo.hz ? 'Beep!' : 'Piezo'}</span>
      {drawKey('colour')}
    </div>
  );
}
