// The chip's menus: the host's own pages, less the keys for what only a host does.
import { createArcade, step } from '../../src/arcade/arcade.ts';
import { arcadeConfig, firstChoice } from '../../src/arcade/config.ts';
import { startRound } from '../../src/arcade/deal.ts';
import { menuItems } from '../../src/arcade/menus.ts';
import type { MenuItem } from '../../src/arcade/menu-keys.ts';
import { nine } from '../../src/grid/cell.ts';
import { OPPONENTS } from '../../src/grid/choices.ts';
import { constants, enumeration, table } from './cpp.ts';
import { CHIP_GAMES } from './games.ts';

/** What the chip does for a key, by the key's text. */
const ACTIONS = new Map([
  ...CHIP_GAMES.map(({ id }) => [`game.${id}`, id] as const),
  ...OPPONENTS.map((opponent) => [`opponent.${opponent}`, opponent] as const),
  ...Object.entries({
    'menu.back': 'back',
    'menu.resume': 'resume',
    'menu.colour': 'colour',
    'menu.mute': 'mute',
    'menu.restart': 'ask_restart',
    'menu.restart.yes': 'restart',
    'menu.leave': 'ask_leave',
    'menu.leave.yes': 'leave',
  }),
]);

const nameOf = (action: string): string => `DO_${action.toUpperCase()}`;

function keyOf(item: MenuItem | undefined): string[] {
  const action = item && ACTIONS.get(item.text);
  if (!action || typeof item.tint !== 'string') return ['PALETTE_DARK', nameOf('nothing')];
  return [
    item.tint === 'lit' ? 'PALETTE_LIT_0' : `PALETTE_${item.tint.toUpperCase()}`,
    nameOf(action),
  ];
}

export function menuTables(): string[] {
  const [squares, kings] = CHIP_GAMES;
  const config = arcadeConfig({ games: CHIP_GAMES, seed: 1, sessionId: '' });
  const idle = step(createArcade(config, 0, '2026-01-01'), { type: 'ready' }, 0);
  const playing = startRound(idle, firstChoice(config, squares), 'program');
  const pages = {
    GAMES: menuItems(idle, { name: 'games' }),
    OPPONENTS: menuItems(idle, { name: 'opponents', choice: firstChoice(config, kings) }),
    ROUND: menuItems(playing, { name: 'round' }),
    RESTART: menuItems(playing, { name: 'restart' }),
    LEAVE: menuItems(playing, { name: 'leave' }),
  };
  const cellOf = (text: string): number =>
    pages.ROUND.find((item) => item.text === text)?.cell ?? NaN;
  const keys = Object.values(pages).map((items) =>
    nine((cell) => keyOf(items.find((item) => item.cell === cell))),
  );
  return [
    enumeration(
      'Page',
      Object.keys(pages).map((name) => `PAGE_${name}`),
    ),
    enumeration('Action', ['nothing', ...ACTIONS.values()].map(nameOf)),
    'struct MenuKey { uint8_t paletteIndex, action; };',
    table('MenuKey', 'MENUS[9]', keys),
    ...constants({ COLOUR_CELL: cellOf('menu.colour'), MUTE_CELL: cellOf('menu.mute') }),
  ];
}
