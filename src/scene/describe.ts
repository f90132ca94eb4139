import { isEnabled } from '../arcade/actions.ts';
import { hasColours, hasHints, hasUndo } from '../arcade/assists.ts';
import { holdOpensMenu, isRestricted, offeredGames, openingChoice } from '../arcade/config.ts';
import { hidesAnswer } from '../arcade/fairness.ts';
import { initialsKeys } from '../arcade/initials.ts';
import { gamePages } from '../arcade/menus.ts';
import { menuKeys } from '../arcade/releases.ts';
import { usesReleases, isLive, stageOf, type Choice, type Round } from '../arcade/round.ts';
import {
  gameInView,
  isClosed,
  pageOf,
  type ArcadeState,
  type Initials,
  type MenuPage,
} from '../arcade/state.ts';
import { tableInView } from '../arcade/tables.ts';
import type { Game } from '../kit/game.ts';
import { CELL_NAMES } from '../grid/cell.ts';
import { ACTIONS, SAVE_KEY, type Action } from '../grid/input.ts';
import { sceneCells } from './cells.ts';
import { messagesOf } from './messages.ts';
import { announcementOf } from './announcement.ts';
import { examplesOf, panelsOf, tablesOf } from './panels.ts';
import { pictureOf, type Picture } from './picture.ts';
import { idleWarningSince, isDimmed, type View } from './view.ts';
import type { Scene } from './scene.ts';

type Headings = Pick<Scene, 'subtitle' | 'rules'>;

const OFFERED_BY: Partial<Record<Action, (game: Game) => boolean>> = {
  colour: hasColours,
  hint: hasHints,
  undo: hasUndo,
};

const OFFERED_WHEN_RESTRICTED: readonly Action[] = ['colour', 'mute'];

function screenOf(state: ArcadeState): Scene['screen'] {
  if (state.initials) return 'initials';
  if (state.menu) return 'menu';
  if (isClosed(state)) return 'closed';
  return state.round?.playedBy.kind === 'demo' ? 'attract' : 'round';
}

function subtitleOf({ style: { say } }: View, round: Round): string {
  if (round.playedBy.kind === 'demo') return '';
  if (round.opponent !== 'human')
    return say('opponent.against', { opponent: say(`opponent.${round.opponent}`) });
  if (round.turn) return say('opponent.human');
  const mode = round.game.modes.length > 1 ? [`mode.${round.mode}`] : [];
  return [...mode, `stage.${stageOf(round)?.topic}`]
    .filter((id) => say.has(id))
    .map((id) => say(id))
    .join(' · ');
}

function rulesOf({ style: { say } }: View, choice: Choice): Scene['rules'] {
  const line = (name: string): string => {
    const ids = [`stage.${stageOf(choice)?.topic}.${name}`, `game.${choice.game.id}.${name}`];
    const id = ids.find((candidate) => say.has(candidate));
    return id ? say(id) : '';
  };
  return [line('rule1'), line('rule2')];
}

function initialsHeadings({ state, style: { say } }: View, { rank, today }: Initials): Headings {
  const place = rank && say(today ? 'initials.rank.today' : 'initials.rank', { rank });
  const saveKey = initialsKeys(state).find(({ action }) => action === 'save')?.cell ?? SAVE_KEY;
  return {
    subtitle: [(rank ?? 1) === 1 && say('initials.title'), place].filter(Boolean).join(' '),
    rules: [
      say('initials.rule1'),
      say(saveKey === SAVE_KEY ? 'initials.rule2' : 'initials.rule2.moved', {
        cell: CELL_NAMES[saveKey],
      }),
    ],
  };
}

function pageNumber({ state, style: { say } }: View, index = 0): string {
  const pages = gamePages(state);
  return pages.length > 1
    ? say('menu.page', { page: Math.min(index + 1, pages.length), pages: pages.length })
    : '';
}

function menuSubtitle(view: View, menu: MenuPage): string {
  if (menu.name === 'games') return pageNumber(view, menu.index);
  const table = tableInView(view.state);
  const title = table && tablesOf(view, table.game)[0]?.title;
  return title ?? view.style.say(`menu.${menu.name}`);
}

function headingsOf(view: View, picture: Picture): Headings {
  const { menu, initials, round, config } = view.state;
  const { say } = view.style;
  if (initials) return initialsHeadings(view, initials);
  if (round) {
    const subtitle = menu ? say('menu.round') : subtitleOf(view, round);
    return { subtitle, rules: rulesOf(view, round) };
  }
  if (menu) {
    return {
      subtitle: menuSubtitle(view, menu),
      rules: [say('menu.rule1'), say(holdOpensMenu(config) ? 'menu.rule2' : 'menu.rule2.no_hold')],
    };
  }
  const awaited = picture.kind === 'waiting' && openingChoice(config);
  return { subtitle: '', rules: awaited ? rulesOf(view, awaited) : ['', ''] };
}

function sceneTitle({ state, style: { say } }: View, game: Game | undefined): string {
  if (game) return say(`game.${game.id}`);
  return state.menu ? say('menu.games') : '';
}

function menuHelp({ state, style }: View): string {
  const [first, second] = menuKeys(state.config);
  return style.say('menu.two_keys', { first: CELL_NAMES[first], second: CELL_NAMES[second] });
}

/** What the screens show at this moment. `relayIsOn` is given for a relay that only they can show. */
export function sceneOf(
  { state, style, moment }: View,
  board: Scene['board'],
  relayIsOn?: boolean,
): Scene {
  const { round, menu, config } = state;
  const table = tableInView(state);
  const game = table?.game ?? gameInView(state);
  const view = { state, moment, style: style.forGame(game) };
  const picture = pictureOf(view);
  const lines = 'round' in picture || picture.kind === 'waiting' ? game?.lines : undefined;
  const needsReleases = isLive(round) && !menu && usesReleases(round.game);
  const games = game ? [game] : offeredGames(config);
  return {
    screen: screenOf(state),
    page: pageOf(state),
    game: game?.id ?? null,
    surface: lines ? 'lines' : 'keys',
    lines: lines ?? [],
    title: sceneTitle(view, game),
    ...headingsOf(view, picture),
    cells: sceneCells(view, picture),
    ...messagesOf(view, picture),
    warning: idleWarningSince(view) === undefined ? null : view.style.say('message.idle'),
    secret: round?.step !== undefined && round.game.secret === true,
    clue: state.clue,
    announcement: announcementOf(view, picture),
    announcementId: state.announcementCount,
    examples: game ? examplesOf(view, game) : [],
    ...panelsOf(view, relayIsOn),
    initials: state.initials?.letters ?? null,
    tables: game ? tablesOf(view, game) : [],
    showsScores: table !== undefined,
    offered: (isRestricted(config) ? OFFERED_WHEN_RESTRICTED : ACTIONS)
      .filter((action) => games.some((one) => OFFERED_BY[action]?.(one) ?? true))
      .filter((action) => action !== 'hint' || !hidesAnswer(round, config)),
    holdOpensMenu: holdOpensMenu(config) && isLive(round) && !menu && !needsReleases,
    menuHelp: needsReleases && holdOpensMenu(config) ? menuHelp(view) : null,
    usesReleases: needsReleases,
    visitor: state.visitorsLeft,
    enabled: Object.fromEntries(
      ACTIONS.map((action) => [action, isEnabled(state, action)]),
    ) as Scene['enabled'],
    muted: state.muted,
    paused: Boolean(round?.paused),
    dimmed: isDimmed(view),
    board,
  };
}
