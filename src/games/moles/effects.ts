import {
  BLACK,
  dim,
  nine,
  PALETTES,
  type Cell,
  type Change,
  type Frame,
  type Look,
  type Nine,
  type Palette,
  type Rgb,
  type RoundView,
  type Tune,
} from 'ninelight/game';
import { moleOn, molesUp, type Mole, type MolesPosition } from './position.ts';

/** Much dimmer than a mole, so that no mark is taken for one. */
const MARK_GLOW = 0.28;
export const MARK_MS = 400;
const SINK_MS = 300;
export const TALLY_AFTER_MS = 1500;
export const POINTS_PER_CELL = 5;

export function look(position: MolesPosition, palette: Palette = PALETTES.standard): Nine<Look> {
  const { yellow, red, blue } = palette.tints;
  // To a colour-blind eye, red is only a darker yellow.
  const warning = palette.name === 'colour-blind' ? blue : red;
  return nine((cell): Look => {
    const mole = moleOn(position, cell);
    if (mole?.trap) return { look: warning, shape: 'cross', symbol: 'X', name: 'moles.trap' };
    return mole ? yellow : 'dark';
  });
}

/** Steady, since a fade would flicker under a mashing hand. */
function markOn({ position, moment, palette }: RoundView<MolesPosition>, cell: Cell): Rgb {
  const press = position.presses[cell];
  if (!press || moment.reached(press.at + MARK_MS)) return BLACK;
  return dim(press.hit ? palette.good : palette.bad, MARK_GLOW);
}

/** The score for a board with no screen: a cell for every five points. */
function tally({ position: { score }, end, palette }: RoundView<MolesPosition>): Frame {
  const colour = end?.result === 'won' ? palette.good : palette.bad;
  return nine((cell) => dim(colour, score >= (cell + 1) * POINTS_PER_CELL ? 1 : MARK_GLOW));
}

/** A mole dims as it is about to go. A hit and a miss each leave a glow. */
export function lights(still: Frame, view: RoundView<MolesPosition>): Frame | undefined {
  const { position, moment, effects, end } = view;
  if (effects === 'off') return still;
  if (end) return moment.reached(end.atMs + TALLY_AFTER_MS) ? tally(view) : undefined;
  return nine((cell) => {
    const mole = moleOn(position, cell);
    if (!mole) return markOn(view, cell);
    const sunk = effects === 'full' ? moment.progress(mole.until - SINK_MS, SINK_MS) : 0;
    return dim(still[cell], 1 - 0.4 * sunk);
  });
}

export function newMole({ from, to }: Change<MolesPosition>): Mole | undefined {
  return molesUp(to).find(({ at }) => at > from.now);
}

/** Hits climb an octave on the way to the goal, and go on climbing. */
export function sound(change: Change<MolesPosition>): Tune | undefined {
  const { to, move } = change;
  const mole = newMole(change);
  if (!move) return mole && [mole.trap ? { hz: 147, ms: 60 } : { hz: 523, ms: 25 }];
  if (!to.presses[move[0]]?.hit)
    return [
      { hz: 220, ms: 60 },
      { hz: 165, ms: 110 },
    ];
  const hz = Math.round(660 * 2 ** (Math.min(to.score, 40) / 20));
  return [
    { hz, ms: 35 },
    { hz: Math.round(hz * 1.5), ms: 60 },
  ];
}
