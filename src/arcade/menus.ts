import type { Game } from '../kit/game.ts';
import { A1, A3, B1, B3, C1 } from '../grid/cell.ts';
import { canHint, canUndo, hasColours } from './assists.ts';
import {
  firstChoice,
  isFixed,
  offeredGames,
  offeredLevels,
  offeredModes,
  puzzleChoice,
  type ArcadeConfig,
} from './config.ts';
import { hidesAnswer } from './fairness.ts';
import { modeOf, stageOf, type Choice, type Round } from './round.ts';
import type { ArcadeState, MenuPage } from './state.ts';
import { menuTables } from './tables.ts';
import {
  IN_ROUND,
  LEVEL_KEYS,
  onWorkingKeys,
  OPPONENT_KEYS,
  PAGE_TINTS,
  RESUME,
  SIDE_KEYS,
  SPARE_KEYS,
  type MenuAction,
  type MenuItem,
} from './menu-keys.ts';

function afterMode(choice: Choice): MenuAction {
  if (modeOf(choice)?.campaign) return { open: { name: 'levels', choice } };
  return choice.game.reply ? { open: { name: 'opponents', choice } } : { begin: choice };
}

function afterGame(config: ArcadeConfig, game: Game): MenuAction {
  if (isFixed(config)) return { begin: puzzleChoice(config) };
  const choice = firstChoice(config, game);
  return offeredModes(config, game).length > 1
    ? { open: { name: 'modes', choice } }
    : afterMode(choice);
}

/** The first page that offers a choice. After its only game has thrown, that is the list of games. */
export function homePage({ config, broken }: ArcadeState): MenuPage {
  const [game, other] = offeredGames(config);
  if (other || broken.includes(game.id)) return { name: 'games' };
  const action = afterGame(config, game);
  return typeof action === 'object' && 'open' in action ? action.open : { name: 'games' };
}

/** The key for the tables, if there are any and these items leave one free. */
function scoresItem(state: ArcadeState, items: readonly MenuItem[]): MenuItem[] {
  const key = SPARE_KEYS.findLast(({ cell }) => items.every((item) => item.cell !== cell));
  if (!key || menuTables(state).length === 0) return [];
  const action = { open: { name: 'scores', index: 0 } } as const;
  return [{ cell: key.cell, tint: 'white', text: 'menu.scores', action, optional: true }];
}

/** The games, page by page. A game keeps its key when those before it are not offered. */
export function gamePages(state: ArcadeState): MenuItem[][] {
  const { config } = state;
  const slots: MenuItem[][] = [];
  for (const game of offeredGames(config)) {
    // A fixed puzzle's game need not be one of the menu's.
    const place = Math.max(0, config.games.indexOf(game));
    const key = SPARE_KEYS[place % SPARE_KEYS.length];
    const page = (slots[Math.floor(place / SPARE_KEYS.length)] ??= []);
    if (key) page.push({ ...key, text: `game.${game.id}`, action: afterGame(config, game) });
  }
  // Each page needs a working key to turn it, so dead keys make more pages.
  const room = Math.max(1, SPARE_KEYS.length - config.deadKeys.length);
  const pages = slots.flatMap((items) =>
    Array.from({ length: Math.ceil(items.length / room) }, (_, part) =>
      items.slice(part * room, (part + 1) * room),
    ),
  );
  const last = pages.at(-1) ?? [];
  if (last.length < room) return pages.with(-1, [...last, ...scoresItem(state, last)]);
  return [...pages, scoresItem(state, [])].filter((items) => items.length > 0);
}

function gameItems(state: ArcadeState, wanted = 0): MenuItem[] {
  const pages = gamePages(state);
  const index = Math.min(wanted, pages.length - 1);
  const items = pages[index] ?? [];
  if (pages.length === 1) return items;
  const next = (index + 1) % pages.length;
  const turn: MenuItem = {
    cell: C1,
    tint: PAGE_TINTS[index % PAGE_TINTS.length] ?? 'white',
    text: next === 0 ? 'menu.back' : 'menu.more',
    action: { open: { name: 'games', index: next } },
    pageNumber: index + 1,
  };
  return [turn, ...items];
}

function tableItems(state: ArcadeState, index: number): MenuItem[] {
  const count = menuTables(state).length;
  const by = (step: number): MenuAction => ({
    open: { name: 'scores', index: (index + step + count) % count },
  });
  if (count < 2) return [];
  return [
    { cell: B1, tint: 'violet', text: 'menu.previous_table', action: by(-1), optional: true },
    { cell: B3, tint: 'blue', text: 'menu.next_table', action: by(1) },
  ];
}

