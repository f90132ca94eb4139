import { expect, it } from 'vitest';
import { createArcade } from '../../src/arcade/arcade.ts';
import { quoted } from '../../src/common/printable.ts';
import { GAMES } from '../../src/games/index.ts';
import { CELL_NAMES } from '../../src/grid/cell.ts';
import { Moment } from '../../src/kit/view.ts';
import { loadLanguage } from '../../src/languages/index.ts';
import { sceneOf } from '../../src/scene/describe.ts';
import { createStyle } from '../../src/scene/style.ts';
import { tuneOf, TUNES } from '../../src/scene/tunes.ts';
import { Player } from '../support/player.ts';

it('gives the clock, presses and minimum, and previews a press', () => {
  const { scene } = new Player({ game: 'squares', position: '111/111/111' })
    .press('A2')
    .wait(20_500);
  expect(scene.clock).toEqual({ seconds: 10, limitSeconds: 30, running: true, urgent: true });
  expect(scene.stats.map(({ label, value }) => `${label} ${value}`)).toEqual([
    'Presses 1',
    'Minimum 5',
  ]);
  expect(scene.cells[4].affects.map((cell) => CELL_NAMES[cell])).toEqual([
    'A2',
    'B1',
    'B2',
    'B3',
    'C2',
  ]);
  expect(scene.announcement).toBe('Pressed A2. Lit: B1, B2, B3, C1, C2, C3.');
});

it('names cells and moves for a screen reader', () => {
  const player = new Player({ game: 'kings' }).press('C1');
  expect([3, 5, 6].map((cell) => player.scene.cells[cell].label)).toEqual([
    'B1, empty, a possible move',
    'B3, empty',
    'C1, Green king, selected',
  ]);
  expect(player.press('B1').scene).toMatchObject({
    announcement: 'Green moved C1 to B1.',
    turn: { label: 'Red to move' },
  });
});

it.each([
  ['squares', 3],
  ['kings', 2],
])('teaches %s with examples that are legal moves', (game, count) => {
  expect(new Player({ game }).scene.examples).toHaveLength(count);
});

it("uses an operator's translation", () => {
  const texts = { 'side.green': 'Vert', 'turn.side': 'À {side} de jouer' };
  expect(new Player({ game: 'kings', texts }).scene.turn.label).toBe('À Vert de jouer');
});

it('has a note of its own for each key, and a tune of its own for each cue', () => {
  const pitches = CELL_NAMES.map(
    (key) =>
      tuneOf(new Player({ game: 'squares', position: '101/010/101' }).press(key).state.events)[0]
        .hz,
  );
  expect(new Set(pitches).size).toBe(9);
  expect(new Set(Object.values(TUNES).map((tune) => JSON.stringify(tune))).size).toBe(
    Object.keys(TUNES).length,
  );
});

it('cannot be muted by a player where the volume is locked', () => {
  expect(new Player({ lockMute: true }).ask('mute').scene).toMatchObject({
    muted: false,
    enabled: { mute: false },
  });
});

it('tells someone who cannot see the board which cells are only half lit', () => {
  const options = { game: 'squares', mode: 'campaign', level: 11, position: '120/000/001' };
  expect(new Player(options).scene.announcement).toBe('New round. Lit: A2. Half lit: A1, C3.');
});

it('teaches three states with rules and examples of three states', () => {
  const { rules, examples } = new Player({ game: 'squares', mode: 'campaign', level: 11 }).scene;
  expect(rules[1]).toMatch(/dark, then violet, then lit/);
  expect([examples[0].before[0].symbol, examples[0].after[0].symbol]).toEqual(['+', '#']);
});

it('shows the rules and lines of the game that waits for its board', () => {
  const player = new Player({ game: 'kings' });
  const playing = player.scene;
  player.state = createArcade(player.state.config, 0, '');
  expect(player.scene).toMatchObject({
    message: 'Waiting for the board…',
    rules: playing.rules,
    lines: playing.lines,
  });
});

it.each([
  ['de', {}, ['R', 'G']],
  ['es', {}, ['R', 'V']],
  ['ar', {}, ['R', 'G']],
  ['en', { 'side.green': 'Team 1', 'side.red': 'Team 2' }, ['R', 'G']],
  ['en', { 'side.green': '🐸 Frogs', 'side.red': '🐞 Beetles' }, ['🐞', '🐸']],
])('gives the two sides different symbols in %s with %j', async (language, texts, symbols) => {
  const { state } = new Player({ game: 'kings' });
  const translation = await loadLanguage(language);
  const options = { effects: 'full', palette: 'standard', texts, language, translation } as const;
  const style = createStyle([GAMES.kings], options);
  const { cells } = sceneOf({ state, style, moment: new Moment(state.now) }, 'none');
  expect([cells[0].symbol, cells[8].symbol]).toEqual(symbols);
});

it('shortens a quoted text between characters', () => {
  expect(quoted('ab🐸🐸', 3)).toBe('"ab…"');
});
