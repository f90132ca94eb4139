import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { createSimBoard } from '../../src/board/sim.ts';
import { randomFor } from '../../src/kit/random.ts';
import { GAMES } from '../../src/games/index.ts';
import { CELL_NAMES, nine } from '../../src/grid/cell.ts';
import { BLACK, WHITE } from '../../src/grid/colour.ts';
import { startArcade } from '../../src/engine/start-arcade.ts';
import { Outputs } from '../../src/engine/outputs.ts';
import { lampsOf } from '../../src/scene/lamps.ts';
import { toLedFrame } from '../../src/scene/lights.ts';
import { FRAME_MS, worstFlashRate } from '../support/flashes.ts';
import { GREEN_WINS, Player } from '../support/player.ts';
import chase from '../support/plug-in.mjs';
import { holds } from '../support/property.ts';

const RED = [255, 0, 0];
const lampFrame = (lamps) => lamps.map((isOn) => (isOn ? WHITE : BLACK));

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A board and a screen that keep the latest of each kind of picture. */
function watcher(lighting) {
  const seen = {} as Record<string, never[]>;
  const board = Object.assign(Object.create(createSimBoard()), {
    lighting,
    show: (leds, lamps) => Object.assign(seen, { leds, lamps: lampFrame(lamps ?? nine(() => 0)) }),
  });
  const display = {
    showFrame: (frame) => Object.assign(seen, { frame: toLedFrame(frame, 100) }),
    showScene: ({ cells }) => Object.assign(seen, { cells, faces: cells.map((one) => one.colour) }),
    close: async () => {},
  };
  return { seen, board, display };
}

function play(game, lighting = 'colour') {
  const { seen, board, display } = watcher(lighting);
  const arcade = startArcade({ board, play: game, position: '0', effects: 'off' });
  arcade.addDisplay(display);
  onTestFinished(() => arcade.stop());
  const film = (ms, eachFrame = (_index) => {}) =>
    Array.from({ length: ms / FRAME_MS }, (_, index) => {
      eachFrame(index);
      vi.advanceTimersByTime(FRAME_MS);
      return { ...seen };
    });
  return { arcade, seen, film };
}

const rateOf = (shots, output) => worstFlashRate(shots.map((shot) => shot[output]));

/** A game in real time whose every cell turns over each `stepMs` until `untilMs`, and at a press. */
const blinker = (stepMs, untilMs = Infinity) => ({
  ...chase,
  rules: {
    ...chase.rules,
    parse: () => ({ ok: true, value: { steps: 0, presses: 0 } }),
    format: () => '0',
    moves: () => [[0]],
    best: undefined,
    play: ({ steps, presses }) => ({ steps, presses: presses + 1 }),
    outcome: () => undefined,
    nextChange: ({ steps }) => (steps * stepMs < untilMs ? (steps + 1) * stepMs : Infinity),
    advance: ({ presses }, ms) => ({ presses, steps: Math.floor(Math.min(ms, untilMs) / stepMs) }),
  },
  look: ({ steps, presses }) => nine(() => ((steps + presses) % 2 ? RED : 'dark')),
});

it.each([
  ['a beat', ({ moment }) => moment.beat(0, 50) % 2],
  ['a wave', ({ moment }) => moment.wave(0, 70)],
])('slows `lights` that strobe on %s, however fast keys are pressed', (_, level) => {
  const lights = (_still, view) => nine(() => [Math.round(255 * level(view)), 0, 0]);
  const { arcade, film } = play({ ...chase, lights });
  const shots = film(4000, (index) => index % 5 === 0 && arcade.send({ type: 'press', cell: 8 }));
  for (const output of ['leds', 'frame']) {
    expect(rateOf(shots, output)).toBeLessThanOrEqual(3);
    expect(rateOf(shots.slice(100), output)).toBe(1);
  }
});

it('slows a `look` that alternates, on every output', async () => {
  await holds(
    fc.property(fc.integer({ min: 10, max: 120 }), (stepMs) => {
      const { arcade, film } = play(blinker(stepMs), 'lamps');
      const shots = film(3008);
      arcade.stop();
      for (const output of ['leds', 'lamps', 'frame', 'faces']) {
        expect(rateOf(shots, output)).toBeLessThanOrEqual(3);
        expect(rateOf(shots, output)).toBeGreaterThanOrEqual(1);
      }
    }),
    8,
  );
});

it('shows the last picture of a strobe, and then sleeps', () => {
  const { seen, film } = play(blinker(50, 350), 'lamps');
  expect(film(400).at(-1).leds[0]).toEqual(BLACK);
  film(1008);
  expect([seen.leds[0], seen.lamps[0], seen.faces[0]]).toEqual([RED, WHITE, RED]);
  expect(vi.getTimerCount()).toBe(0);
});

it('answers a press at once in a cell that is at the limit', () => {
  const { arcade, seen, film } = play(blinker(50, 300), 'lamps');
  film(320);
  for (const colour of [RED, BLACK, RED]) {
    arcade.send({ type: 'press', cell: 0 });
    expect([seen.leds[0], seen.lamps[0]]).toEqual([colour, colour === RED ? WHITE : BLACK]);
    vi.advanceTimersByTime(0);
    expect(seen.faces[0]).toEqual(colour);
  }
});

describe.each(['colour', 'lamps'])('on a board with %s, the limit changes nothing', (lighting) => {
  const random = randomFor('keys');
  const anyKey = () => CELL_NAMES[random(9)];
  const best = (player) => {
    const { game, position } = player.state.round;
    return CELL_NAMES[game.rules.best(position)[0]?.[0]];
  };
  const kingsKeys = () => {
    const keys = GREEN_WINS.split(/[ -]/);
    return () => keys.shift();
  };
  it.each([
    ['attract mode', { games: Object.values(GAMES) }, 40_000, () => {}],
    ['Squares, won', { game: 'squares' }, 8000, best],
    ['Squares, lost', { game: 'squares' }, 35_000, anyKey],
    ['Three Kings', { game: 'kings' }, 16_000, kingsKeys()],
    ['Echo', { game: 'echo' }, 16_000, best],
    ['Moles', { game: 'moles' }, 35_000, best],
  ])('in %s', (_, options, ms, choose) => {
    const player = new Player({ ...options, colour: lighting === 'colour' });
    const { seen, board, display } = watcher(lighting);
    const appearance = { style: player.style, brightness: 100, language: 'en', texts: {} };
    const outputs = new Outputs(board, appearance, (error) => expect(error).toBeUndefined());
    outputs.add(display);
    const [shown, drawn] = [[], []];
    for (let frame = 0; frame < ms / 32; frame++) {
      const key = frame % 16 === 0 && !player.state.round?.end && choose(player);
      if (key) player.press(key);
      outputs.light(player.state, player.state.now);
      shown.push(lighting === 'lamps' ? seen.lamps : seen.leds);
      drawn.push(
        lighting === 'lamps' ? lampFrame(lampsOf(player.view())) : toLedFrame(player.lights, 100),
      );
      if (frame % 4 === 0) {
        outputs.describe(player.state, player.state.now, 'none');
        shown.push(seen.cells);
        drawn.push(player.scene.cells);
      }
      player.wait(32);
    }
    expect(shown).toEqual(drawn);
  });
});
