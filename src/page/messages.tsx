// Live regions. Each gives new words a new element, by its key, so that they are read out whole.
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Scene } from '../scene/scene.ts';
import { usePage, type PageTools } from './context.ts';
import { Icon } from './icons.tsx';
import { rowInWords } from './side-panel.tsx';

const MOVE = /([A-C][1-3]-[A-C][1-3])/;

/** It is not read out in attract mode, where it changes all day. */
export function Message({ scene: { message, screen } }: { scene: Scene }): VNode {
  return (
    <p class="message fit" aria-live={screen === 'attract' ? 'off' : 'polite'}>
      <span key={message}>
        {message
          .split(MOVE)
          .map((part) => (MOVE.test(part) ? <bdi class="move">{part}</bdi> : part))}
      </span>
    </p>
  );
}

/** Covers the message, in the last seconds before attract mode takes a game away. */
export function Warning({ scene: { warning } }: { scene: Scene }): VNode {
  return (
    <div class="warning" role="alert">
      {warning && (
        <p key={warning} class="fit">
          {warning}
        </p>
      )}
    </div>
  );
}

export function Clue({ scene: { clue } }: { scene: Scene }): VNode {
  return (
    <div class="clue" aria-live="polite">
      {clue && (
        <p key={clue} class="fit" dir="auto">
          {clue}
        </p>
      )}
    </div>
  );
}

/** A label on the board's edge, for when it is unplugged or the round waits for it. */
export function Notices({ scene: { board, paused } }: { scene: Scene }): VNode {
  const { text } = usePage();
  const missing = board === 'missing';
  const notices = [missing && text('page.board_missing'), paused && text('page.paused')];
  const words = notices.filter(Boolean).join(' · ');
  return (
    <div class="notices" role="status">
      {words && (
        <p key={words} class="fit">
          {missing && <Icon name="plug" />}
          {words}
        </p>
      )}
    </div>
  );
}

/** Tells a screen reader what others see at a glance: a new screen, a move, the last seconds. */
export function Narrator({ scene }: { scene: Scene }): VNode {
  const page = usePage();
  const last = useRef<Scene | undefined>(undefined);
  const said = useRef({ count: 0, lines: [] as string[] });
  const news = scene.screen === 'attract' ? [] : newsBetween(last.current, scene, page);
  last.current = scene;
  if (news.length > 0) said.current = { count: said.current.count + 1, lines: news };
  const { count, lines } = said.current;
  // Keyed by the count, so that the same words are said again when the same thing happens again.
  return (
    <div class="unseen narrator" aria-live="polite">
      {lines.map((line, index) => (
        <p key={`${count} ${index}`}>{line}</p>
      ))}
    </div>
  );
}

function newsBetween(last: Scene | undefined, scene: Scene, { text }: PageTools): string[] {
  const place = (each?: Scene): string => `${each?.screen} ${each?.title} ${each?.subtitle}`;
  const menu = (each?: Scene): string[] =>
    each?.cells.filter(({ caption }) => caption).map(({ label }) => label) ?? [];
  const news = place(last) === place(scene) ? [] : [scene.title, scene.subtitle];
  if (menu(last).join() !== menu(scene).join()) news.push(...menu(scene));
  const known = last?.page === scene.page ? last.panel.map(rowInWords) : [];
  news.push(...scene.panel.map(rowInWords).filter((row) => !known.includes(row)));
  // A refusal is the message too, whose own region says it the first time.
  const isSaid = scene.message !== last?.message && scene.announcement === scene.message;
  if (scene.announcementId !== last?.announcementId && !isSaid) news.push(scene.announcement);
  if (scene.clock?.urgent && !last?.clock?.urgent) {
    news.push(text('page.seconds_left', { seconds: scene.clock.seconds }));
  }
  return news.filter(Boolean);
}
