import {
  dim,
  nine,
  SILENCE,
  type Cell,
  type Change,
  type Frame,
  type Look,
  type Nine,
  type Palette,
  type PaletteName,
  type Rgb,
  type RoundView,
  type Tune,
} from 'ninelight/game';
import {
  litCell,
  nextKey,
  phaseOf,
  PRESS_LIT_MS,
  shownNow,
  type EchoPosition,
} from './position.ts';

export const COLOURS: Readonly<Record<PaletteName, Nine<Rgb>>> = {
  standard: [
    [255, 0, 0],
    [0, 255, 255],
    [255, 220, 0],
    [0, 255, 0],
    [255, 255, 255],
    [150, 40, 255],
    [255, 40, 170],
    [255, 130, 0],
    [0, 90, 255],
  ],
  // Blues, pale tones and golds by row, each in three steps.
  'colour-blind': [
    [0, 70, 255],
    [0, 160, 255],
    [0, 240, 255],
    [190, 170, 255],
    [255, 255, 255],
    [255, 235, 170],
    [255, 110, 0],
    [255, 180, 0],
    [255, 255, 0],
  ],
};

/** The notes of one chord, so that any sequence is a tune. By ear, the octave is the row and the note the column. */
const PITCHES: Nine<number> = [1568, 1976, 2349, 784, 988, 1175, 392, 494, 587];

export const YOUR_TURN_GLOW = 0.16;
const WRONG_GLOW = 0.28;
export const CORRECTION_MS = 1500;
export const CORRECTION_BLINK_MS = 250;

export function look(position: EchoPosition, palette?: Palette): Nine<Look> {
  const lit = litCell(position);
  return nine((cell) => (cell === lit ? COLOURS[palette?.name ?? 'standard'][cell] : 'dark'));
}

/** The right key blinks beside the wrong one. After that the arcade shows how the round ended. */
function correction(still: Frame, view: RoundView<EchoPosition>, endAt: number): Frame | undefined {
  const { position, moment, effects, palette } = view;
  if (!position.failure || moment.reached(endAt + CORRECTION_MS)) return undefined;
  const wrong = position.failure === 'wrong' ? position.pressed?.cell : undefined;
  const dipped = effects === 'full' && moment.beat(endAt, CORRECTION_BLINK_MS) % 2 === 1;
  return nine((cell) =>
    cell === wrong ? dim(palette.bad, WRONG_GLOW) : dim(still[cell], dipped ? 0.3 : 1),
  );
}

/** With no screen, the player knows their turn by every key glowing in its own colour. */
export function lights(still: Frame, view: RoundView<EchoPosition>): Frame | undefined {
  const { position, end, effects, palette } = view;
  if (effects === 'off') return still;
  if (end) return correction(still, view, end.atMs);
  if (phaseOf(position) !== 'repeat') return still;
  const lit = litCell(position);
  return nine((cell) => dim(COLOURS[palette.name][cell], cell === lit ? 1 : YOUR_TURN_GLOW));
}

function note(cell: Cell | undefined, ms: number): Tune {
  return cell === undefined ? SILENCE : [{ hz: PITCHES[cell], ms }];
}

export function sound({ from, to, move }: Change<EchoPosition>): Tune | undefined {
  if (to.failure) {
    const rest = { hz: 0, ms: 100 };
    return [{ hz: 196, ms: 220 }, rest, ...note(nextKey(to), 300), rest];
  }
  if (move) return phaseOf(from) === 'repeat' ? note(move[0], PRESS_LIT_MS) : SILENCE;
  const shown = shownNow(to);
  return shown && shown.at !== shownNow(from)?.at
    ? note(shown.cell, shown.until - shown.at)
    : undefined;
}
