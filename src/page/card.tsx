import type { VNode } from 'preact';
import { CELL_NAMES, CELLS, nine, type Cell } from '../grid/cell.ts';
import { BLACK } from '../grid/colour.ts';
import type { BestScores } from '../grid/record.ts';
import { rulesBeside, type Scene } from '../scene/scene.ts';
import { usePage } from './context.ts';
import { Icon } from './icons.tsx';
import { MiniBoard } from './pieces.tsx';
import { hasEntries, tablesIn, TopScores, WholeTable } from './scores.tsx';
import { SidePanel } from './side-panel.tsx';

const DARK = { colour: BLACK, symbol: ' ', piece: null };

/** The large panel: best scores, the menu's legend, the game's own rows or how to play. */
export function Card({ scene, scores }: { scene: Scene; scores?: BestScores }): VNode {
  const { screen, panel, cells, rules, showsScores } = scene;
  const tables = tablesIn(scene, scores);
  if (showsScores && tables[0]) return <WholeTable table={tables[0]} />;
  // The key keeps the focus from staying on a button whose meaning has changed.
  if (screen === 'menu')
    return <Legend key={cells.map(({ caption }) => caption).join()} scene={scene} />;
  const filled = screen === 'attract' ? tables.filter(hasEntries) : [];
  if (filled.length > 0) return <TopScores tables={filled} rules={rules} />;
  return panel.length > 0 ? <SidePanel scene={scene} /> : <HowToPlay scene={scene} />;
}

function HowToPlay({ scene }: { scene: Scene }): VNode {
  const { examples, lines, holdOpensMenu, menuHelp } = scene;
  const rules = rulesBeside(scene);
  const { text } = usePage();
  const figures = examples.map(({ before, after, keys, caption }) => (
    <figure>
      <div>
        <MiniBoard faces={before} lines={lines} pressed={keys} />
        <Icon name="arrow" />
        <MiniBoard faces={after} lines={lines} />
      </div>
      <figcaption data-optional={1}>{caption}</figcaption>
    </figure>
  ));
  // A game in ten lines has no rules in words.
  const teaches = rules.some(Boolean) || figures.length > 0;
  return (
    <div class="card fit" data-card="help">
      <div class="card-head" data-optional={3}>
        {teaches && <h3>{text('page.how_to_play')}</h3>}
        {(menuHelp || holdOpensMenu) && <p>{menuHelp ?? text('page.hold_for_menu')}</p>}
      </div>
      <p class="rules">{rules.join(' ')}</p>
      {figures.length > 0 && (
        <div class="examples" data-optional={2}>
          {figures}
        </div>
      )}
    </div>
  );
}

/** What each lit key of the board does in this menu, and where to find it. A touch presses it. */
function Legend({ scene: { cells, rules } }: { scene: Scene }): VNode {
  const { text, send } = usePage();
  const entry = (cell: Cell): VNode => {
    const { colour, caption } = cells[cell];
    const name = text('page.legend_key', { cell: CELL_NAMES[cell] });
    return (
      <li>
        <button onClick={() => send({ type: 'press', cell })}>
          <span role="img" aria-label={name} data-optional={3}>
            <MiniBoard faces={nine((each) => (each === cell ? { ...DARK, colour } : DARK))} />
          </span>
          <span>{caption}</span>
        </button>
      </li>
    );
  };
  return (
    <div class="card fit" data-card="legend">
      <h3 data-optional={1}>{text('page.legend')}</h3>
      <p class="rules" data-optional={2}>
        {rules.join(' ')}
      </p>
      <ul class="legend">{CELLS.filter((cell) => cells[cell].caption !== '').map(entry)}</ul>
    </div>
  );
}