function modeItems(config: ArcadeConfig, game: Game): MenuItem[] {
  return offeredModes(config, game).flatMap((mode) => {
    const key = mode.key ?? SPARE_KEYS[game.modes.indexOf(mode)];
    const action = afterMode(firstChoice(config, game, mode));
    return key ? { ...key, text: `mode.${mode.id}`, action } : [];
  });
}

/** One key for the first level of each topic. */
function levelItems(config: ArcadeConfig, choice: Choice): MenuItem[] {
  const topicOf = (level = 0): string | undefined => stageOf({ ...choice, level })?.topic;
  const chapters = offeredLevels(config, choice.game, modeOf(choice)).filter(
    (level, index, levels) => index === 0 || topicOf(level) !== topicOf(levels[index - 1]),
  );
  return chapters.flatMap((level, index) => {
    const key = LEVEL_KEYS[index];
    const action = { begin: { ...choice, level } };
    return key ? { ...key, text: 'menu.level', values: { level }, action } : [];
  });
}

function choiceItems(
  config: ArcadeConfig,
  page: Extract<MenuPage, { choice: Choice }>,
): MenuItem[] {
  const { choice } = page;
  switch (page.name) {
    case 'modes':
      return modeItems(config, choice.game);
    case 'levels':
      return levelItems(config, choice);
    case 'opponents':
      return OPPONENT_KEYS.map(({ opponent, ...key }) => ({
        ...key,
        text: `opponent.${opponent}`,
        action:
          opponent === 'human'
            ? { begin: { ...choice, opponent } }
            : { open: { name: 'sides', choice: { ...choice, opponent } } },
      }));
    case 'sides':
      return SIDE_KEYS.map(({ side, ...key }) => ({
        ...key,
        tint: { side },
        action: { begin: { ...choice, side } },
      }));
  }
}

/** The page that Back leads to, if any. */
export function pageBefore(state: ArcadeState, page: MenuPage): MenuPage | undefined {
  if (page.name === 'scores' || (page.name === 'games' && page.index)) return homePage(state);
  if (!('choice' in page) || page.name === homePage(state).name) return undefined;
  const { choice } = page;
  if (page.name === 'sides') return { name: 'opponents', choice };
  if (page.name !== 'modes' && offeredModes(state.config, choice.game).length > 1)
    return { name: 'modes', choice };
  const index = gamePages(state).findIndex((items) =>
    items.some(({ text }) => text === `game.${choice.game.id}`),
  );
  return { name: 'games', index: Math.max(0, index) };
}

function roundItems({ config, muted, closed }: ArcadeState, round: Round): MenuItem[] {
  return [
    canHint(round) && !hidesAnswer(round, config) && IN_ROUND.hint,
    config.colour && hasColours(round.game) && IN_ROUND.colour,
    canUndo(round) && IN_ROUND.undo,
    RESUME,
    !closed && IN_ROUND.restart,
    !config.lockMute && { ...IN_ROUND.mute, ...(muted && { text: 'menu.unmute' }) },
    IN_ROUND.leave,
  ].filter((item) => item !== false);
}

function itemsOf(state: ArcadeState, page: MenuPage): MenuItem[] {
  const { config, round } = state;
  switch (page.name) {
    case 'games':
      return gameItems(state, page.index);
    case 'round':
      return round ? roundItems(state, round) : [];
    // Each is confirmed in the corner farthest from the key that chose it.
    case 'restart':
      return [{ cell: A3, tint: 'orange', text: 'menu.restart.yes', action: 'restart' }, RESUME];
    case 'leave':
      return [{ cell: A1, tint: 'red', text: 'menu.leave.yes', action: 'leave' }, RESUME];
    default: {
      const before = pageBefore(state, page);
      const items =
        page.name === 'scores' ? tableItems(state, page.index) : choiceItems(config, page);
      // With one game there is no list of games, so its first page leads to the tables.
      if (!before) return [...items, ...scoresItem(state, items)];
      return [...items, { cell: C1, tint: 'white', text: 'menu.back', action: { open: before } }];
    }
  }
}

/** The lit keys of a page. */
export function menuItems(state: ArcadeState, page: MenuPage): MenuItem[] {
  return onWorkingKeys(itemsOf(state, page), state.config.deadKeys);
}
