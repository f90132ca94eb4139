import type { VNode } from 'preact';
import { CELL_NAMES, CELLS, nine, type Cell } from '../grid/cell.ts';
import { BLACK } from '../grid/colour.ts';
import {
  tableOf,
  type BestScore,
  type BestScores,
  type BestTables,
  type BestTime,
} from '../grid/record.ts';
import type { Scene } from '../scene/scene.ts';
import { usePage } from './context.ts';
import { Icon } from './icons.tsx';
import { MiniBoard } from './pieces.tsx';
import { SidePanel } from './side-panel.tsx';

const PLACES = 3;
const DARK = { colour: BLACK, symbol: ' ', piece: null };

/** The large panel: best scores, the menu's legend, the game's own rows or how to play. */
export function Card({ scene, scores }: { scene: Scene; scores?: BestScores }): VNode {
  const { screen, panel, tables, cells } = scene;
  // The key keeps the focus from staying on a button whose meaning has changed.
  if (screen === 'menu')
    return <Legend key={cells.map(({ caption }) => caption).join()} scene={scene} />;
  const filled = tables.filter(
    ({ ranking }) => scores && tableOf(scores.allTime, scene.game ?? '', ranking).length > 0,
  );
  if (screen === 'attract' && scores && filled.length > 0)
    return <Scores scene={{ ...scene, tables: filled }} scores={scores} />;
  return panel.length > 0 ? <SidePanel scene={scene} /> : <HowToPlay scene={scene} />;
}

function HowToPlay({ scene }: { scene: Scene }): VNode {
  const { rules, examples, lines, holdOpensMenu, menuHelp } = scene;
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
  return (
    <div class="card fit" data-card="help">
      <div class="card-head" data-optional={3}>
        <h3>{text('page.how_to_play')}</h3>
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

function Scores({ scene, scores }: { scene: Scene; scores: BestScores }): VNode {
  const { text } = usePage();
  const { game, tables, rules } = scene;
  const column = (heading: string, best: BestTables): VNode => (
    <div>
      <h3>{heading}</h3>
      {tables.map(({ title, ranking }) => (
        <>
          <h4>{title}</h4>
          <Places entries={tableOf(best, game ?? '', ranking)} />
        </>
      ))}
    </div>
  );
  return (
    <div class="card fit" data-card="scores">
      <div class="scores" style={{ '--rows': 1 + 2 * tables.length }}>
        {column(text('page.today'), scores.today)}
        {column(text('page.all_time'), scores.allTime)}
      </div>
      {tables.length === 1 && (
        <p class="rules" data-optional={1}>
          {rules.join(' ')}
        </p>
      )}
    </div>
  );
}

function Places({ entries }: { entries: readonly (BestTime | BestScore)[] }): VNode {
  const { text, number } = usePage();
  if (entries.length === 0) return <p class="ranking vacant">{text('page.no_scores')}</p>;
  return (
    <ol class="ranking">
      {entries.slice(0, PLACES).map((entry, index) => (
        // Where room is short, the last place is left out first.
        <li data-optional={index > 0 ? PLACES - index : null}>
          <b>{entry.initials || text('page.no_initials')}</b>
          <span>
            {'score' in entry
              ? number(entry.score)
              : text('page.score_time', { seconds: number(entry.durationMs / 1000, 2) })}
          </span>
        </li>
      ))}
    </ol>
  );
}
