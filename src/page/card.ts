import { CELL_NAMES, CELLS, nine, type Cell } from '../grid/cell.ts';
import { BLACK, isDark } from '../grid/colour.ts';
import {
  tableOf,
  type BestScore,
  type BestScores,
  type BestTables,
  type BestTime,
} from '../grid/record.ts';
import type { Example, Scene } from '../scene/scene.ts';
import { config, number, text } from './config.ts';
import { button, el, onChange, setAttributes, setVariables, type Part } from './dom.ts';
import { icon } from './icons.ts';
import { send } from './link.ts';
import { miniBoard } from './pieces.ts';

const PLACES = 3;
const DARK = { colour: BLACK, symbol: ' ', piece: null };

type Target = NonNullable<Scene['target']>;

interface Contents {
  readonly name: string;
  /** All that the drawing depends on. */
  readonly from: unknown;
  readonly draw: () => HTMLElement[];
}

/** The large panel: best scores, the menu's legend, the target or how to play. */
export function createCard(scores: () => BestScores | undefined): Part {
  const element = el('div', { class: 'card fit' });
  const redraw = onChange(([{ name, draw }]: [Contents, ...unknown[]]) => {
    setAttributes(element, { 'data-card': name });
    element.replaceChildren(...draw());
  });
  return {
    element,
    show(scene) {
      element.hidden = scene.screen === 'initials';
      if (!element.hidden) redraw([contentsFor(scene, scores()), scene.rules, config.texts]);
    },
  };
}

function contentsFor(scene: Scene, scores: BestScores | undefined): Contents {
  const { screen, cells, rules, target, tables } = scene;
  if (screen === 'menu') {
    const from = cells.map(({ caption, colour }) => [caption, colour]);
    return { name: 'legend', from, draw: () => legend(scene) };
  }
  if (screen === 'attract' && scores && tables.length > 0) {
    return { name: 'scores', from: [scores, tables], draw: () => bestScores(scene, scores) };
  }
  if (target) return { name: 'target', from: target, draw: () => [targetPattern(target, rules)] };
  const from = [scene.examples, scene.holdOpensMenu];
  return { name: 'help', from, draw: () => howToPlay(scene) };
}

function rulesText(rules: Scene['rules'], attributes = {}): HTMLElement {
  return el('p', { class: 'rules', ...attributes }, rules.join(' '));
}

function howToPlay({ rules, examples, lines, holdOpensMenu }: Scene): HTMLElement[] {
  const hold = holdOpensMenu ? el('p', {}, text('page.hold_for_menu')) : '';
  const figures = examples.map((each) => example(each, lines));
  return [
    el(
      'div',
      { class: 'card-head', 'data-spare': 3 },
      el('h3', {}, text('page.how_to_play')),
      hold,
    ),
    rulesText(rules),
    ...(figures.length > 0 ? [el('div', { class: 'examples', 'data-spare': 2 }, ...figures)] : []),
  ];
}

function example({ before, after, keys, caption }: Example, lines: Scene['lines']): HTMLElement {
  const pictures = [miniBoard(before, lines, keys), icon('arrow'), miniBoard(after, lines)];
  const words = el('figcaption', { 'data-spare': 1 }, caption);
  return el('figure', {}, el('div', {}, ...pictures), words);
}

export function patternInWords({ label, cells }: Target): string {
  const lit = CELLS.filter((cell) => !isDark(cells[cell].colour)).map((cell) => CELL_NAMES[cell]);
  return `${label}: ${lit.join(', ')}`;
}

/** The pattern to make takes the place of the examples. */
function targetPattern(target: Target, rules: Scene['rules']): HTMLElement {
  const name = { role: 'img', 'aria-label': patternInWords(target) };
  const words = el('div', {}, el('h3', { 'data-spare': 1 }, target.label), rulesText(rules));
  return el('div', { class: 'target' }, el('div', name, miniBoard(target.cells)), words);
}

/** What each lit key of the board does in this menu, and where to find it. A touch presses it. */
function legend({ cells, rules }: Scene): HTMLElement[] {
  const entry = (key: Cell): HTMLElement => {
    const { colour, caption } = cells[key];
    const picture = miniBoard(nine((cell) => (cell === key ? { ...DARK, colour } : DARK)));
    const name = text('page.legend_key', { cell: CELL_NAMES[key] });
    const where = el('span', { role: 'img', 'aria-label': name, 'data-spare': 3 }, picture);
    const press = (): void => send({ type: 'press', cell: key });
    return el('li', {}, button({}, press, where, el('span', {}, caption)));
  };
  const keys = CELLS.filter((cell) => cells[cell].caption !== '');
  return [
    el('h3', { 'data-spare': 1 }, text('page.legend')),
    rulesText(rules, { 'data-spare': 2 }),
    el('ul', { class: 'legend' }, ...keys.map(entry)),
  ];
}

function bestScores({ game, tables, rules }: Scene, { today, allTime }: BestScores): HTMLElement[] {
  const column = (heading: string, best: BestTables): HTMLElement => {
    const lists = tables.flatMap(({ title, ranking }) => [
      el('h4', {}, title),
      places(tableOf(best, game ?? '', ranking)),
    ]);
    return el('div', {}, el('h3', {}, heading), ...lists);
  };
  const columns = [column(text('page.today'), today), column(text('page.all_time'), allTime)];
  const grid = el('div', { class: 'scores' }, ...columns);
  setVariables(grid, { rows: 1 + 2 * tables.length });
  return tables.length === 1 ? [grid, rulesText(rules, { 'data-spare': 1 })] : [grid];
}

function resultOf(entry: BestTime | BestScore): string {
  if ('score' in entry) return number(entry.score);
  return text('page.score_time', { seconds: number(entry.durationMs / 1000, 2) });
}

function places(entries: readonly (BestTime | BestScore)[]): HTMLElement {
  if (entries.length === 0) return el('p', { class: 'ranking vacant' }, text('page.no_scores'));
  const rows = entries.slice(0, PLACES).map((entry, index) => {
    const name = el('b', {}, entry.initials || text('page.no_initials'));
    // Where room is short, the last place goes first.
    return el(
      'li',
      { 'data-spare': index > 0 && PLACES - index },
      name,
      el('span', {}, resultOf(entry)),
    );
  });
  return el('ol', { class: 'ranking' }, ...rows);
}
