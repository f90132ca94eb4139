import type { Ref, VNode } from 'preact';
import type { BestScores } from '../grid/record.ts';
import type { Scene } from '../scene/scene.ts';
import { InTurnWithAbout } from './about.tsx';
import { Board, type BoardHandle } from './board.tsx';
import { Card } from './card.tsx';
import { Confetti } from './confetti.tsx';
import { usePage } from './context.ts';
import { Logo } from './icons.tsx';
import { InitialsEntry } from './initials.tsx';
import { Masthead, type MastheadSlots } from './masthead.tsx';
import { Clue, Message, Narrator, Notices, Warning } from './messages.tsx';
import { Controls, Heading, Stats, ViewOnlyNotice } from './panel.tsx';

export interface PageState {
  /** The latest scene. While the link is down, the style sheet hides its views. */
  readonly scene?: Scene;
  readonly scores?: BestScores;
  readonly connected: boolean;
  readonly viewOnly: boolean;
}

interface LayoutProps extends PageState {
  readonly board: Ref<BoardHandle>;
  readonly slots: MastheadSlots;
}

/** Whether the game's rows are more than a phone's card holds. */
function needsRoom({ panel, panelRows }: Scene): boolean {
  return panelRows > (panel.some(({ board }) => board) ? 1 : 2);
}

export function Layout({ scene, scores, connected, viewOnly, board, slots }: LayoutProps): VNode {
  const { config, text } = usePage();
  const isClosed = scene?.screen === 'closed';
  const ending = scene?.screen === 'round' ? scene.ending : null;
  const linkDown = !connected && text(scene ? 'page.reconnecting' : 'page.connecting');
  return (
    <main
      data-link={connected ? 'up' : 'down'}
      data-calm={config.calm || null}
      data-view-only={viewOnly || null}
      data-dimmed={(connected && scene?.dimmed && !isClosed) || null}
      data-screen={scene?.screen}
      data-rows={(scene && needsRoom(scene)) || null}
      data-table={scene?.showsScores || null}
      data-ending={ending ?? ''}
    >
      <Masthead scene={scene} connected={connected} {...slots} />
      {scene && (
        <>
          <Heading scene={scene} />
          {scene.screen === 'round' && <Stats scene={scene} />}
          <Clue scene={scene} />
          <div class="stage">
            <div class="square">
              <Board scene={scene} handle={board} />
              <Confetti key={ending} ending={ending} />
              <Notices scene={scene} />
            </div>
          </div>
          <Message scene={scene} />
          <Warning scene={scene} />
          {scene.screen === 'initials' ? (
            <InitialsEntry scene={scene} />
          ) : scene.screen === 'attract' && config.about ? (
            <InTurnWithAbout>
              <Card scene={scene} scores={scores} />
            </InTurnWithAbout>
          ) : (
            <Card scene={scene} scores={scores} />
          )}
          <Controls scene={scene} />
          <Narrator scene={scene} />
        </>
      )}
      <ViewOnlyNotice />
      <p id="keyboard-help" class="unseen">
        {text('page.keyboard_help')}
      </p>
      <div class="waiting">
        <Logo />
        <p role="status" class="fit">
          {linkDown || (isClosed && scene.message)}
        </p>
      </div>
    </main>
  );
}
