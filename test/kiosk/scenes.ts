import { CELL_NAMES, parseCell } from '../../src/grid/cell.ts';
import type { BestScores } from '../../src/grid/record.ts';
import { GAMES } from '../../src/games/index.ts';
import { squaresRules } from '../../src/games/squares/rules.ts';
import { sceneOf } from '../../src/scene/describe.ts';
import type { Scene } from '../../src/scene/scene.ts';
import { createStyle } from '../../src/scene/style.ts';
import { Player } from '../support/player.ts';

interface Story {
  games?: readonly unknown[];
  game?: string;
  mode?: string;
  level?: number;
  position?: string;
  palette?: 'standard' | 'colour-blind';
  board?: Scene['board'];
  abandonAfterMs?: number;
  intros?: boolean;
  /** Cells to press, actions, milliseconds to wait, `best`, `unplug` and `close`, with spaces between. */
  play?: string;
}

function inputFor(word: string, round?: number) {
  const cell = parseCell(word);
  if (cell !== undefined) return { type: 'press', cell };
  if (word === 'unplug') return { type: 'link', connected: false };
  if (word === 'close') return { type: 'hours', closed: true, opensAt: Date.UTC(2026, 2, 15, 10) };
  return Number(word) ? { type: 'tick' } : { type: word, round, rank: 2 };
}

/** The scene that the real arcade shows at the end of a story. */
export function sceneAfter(
  { play = '', board = 'connected', ...start }: Story,
  wording = {},
): Scene {
  const games = (start.games ?? Object.values(GAMES)) as never[];
  const player = new Player({ seed: 9, abandonAfterMs: 0, ...start, games });
  const { palette = 'standard' } = start;
  player.style = createStyle(games, { effects: 'full', palette, texts: {}, ...wording });
  for (const word of play.split(' ').filter(Boolean)) {
    player.send(inputFor(word, player.state.round?.number), Number(word) || 600);
  }
  return sceneOf(player.view(), board);
}

/** The cells that clear a board of Squares. */
export function solution(position: string) {
  const parsed = squaresRules.parse(position);
  if (!('value' in parsed)) throw new Error(parsed.error);
  return squaresRules.best(parsed.value).map(([cell]) => CELL_NAMES[cell]);
}

const PLUG_INS = ['Noughts and crosses', 'Lights out', 'Minesweeper', 'Nim'].map((name, index) => ({
  ...GAMES.kings,
  id: `own${index}`,
  texts: { [`game.own${index}`]: name },
}));

/** Green throws a win away by repeating a position for the third time. */
const REPEATS = 'C2 B2 A1 B1 B2 A1 B1 B2 C3 C2 A3 B3 A1 B1 B3 A3 B1 A1 B2 C3 A1 B1 C3 B2 B1 A1';

/** Every screen that the page has. */
export const STORIES = {
  attract: { play: '1200' },
  games: { play: 'B2' },
  eightGames: { games: [...Object.values(GAMES), ...PLUG_INS], play: 'B2' },
  modes: { play: 'B2 B1' },
  opponents: { play: 'B2 B3' },
  levels: { play: 'B2 B1 A3' },
  squares: { game: 'squares', mode: 'campaign', level: 4, play: '7000 A1' },
  hint: { game: 'squares', mode: 'campaign', level: 5, play: '41000 hint' },
  pattern: { game: 'squares', mode: 'campaign', level: 8 },
  memory: { game: 'squares', mode: 'campaign', level: 9, play: '5000' },
  threeStates: { game: 'squares', mode: 'campaign', level: 12 },
  roundMenu: { game: 'squares', board: 'missing', play: 'A1 menu' },
  won: { game: 'squares', position: '110/110/000', play: '4000 A1 1600' },
  lost: { game: 'squares', play: '32000' },
  initials: { game: 'squares', position: '110/110/000', play: 'A1 best 3000 A1 C2' },
  kings: { game: 'kings', play: 'C1 B1 A3 B3 C2' },
  kingsWon: { game: 'kings', palette: 'colour-blind', position: 'RRR/G.G/.G. g', play: 'C2 B2' },
  drawReplay: { game: 'kings', play: `${REPEATS} 4000` },
  drawn: { game: 'kings', play: `${REPEATS} 12000` },
  sides: { play: 'B2 B3 A3' },
  briefing: { play: 'B2 B1 A3 B1' },
  restart: { game: 'kings', play: 'C1 B1 start' },
  leave: { game: 'squares', play: 'A1 menu C3' },
  echoLost: { game: 'echo', play: '12000' },
  molesOver: { game: 'moles', play: '34000' },
  unplugged: { game: 'kings', board: 'missing', play: 'unplug' },
  echoBest: { games: [GAMES.echo], play: '1200' },
  echo: { game: 'echo', play: '900' },
  moles: { game: 'moles', play: '25000' },
  slide: { game: 'slide', intros: false, play: '3000' },
  code: { game: 'code', intros: false, play: 'A1 B2 C3 4000 '.repeat(7) },
  tictactoe: { game: 'tictactoe', play: 'A1 B2 C3' },
  pairs: { game: 'pairs', intros: false, play: '4000 A1 B2' },
  duel: { game: 'duel', intros: false, play: '2000' },
  tunes: { game: 'tunes', intros: false, play: 'A1' },
  warning: { game: 'kings', abandonAfterMs: 90_000, play: 'C1 B1 85000' },
  closed: { play: 'close' },
} satisfies Record<string, Story>;

const entry = (initials: string | null) => ({ id: 'id', at: '2026-01-01T12:00:00Z', initials });
const time = (initials, durationMs) => ({ ...entry(initials), durationMs, presses: 5, minimum: 5 });
const run = (initials, score) => ({ ...entry(initials), score, level: 12 });

const tables = (times, campaigns, others) => ({
  tables: [
    { game: 'squares', by: 'time' as const, rows: times },
    ...Object.entries({ squares: campaigns, ...others }).map(([game, rows]) => ({
      game,
      by: 'score' as const,
      rows,
    })),
  ],
});

export const SCORES: BestScores = {
  today: tables(
    [time('ZOE', 4210), time('KAI', 6870), time(null, 11_050)],
    [run('MIA', 8450), run('LEO', 3120)],
    { echo: [run('ZOE', 9)] },
  ),
  allTime: tables(
    [time('ADA', 2940), time('MAX', 3380), time('ZOE', 4210), time('IVY', 5000)],
    [run('SAM', 14_980), run('ADA', 12_300), run('MIA', 8450)],
    { echo: [run('KAI', 14), run('ZOE', 9)], moles: [run('IVY', 41), run('LEO', 33)] },
  ),
};

const EMPTY = { tables: [] };
export const NO_SCORES: BestScores = { today: EMPTY, allTime: EMPTY };
