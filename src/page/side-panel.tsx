import type { VNode } from 'preact';
import { rulesBeside, type SceneRow, type Scene } from '../scene/scene.ts';
import { MiniBoard } from './pieces.tsx';

export function rowInWords({ text, board }: SceneRow): string {
  return [text, board?.label].filter(Boolean).join(': ');
}

/** The game's own rows, in the place of its examples. A board that stands alone is drawn large. */
export function SidePanel({ scene }: { scene: Scene }): VNode {
  const { panel, menuHelp } = scene;
  const [first] = panel;
  const help = [...rulesBeside(scene), menuHelp].filter(Boolean).join(' ');
  if (first?.board && panel.length === 1) {
    return (
      <div class="card fit" data-card="goal">
        <div class="goal">
          <div role="img" aria-label={rowInWords(first)}>
            <MiniBoard faces={first.board.cells} />
          </div>
          <div>
            {first.text && <h3 data-optional={1}>{first.text}</h3>}
            <p class="rules">{help}</p>
          </div>
        </div>
      </div>
    );
  }
  return (
    <div class="card fit" data-card="rows">
      <p class="rules" data-optional={1}>
        {help}
      </p>
      <ul class="rows" data-boards={panel.filter(({ board }) => board).length > 2 || null}>
        {panel.map(({ text, board }) => (
          <li>
            {board && (
              <span role="img" aria-label={board.label}>
                <MiniBoard faces={board.cells} />
              </span>
            )}
            {text && <span class="words">{text}</span>}
          </li>
        ))}
      </ul>
    </div>
  );
}
