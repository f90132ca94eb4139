import type { Action } from '../grid/input.ts';
import type { Scene } from '../scene/scene.ts';
import { named, number, saying } from './config.ts';
import { button, el, onChange, setAttributes, setText, svg, type Part } from './dom.ts';
import { icon } from './icons.ts';
import { SHORTCUTS } from './keyboard.ts';
import { paint, pieceShape } from './pieces.ts';

const BUTTON_ORDER = ['start', 'colour', 'hint', 'undo', 'menu'] as const;

/** The game's name and mode, with the clock beside them. */
export function createHeading(): Part {
  const title = el('h2');
  const subtitle = el('p');
  const clock = createClock();
  const words = el('div', { class: 'titles fit' }, title, subtitle);
  return {
    element: el('div', { class: 'heading' }, words, clock.element),
    show(scene) {
      setText(title, scene.title);
      title.hidden = scene.title === '';
      setText(subtitle, scene.subtitle);
      clock.show(scene);
    },
  };
}

function createClock(): Part {
  const circle = { cx: 50, cy: 50, r: 45, pathLength: 1 };
  const arc = svg('circle', { ...circle, class: 'arc' });
  const face = svg('circle', circle);
  const dial = svg('svg', { viewBox: '0 0 100 100', 'aria-hidden': 'true' }, face, arc);
  const seconds = el('span', { class: 'seconds fit' });
  const element = el(
    'div',
    { class: 'clock', role: 'timer', ...named('page.clock') },
    dial,
    seconds,
  );
  return {
    element,
    show({ clock, screen }) {
      // Beside the initials, the stopped clock would look like a time limit.
      element.hidden = clock === null || screen === 'initials';
      if (!clock) return;
      setText(seconds, number(clock.seconds));
      // It steps once a second: a gliding arc would keep a Raspberry Pi painting all day.
      setAttributes(arc, { 'stroke-dasharray': `${clock.seconds / clock.limitSeconds} 2` });
      setAttributes(element, { 'data-urgent': clock.urgent, 'data-stopped': !clock.running });
    },
  };
}

/** Whose turn it is, then level, presses, minimum and score. */
export function createStats(): Part {
  const element = el('div', { class: 'stats' });
  const draw = onChange(([turn, stats]: [Scene['turn'], Scene['stats']]) => {
    element.replaceChildren(...(turn ? [turnTile(turn)] : []), ...stats.map(statTile));
  });
  return {
    element,
    show({ turn, stats, screen }) {
      // Menus and the entry of initials need the room.
      element.hidden = screen !== 'round' || (turn === null && stats.length === 0);
      if (!element.hidden) draw([turn, stats]);
    },
  };
}

function turnTile({ shape, label, colour }: NonNullable<Scene['turn']>): HTMLElement {
  const words = el('p', { class: 'fit' }, label);
  const tile = el('div', { class: 'tile turn' }, pieceShape(shape), words);
  paint(tile, colour);
  return tile;
}

function statTile({ id, label, value }: Scene['stats'][number]): HTMLElement {
  return el(
    'dl',
    { class: 'tile', 'data-stat': id },
    el('dt', { class: 'fit' }, label),
    el('dd', { class: 'fit' }, value),
  );
}

export function createControls(act: (action: Action) => void): Part {
  const buttons = BUTTON_ORDER.map((action) => {
    const id = `page.${action}` as const;
    const element = button(
      { class: `control control-${action}`, 'aria-keyshortcuts': SHORTCUTS[action], ...named(id) },
      () => act(action),
      icon(action),
      // The longest label is the first to leave its icon alone.
      el('span', { 'data-spare': action === 'colour' ? 1 : 2, ...saying(id) }),
      el('kbd', { 'aria-hidden': 'true', 'data-key': SHORTCUTS[action].slice(0, 3) }),
    );
    return { action, element };
  });
  const group = { class: 'controls fit', role: 'group', ...named('page.controls') };
  return {
    element: el('div', group, ...buttons.map(({ element }) => element)),
    show({ enabled, offered }) {
      for (const { action, element } of buttons) {
        element.hidden = !offered.includes(action);
        // Unlike `disabled`, this lets a button keep the focus, so Enter cannot land elsewhere.
        setAttributes(element, { 'aria-disabled': `${!enabled[action]}` });
      }
    },
  };
}

/** Stands where the buttons are, for a viewer on another machine. */
export function viewOnlyNotice(): HTMLElement {
  const words = el('span', saying('page.view_only'));
  return el('p', { class: 'view-only fit' }, el('span', {}, icon('eye'), words));
}
