import type { VNode } from 'preact';
import { CELLS } from '../grid/cell.ts';
import { usePage } from './context.ts';

const SPEAKER = 'M4 9.5v5h3.5L12 18.5v-13L7.5 9.5z';

const STROKES = {
  start: 'M7.5 4.8v14.4L19 12z',
  colour:
    'M12 3.2c3.6 4 6.2 7.2 6.2 10.8a6.2 6.2 0 0 1-12.4 0c0-3.6 2.6-6.8 6.2-10.8zM9 14.2a3 3 0 0 0 2.6 2.8',
  hint: 'M9 17c0-2.5-3-3.5-3-7.5a6 6 0 0 1 12 0c0 4-3 5-3 7.5zM10 20.5h4',
  undo: 'M9 4.5 4.5 9 9 13.5M4.5 9H14a5.25 5.25 0 0 1 0 10.5h-3.5',
  menu: 'M4.5 6.5h15M4.5 12h15M4.5 17.5h15',
  sound: `${SPEAKER}M15.5 9a4.2 4.2 0 0 1 0 6M18.2 6.2a8.2 8.2 0 0 1 0 11.6`,
  muted: `${SPEAKER}M16 9.5l5 5m0-5-5 5`,
  arrow: 'M5 12h13m-5-5.5 5.5 5.5-5.5 5.5',
  erase: 'M8.5 5.5H21v13H8.5L2.5 12zM11.5 9l6 6m0-6-6 6',
  plug: 'M9 3v4.5M15 3v4.5M6.5 7.5h11V12a5.5 5.5 0 0 1-11 0zM12 17.5V21',
  globe:
    'M12 3a9 9 0 0 0 0 18 9 9 0 0 0 0-18zM12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18M3.6 9h16.8M3.6 15h16.8',
  about: 'M12 3a9 9 0 0 0 0 18 9 9 0 0 0 0-18zM12 11v5.5M12 7.6v.1',
  eye: 'M2.5 12C5 7.5 8 5.5 12 5.5s7 2 9.5 6.5C19 16.5 16 18.5 12 18.5s-7-2-9.5-6.5zM12 9.5a2.5 2.5 0 0 0 0 5 2.5 2.5 0 0 0 0-5',
} as const;

export function Icon({ name }: { name: keyof typeof STROKES }): VNode {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={STROKES[name]} />
    </svg>
  );
}

export function Logo(): VNode {
  const { logo } = usePage().config;
  if (logo) return <img class="logo" src={logo} alt="" />;
  return (
    <span class="logo">
      {CELLS.map(() => (
        <i />
      ))}
    </span>
  );
}
