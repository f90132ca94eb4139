import { createArcade, step } from '../../src/arcade/arcade.ts';
import { GAMES } from '../../src/games/index.ts';
import { bestMove } from '../../src/arcade/round.ts';
import { statusOf } from '../../src/arcade/status.ts';
import { arcadeConfig, readsPosition } from '../../src/arcade/config.ts';
import { parseCell } from '../../src/grid/cell.ts';
import { formatMove } from '../../src/kit/rules.ts';
import { sceneOf } from '../../src/scene/describe.ts';
import { lightsOf } from '../../src/scene/lights.ts';
import { Moment } from '../../src/kit/view.ts';
import { createStyle } from '../../src/scene/style.ts';

/** Someone at the arcade, in virtual time. With a `game`, or its id, its first round has begun. */
export class Player {
  state;
  style;
  events = [];

  constructor(options = {} as Record<string, never> | object) {
    const { game, mode, level = 1, position, ...rest } = options as Record<string, never>;
    const {
      opponent = 'human',
      side = 'green',
      effects = 'full',
      palette = 'standard',
      texts = {},
    } = rest;
    const chosen = typeof game === 'string' ? GAMES[game as 'squares'] : game;
    const choice = chosen && {
      game: chosen,
      mode: mode ?? chosen.modes[0].id,
      level,
      opponent,
      side,
    };
    const opening = choice ? { choice, position } : undefined;
    const { position: fixed, ...puzzle } = (rest.puzzle ?? {}) as Record<string, never>;
    const reader = () =>
      (rest.games ?? [GAMES.squares, GAMES.kings]).find((one) => readsPosition(one, fixed));
    const config = arcadeConfig({
      games: [GAMES.squares, GAMES.kings],
      intros: effects !== 'off',
      seed: 1,
      sessionId: 'test',
      opening,
      ...rest,
      puzzle: fixed
        ? { ...puzzle, steps: [{ game: chosen ?? reader(), position: fixed }] }
        : puzzle,
    });
    this.style = createStyle([...Object.values(GAMES), ...config.games], {
      effects,
      palette,
      texts,
    });
    this.state = createArcade(config, 0, '2026-03-14');
    this.send({ type: 'ready' });
  }

  send(input, afterMs = 0) {
    this.state = step(this.state, input, this.state.now + afterMs);
    this.events.push(...this.state.events);
    return this;
  }

  /** The same player, free to do something else from here on. */
  fork() {
    return Object.assign(Object.create(Player.prototype), this, { events: [] });
  }

  wait(ms) {
    return this.send({ type: 'tick' }, ms);
  }

  ask(type) {
    return this.send({ type });
  }

  each(type, keys) {
    for (const key of keys.split(/[ -]/)) this.send({ type, cell: parseCell(key) });
    return this;
  }

  /** Whole presses, as from a keyboard: `press('C1-B1 A1-B2')`. */
  press(keys) {
    return this.each('press', keys);
  }

  down(keys) {
    return this.each('down', keys);
  }

  up(keys) {
    return this.each('up', keys);
  }

  /** Unhurried presses on the board itself. */
  tap(keys) {
    for (const key of keys.split(/[ -]/)) this.wait(420).down(key).wait(80).up(key);
    return this;
  }

  hold(key) {
    return this.down(key).wait(1100).up(key);
  }

  best() {
    return formatMove(bestMove(this.state.round));
  }

  solve() {
    for (let moves = 0; !this.state.round.end; moves++) {
      if (moves > 200) throw new Error(`Best play gets nowhere in the phase ${this.status.phase}`);
      this.press(this.best());
    }
    return this;
  }

  get status() {
    return statusOf(this.state);
  }

  eventsOf(...types) {
    return this.events.filter(({ type }) => types.includes(type));
  }

  get records() {
    return this.events.filter(({ type }) => type === 'finished').map(({ record }) => record);
  }

  get cues() {
    return this.events.filter(({ type }) => type === 'cue').map(({ cue }) => cue);
  }

  view() {
    return { state: this.state, style: this.style, moment: new Moment(this.state.now) };
  }

  get lights() {
    return lightsOf(this.view());
  }

  get scene() {
    return sceneOf(this.view(), 'none');
  }

  /** The captions of the lit keys. */
  get menu() {
    return this.scene.cells.map(({ caption }) => caption).filter(Boolean);
  }
}

/** A frame as a position: 1 where the brightest channel is over `above`. */
export function litCells(frame, above = 0) {
  const digits = frame.map((colour) => Number(Math.max(...colour) > above)).join('');
  return digits.match(/.../g).join('/');
}

/** A frame as Three Kings' rows, by each light's strongest channel. */
export function kingsShown(frame) {
  const letters = frame.map(([red, green]) => (red === green ? '.' : red > green ? 'R' : 'G'));
  return letters.join('').match(/.../g).join('/');
}

/** Green and Red step out and back twice, so that the start comes up a third time. */
export const DRAWN_GAME = 'C1-B1 A3-B3 B1-C1 B3-A3 C1-B1 A3-B3 B1-C1 B3-A3';

/** Red's first move loses, and Green makes row B. */
export const GREEN_WINS = 'C1-B1 A1-B2 C3-B3 B2-A1 C2-B2';
