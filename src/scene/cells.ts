import type { Game, Look } from '../kit/game.ts';
import {
  destinationsOf,
  isComputersTurn,
  isLive,
  isRealTime,
  type Round,
} from '../arcade/round.ts';
import { CELL_NAMES, CELLS, nine, type Cell, type Nine } from '../grid/cell.ts';
import { sameColour, type Rgb } from '../grid/colour.ts';
import {
  faceOf,
  isRefused,
  kindOf,
  looksOf,
  pieceOf,
  suggestion,
  targetOf,
  type Picture,
  type View,
} from './picture.ts';
import type { Mark, SceneCell } from './scene.ts';

/** The cells that have each mark. */
function marksOf(
  view: View,
  picture: Picture,
): [Mark, readonly Cell[] | null | false | undefined][] {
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

/** In real time, showing what a press would do could give the answer away. */
function previews(round: Round): boolean {
  return !isComputersTurn(round) && !isRealTime(round.game);
}

function affectedBy(view: View, round: Round, key: Cell): Cell[] {
  const { game, position } = round;
  const next = game.rules.play(position, [key]);
  if (next === undefined) return destinationsOf(round, key);
  const [before, after] = [looksOf(view, game, position), looksOf(view, game, next)];
  const colourOf = (look: Look): Rgb => faceOf(view, game, look).colour;
  return CELLS.filter((cell) => !sameColour(colourOf(before[cell]), colourOf(after[cell])));
}

export function lookInWords({ style }: View, game: Game, look: Look): string {
  const kind = kindOf(look);
  const { name } = pieceOf(game, look);
  if (kind === 'green' || kind === 'red')
    return style.say(name ?? 'cell.piece', { side: style.sideName(kind) });
  const isEmpty = kind === 'dark' && (game.lines !== undefined || game.rules.turn !== undefined);
  return style.say(name ?? (isEmpty ? 'cell.empty' : `cell.${kind}`));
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
  const target = targetOf(round);
  return nine((cell) => {
    const state = lookInWords(view, round.game, looks[cell]);
    return target?.[cell] ? say('cell.wanted', { state }) : state;
  });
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
      affects: isLive(round) && previews(round) ? affectedBy(view, round, cell) : [],
    };
  });
}
