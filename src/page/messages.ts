import type { Scene } from '../scene/scene.ts';
import { patternInWords } from './card.ts';
import { text } from './config.ts';
import { el, onChange, setAttributes, type Part } from './dom.ts';
import { icon } from './icons.ts';

const MOVE = /([A-C][1-3]-[A-C][1-3])/;

export function createMessage(): Part {
  const element = el('p', { class: 'message fit' });
  const draw = onChange((message: string) => {
    const parts = message
      .split(MOVE)
      .map((part) => (MOVE.test(part) ? el('bdi', { class: 'move' }, part) : part));
    element.replaceChildren(el('span', {}, ...parts));
  });
  return {
    element,
    show({ message, screen }) {
      // Attract mode would talk all day.
      setAttributes(element, { 'aria-live': screen === 'attract' ? 'off' : 'polite' });
      draw(message);
    },
  };
}

/** Covers the message, in the last seconds before attract mode takes a game away. */
export function createWarning(): Part {
  const element = el('div', { class: 'warning', role: 'alert' });
  const draw = onChange((warning: Scene['warning']) => {
    element.replaceChildren(warning ? el('p', { class: 'fit' }, warning) : '');
  });
  return { element, show: ({ warning }) => draw(warning) };
}

/** A label on the board's edge, for when it is unplugged or the round waits for it. */
export function createNotices(): Part {
  const element = el('div', { class: 'notices', role: 'status' });
  const draw = onChange(([missing, paused]: [string, string]) => {
    const words = [missing, paused].filter(Boolean).join(' · ');
    element.replaceChildren(words && el('p', { class: 'fit' }, missing && icon('plug'), words));
  });
  return {
    element,
    show({ board, paused }) {
      draw([
        board === 'missing' ? text('page.board_missing') : '',
        paused ? text('page.paused') : '',
      ]);
    },
  };
}

/** Tells a screen reader what others see at a glance: a new screen, a move, the last seconds. */
export function createNarrator(): Part {
  const element = el('div', { class: 'unseen narrator', 'aria-live': 'polite' });
  let last: Scene | undefined;
  return {
    element,
    show(scene) {
      const news = scene.screen === 'attract' ? [] : newsBetween(last, scene);
      last = scene;
      // New nodes, so that the same words are said again when the same thing happens again.
      if (news.length > 0) element.replaceChildren(...news.map((line) => el('p', {}, line)));
    },
  };
}

function newsBetween(last: Scene | undefined, scene: Scene): string[] {
  const place = (each?: Scene): string => `${each?.screen} ${each?.title} ${each?.subtitle}`;
  const menu = (each?: Scene): string[] =>
    each?.cells.filter(({ caption }) => caption).map(({ label }) => label) ?? [];
  const news = place(last) === place(scene) ? [] : [scene.title, scene.subtitle];
  if (menu(last).join() !== menu(scene).join()) news.push(...menu(scene));
  const pattern = (each?: Scene): string => (each?.target ? patternInWords(each.target) : '');
  if (pattern(last) !== pattern(scene)) news.push(pattern(scene));
  // A refusal is the message too, whose own region says it the first time.
  const isSaid = scene.message !== last?.message && scene.announcement === scene.message;
  if (scene.announcementId !== last?.announcementId && !isSaid) news.push(scene.announcement);
  if (scene.clock?.urgent && !last?.clock?.urgent) {
    news.push(text('page.seconds_left', { seconds: scene.clock.seconds }));
  }
  return news.filter(Boolean);
}
