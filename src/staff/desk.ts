// The game master's desk: what the players see, what they must do, and the buttons to help them.
import { html } from 'hono/html';
import { isFixed, puzzleChoice, stepCount } from '../arcade/config.ts';
import { dealRound } from '../arcade/deal.ts';
import { bestMove, isComputersTurn, isLive, isRealTime, playedMs } from '../arcade/round.ts';
import { findSolution } from '../arcade/review.ts';
import type { ArcadeState } from '../arcade/state.ts';
import { MAX_CLUE_LENGTH } from '../engine/lines.ts';
import { CELL_NAMES, CELLS } from '../grid/cell.ts';
import { formatMove } from '../kit/rules.ts';
import type { Scene } from '../scene/scene.ts';
import type { StaffHost } from './host.ts';
import { facts, gameName, minutesAndSeconds, section, type Html } from './html.ts';
import { heldRelayText } from './desk-actions.ts';

export type DeskHost = Pick<
  StaffHost,
  'settings' | 'games' | 'board' | 'loop' | 'relay' | 'silentCodeKeys'
>;

type Facts = Record<string, string>;

function duration(ms: number): string {
  return minutesAndSeconds(Math.max(0, Math.floor(ms / 1000)));
}

/** The solution from the current position, or between rounds from the start of the next step. */
function answerOf(state: ArcadeState): Facts {
  const { config, round: shown, solved } = state;
  try {
    const due =
      isFixed(config) && !solved ? () => dealRound(state, puzzleChoice(config)) : undefined;
    const round = isLive(shown) ? shown : due?.();
    if (!round) return {};
    if (round.game.secret) return { Code: round.start };
    if (isRealTime(round.game) || isComputersTurn(round)) return {};
    const moves = findSolution(round).map(({ move }) => formatMove(move));
    if (moves.length > 0) return { Solution: moves.join(' ') };
    const best = bestMove(round);
    return best ? { 'Best move': formatMove(best) } : {};
  } catch {
    // A game that throws is reported when it is played.
    return {};
  }
}

function timesOf({ state, now }: DeskHost['loop']): Facts {
  const { round, visitSince } = state;
  const visit: Facts = visitSince === null ? {} : { 'This visit': duration(now - visitSince) };
  if (round?.playedBy.kind !== 'people') return visit;
  const [played, limit] = [playedMs(round, now), round.rules.timeLimitMs];
  if (limit === undefined) return { 'Time played': duration(played), ...visit };
  return { 'Time left': duration(Math.ceil((limit - played) / 1000) * 1000), ...visit };
}

function relayOf({ board: { relay, link } }: DeskHost): string {
  if (!relay) return 'None is set up';
  if (link.status !== 'connected') return 'Off: the board is not connected';
  if (relay.isOn === undefined) return 'Not reported by this board';
  return relay.isOn ? 'On' : 'Off';
}

function stepOf(host: DeskHost): Facts {
  const { config, round } = host.loop.state;
  const game = isFixed(config) ? puzzleChoice(config).game : round?.game;
  return {
    ...(stepCount(config) > 1 && { Step: `${config.step} of ${stepCount(config)}` }),
    ...(game && { Game: gameName(host, game.id) }),
  };
}

function boardOf({ cells }: Scene): Html {
  const keys = CELLS.map((cell) => {
    const { colour, symbol, text, label, marks } = cells[cell];
    return html`<div
      role="img"
      aria-label="${label}"
      class="${marks.join(' ')}"
      style="background: rgb(${colour.join(' ')})"
    >
      <small>${CELL_NAMES[cell]}</small>${(text ?? symbol).trim() && html`<b>${text ?? symbol}</b>`}
    </div>`;
  });
  return html`<div class="desk-board" role="group" aria-label="The board">${keys}</div>`;
}

export function silentKeyTexts({ silentCodeKeys }: DeskHost): string[] {
  return silentCodeKeys().map(
    (key) =>
      `Key ${key} may be dead: it is in the code, and has not been pressed for a while. Press it to find out.`,
  );
}

function statusOf(host: DeskHost): Html {
  const { state, scene } = host.loop;
  const held =
    state.solved && `It is solved. Until Reset, the keys do nothing. ${heldRelayText(host)}`;
  return html`${scene && boardOf(scene)}
    ${facts({ ...stepOf(host), ...timesOf(host.loop), ...answerOf(state), Relay: relayOf(host) })}
    ${silentKeyTexts(host).map((text) => html`<p class="trouble">${text}</p>`)}
    <p dir="auto">${held || scene?.message}</p>
    ${state.clue && html`<p class="desk-clue">On their screen: <bdi>${state.clue}</bdi></p>`}`;
}

/** Skip names its step, so that a second tap cannot skip the next. The last step takes Solve. */
function buttonsOf({ config, solved }: ArcadeState): Html {
  const steps = stepCount(config);
  const skip = html`<button name="action" value="skip" ${config.step === steps && 'disabled'}>
    Skip this step
  </button>`;
  const solve = html`<details>
    <summary>Solve it for them</summary>
    <p>This does all that a win does. It opens whatever is wired to the relay.</p>
    <button name="action" value="solve">Solve</button>
  </details>`;
  return html`<input type="hidden" name="step" value="${config.step}" />
    <div class="row">
      ${!solved && html`<button name="action" value="hint">Hint</button>`}
      ${!solved && steps > 1 && skip}
      <button name="action" value="reset">Reset</button>
    </div>
    ${!solved && solve}`;
}

/** The parts that change. The page's script polls for them. */
export function liveParts(host: DeskHost): Html {
  return html`<div data-live class="desk" ${isFixed(host.loop.state.config) && html`data-puzzle`}>
      ${statusOf(host)}
    </div>
    <form data-live method="post">${buttonsOf(host.loop.state)}</form>`;
}

export function desk(host: DeskHost): Html {
  return section(
    'The game in play',
    liveParts(host),
    html`<form method="post">
      <label class="field">
        Clue
        <input
          name="clue"
          type="text"
          maxlength="${MAX_CLUE_LENGTH}"
          autocomplete="off"
          dir="auto"
        />
      </label>
      <div class="row">
        <button name="action" value="clue">Send clue</button>
        <button name="action" value="unclue">Take it down</button>
      </div>
    </form>`,
  );
}
