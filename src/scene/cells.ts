import type { Game, Look } from '../kit/game.ts';
import {
  destinationsOf,
  isComputersTurn,
  isLive,
  isRealTime,
  type Round,
} from '../arcade/round.ts';
import { CELL_NAMES, CELLS, nine, type Cell, type Nine } from '../grid/cell.ts';
import type { Picture } from './picture.ts';
import { faceOf, kindOf, looksOf, pieceOf, translatedLabel } from './faces.ts';
import { isRefused, suggestion, type View } from './view.ts';
import type { Mark, SceneCell } from './scene.ts';
import type { Move } from '../kit/rules.ts';

/** The cells that have each mark. */
function marksOf(
  view: View,
  picture: Picture,
): [Mark, readonly Cell[] | null | false | undefined][] {
  // Any mark would show which key was pressed.
  if ('round' in picture && picture.round.game.secret) return [['line', picture.round.end?.line]];
  const refused = CELLS.filter((cell) => isRefused(view, cell));
  const round = picture.kind === 'position' ? picture.round : undefined;
  const { selected, change, end } = round ?? {};
  return [
    ['selected', selected && [selected.cell]],
    ['destination', round && selected && destinationsOf(round, selected.cell)],
    ['last', round && (end ?? !isRealTime(round.game)) && !change?.undone && change?.move],
    ['hint', round && suggestion(round)?.move],
    ['refused', refused],
    ['line', end?.line],
    picture.kind === 'review' ? [picture.mark, picture.move] : ['mistake', null],
  ];
}

/** In real time or with a secret, showing what a press would do could give the answer away. */
function showsPreview(round: Round): boolean {
  return !isComputersTurn(round) && !isRealTime(round.game) && !round.game.secret;
}

function affectedBy(view: View, round: Round, key: Cell): Cell[] {
  const { game, position } = round;
  const next = game.rules.play(position, [key]);
  if (next === undefined) return destinationsOf(round, key);
  const [before, after] = [looksOf(view, game, position), looksOf(view, game, next)];
  const shown = (look: Look): string => JSON.stringify(faceOf(view, game, look));
  return CELLS.filter((cell) => shown(before[cell]) !== shown(after[cell]));
}

export function lookInWords(view: View, game: Game, look: Look): string {
  const { style } = view;
  const { say } = style;
  const kind = kindOf(look);
  const { name } = pieceOf(game, look);
  const label = translatedLabel(view, game, look);
  const side = kind === 'green' || kind === 'red' ? style.sideName(kind) : '';
  const isEmpty = kind === 'dark' && (game.lines !== undefined || game.rules.turn !== undefined);
  const usual = say(side ? 'cell.piece' : isEmpty ? 'cell.empty' : `cell.${kind}`, { side });
  const state = name === undefined ? usual : say(name, { side, state: usual });
  return label ? say('cell.label', { cell: state, state: label }) : state;
}

/** The values that a text about a move may use. */
export function moveValues(move: Move): Record<'cell' | 'from' | 'to', string> {
  return {
    cell: CELL_NAMES[move[0]],
    from: CELL_NAMES[move[0]],
    to: CELL_NAMES[move[1] ?? move[0]],
  };
}

function statesInWords(view: View, picture: Picture): Nine<string> {
  const { say } = view.style;
  if (picture.kind === 'keys') return nine((cell) => picture.captions[cell] || say('cell.dark'));
  if (!('round' in picture))
    return nine((cell) => say(picture.faces[cell].symbol === ' ' ? 'cell.dark' : 'cell.lit'));
  if (picture.kind === 'position' && picture.hidden) return nine(() => say('cell.hidden'));
  const { round } = picture;
  const { position } = picture.kind === 'review' ? picture : round;
  const looks = looksOf(view, round.game, position);
  return nine((cell) => lookInWords(view, round.game, looks[cell]));
}

const SPOKEN_MARKS: readonly Mark[] = ['selected', 'destination', 'hint'];

export function sceneCells(view: View, picture: Picture): Nine<SceneCell> {
  const { say } = view.style;
  const marked = marksOf(view, picture);
  const states = statesInWords(view, picture);
  const round = picture.kind === 'position' ? picture.round : null;
  return nine((cell) => {
    const marks = marked.flatMap(([mark, cells]) => (cells && cells.includes(cell) ? mark : []));
    const state = marks
      .filter((mark) => SPOKEN_MARKS.includes(mark))
      .reduce((words, mark) => say(`cell.${mark}`, { state: words }), states[cell]);
    return {
      ...picture.faces[cell],
      label: say('cell.label', { cell: CELL_NAMES[cell], state }),
      caption: picture.kind === 'keys' ? picture.captions[cell] : '',
      marks,
      affects: isLive(round) && showsPreview(round) ? affectedBy(view, round, cell) : [],
    };
  });
}
