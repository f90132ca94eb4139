import { placeInChain } from '../arcade/chain.ts';
import { endingOf, isRunAssisted, runTotal, scoreOf } from '../arcade/result.ts';
import {
  isComputersTurn,
  isRealTime,
  levelCount,
  modeOf,
  playedMs,
  stageOf,
  whenPlayed,
  type Round,
} from '../arcade/round.ts';
import { tableInView, tablesOfGame } from '../arcade/tables.ts';
import type { Game } from '../kit/game.ts';
import { CELL_NAMES, nine, type Nine } from '../grid/cell.ts';
import type { Ranking } from '../grid/record.ts';
import { formatNumber } from '../grid/text.ts';
import { lookInWords } from './cells.ts';
import { faceOf, positionFaces, shapeOf } from './faces.ts';
import { roundView, WARNING_MS, type View } from './view.ts';
import type { CellFace, Clock, Example, Scene } from './scene.ts';

const TABLE_TITLES: Readonly<Record<Ranking, string>> = {
  time: 'page.best_times',
  turns: 'page.best_turns',
  score: 'page.best_scores',
  campaign: 'page.best_campaigns',
  daily: 'page.best_daily',
};

function clockOf({ moment }: View, round: Round): Clock | null {
  const limit = round.rules.timeLimitMs;
  if (limit === undefined) return null;
  const running = round.clock.since !== null;
  // Asking for the beat schedules a redraw at the next whole second.
  if (running) moment.beat(whenPlayed(round, limit), 1000);
  const leftMs = Math.max(0, limit - playedMs(round, moment.now));
  return {
    // At the end it shows the whole seconds that the score counts.
    seconds: round.end ? Math.floor(leftMs / 1000) : Math.ceil(leftMs / 1000),
    limitSeconds: Math.ceil(limit / 1000),
    running,
    urgent: running && leftMs <= WARNING_MS,
  };
}

function stopwatchOf({ moment }: View, round: Round): Scene['stopwatch'] {
  const isTimed = modeOf(round)?.ranking === 'time' && !round.game.endless;
  if (!isTimed || round.rules.timeLimitMs !== undefined) return null;
  const running = round.clock.since !== null;
  if (running) moment.beat(whenPlayed(round, 0), 1000);
  return { seconds: Math.floor(playedMs(round, moment.now) / 1000), running };
}

function statsOf(
  { state, style: { say, language } }: View,
  round: Round,
  relayIsOn?: boolean,
): Scene['stats'] {
  if (round.game.endless) return [];
  const outOf = (count: number, total?: number): string | number =>
    total === undefined ? count : say('stat.out_of', { count, total });
  const place = placeInChain(state);
  const values: Readonly<Record<string, string | number | false | undefined>> = {
    step: place && outOf(place.step, place.of),
    level:
      levelCount(round) > 1 &&
      !(round.step && round.game.secret) &&
      outOf(round.level, levelCount(round)),
    [round.turn ? 'moves' : 'presses']:
      !isRealTime(round.game) && outOf(round.history.length, round.rules.pressLimit),
    minimum: !round.game.secret && round.minimum,
    [modeOf(round)?.ranking === 'turns' ? 'turns' : 'score']: modeOf(round)?.campaign
      ? runTotal(round)
      : scoreOf(round),
    assisted: isRunAssisted(round) && say('stat.yes'),
    relay: relayIsOn !== undefined && say(relayIsOn ? 'stat.on' : 'stat.off'),
  };
  return Object.entries(values).flatMap(([id, value]) => {
    if (value === false || value === undefined) return [];
    const written = typeof value === 'number' ? formatNumber(value, language) : value;
    return [{ id, label: say(`stat.${id}`), value: written }];
  });
}

function turnPanel({ style }: View, round: Round): Scene['turn'] {
  const side = round.end ? undefined : round.turn;
  if (!side) return null;
  const whose = isComputersTurn(round) ? 'computer' : round.opponent === 'human' ? 'side' : 'you';
  return {
    side,
    label: style.say(`turn.${whose}`, { side: style.sideName(side) }),
    colour: style.palette.sides[side],
    shape: shapeOf(round.game, side),
  };
}

function sidePanel(view: View, round: Round): Scene['panel'] {
  const { game } = round;
  const { say } = view.style;
  return (game.panel?.(roundView(view, round)) ?? []).map((row) => {
    const { text = '', board } = typeof row === 'string' ? { text: row } : row;
    if (!board) return { text, board: null };
    const cells = nine((cell) => faceOf(view, game, board[cell]));
    const words = nine((cell) =>
      say('cell.label', { cell: CELL_NAMES[cell], state: lookInWords(view, game, board[cell]) }),
    );
    return { text, board: { cells, label: words.join('; ') } };
  });
}

const NO_PANELS = {
  clock: null,
  stopwatch: null,
  panel: [],
  panelRows: 0,
  stats: [],
  turn: null,
  ending: null,
};

export function panelsOf(view: View, relayIsOn?: boolean): Pick<Scene, keyof typeof NO_PANELS> {
  const { round } = view.state;
  if (!round || round.playedBy.kind === 'demo') return NO_PANELS;
  const panel = sidePanel(view, round);
  return {
    clock: clockOf(view, round),
    stopwatch: stopwatchOf(view, round),
    panel,
    panelRows: Math.max(panel.length, round.game.panelRows ?? 0),
    stats: statsOf(view, round, relayIsOn),
    turn: turnPanel(view, round),
    ending: round.end && endingOf(round, round.end),
  };
}

export function tablesOf({ state, style: { say } }: View, game: Game): Scene['tables'] {
  const open = tableInView(state);
  return (open ? [open] : tablesOfGame(state, game)).map(({ ranking }) => ({
    ranking,
    title: say(TABLE_TITLES[ranking], { game: say(`game.${game.id}`) }),
  }));
}

export function examplesOf(view: View, game: Game): Example[] {
  const { round } = view.state;
  const { say } = view.style;
  const faces = (position: unknown): Nine<CellFace> => positionFaces(view, game, position);
  return ((round && modeOf(round)?.examples) ?? game.examples ?? []).flatMap(
    ({ position, move, text }) => {
      const before = game.rules.parse(position, round?.rules);
      const after = before.ok ? game.rules.play(before.value, move) : undefined;
      if (!before.ok || after === undefined) return [];
      const forStage = `${text}.${round && stageOf(round)?.topic}`;
      const caption = say(say.has(forStage) ? forStage : text);
      return [{ caption, before: faces(before.value), keys: move, after: faces(after) }];
    },
  );
}
