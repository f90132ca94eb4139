import { describe, expect, it } from 'vitest';
import { defineGame, nine, parseRows } from 'ninelight/game';
import { replayRound } from '../../src/arcade/replay.ts';
import { createSimBoard, startArcade } from '../../src/core.ts';
import { completeGame } from '../../src/kit/complete.ts';
import { loadLanguage } from '../../src/languages/index.ts';
import { createStyle } from '../../src/scene/style.ts';
import { soundOf } from '../../src/scene/tunes.ts';
import { Engine } from '../../src/engine/engine.ts';
import { EventStream } from '../../src/engine/events.ts';
import { Player } from '../support/player.ts';

const tap = defineGame({
  id: 'tap',
  deal: () => ({ lit: 0, hits: 0 }),
  rules: {
    play: ({ lit, hits }, [key]) => (key === lit ? { lit: lit + 1, hits: hits + 1 } : undefined),
    outcome: ({ hits }) => (hits === 3 ? { result: 'won' } : undefined),
  },
  look: ({ lit }) => nine((cell) => (cell === lit ? 'lit' : 'dark')),
});

const organ = defineGame({
  id: 'organ',
  endless: true,
  deal: () => [] as number[],
  rules: {
    play: (down, [key]) => [...down, key],
    release: (down, key) => down.filter((one) => one !== key),
  },
  look: (down) => nine((cell) => (down.includes(cell) ? 'lit' : 'dark')),
  tone: (down) => (down.length > 0 ? 400 + down.at(-1) : undefined),
});

function playing(definition, options = {}) {
  const game = completeGame(definition);
  return new Player({ game, games: [game], ...options });
}

describe('the short form', () => {
  it('has a title, JSON positions, undo and a replay', () => {
    const player = playing(tap).press('A1 A2').ask('undo');
    expect([player.scene.title, player.status.position]).toEqual(['tap', '{"lit":1,"hits":1}']);
    const [record] = player.press('A2 A3').records;
    const replay = new Player({ games: [tap], opening: { replay: record } }).wait(10_000);
    expect(replay.status).toMatchObject({ phase: 'won', position: '{"lit":3,"hits":3}' });
  });

  it('plays itself in attract mode', () => {
    expect(new Player({ games: [tap] }).wait(3400).state.round.end.result).toBe('won');
  });

  it.each(['A1', 'null', '101010101', '[1]'])('refuses the position %s', (text) => {
    expect(completeGame(tap).rules.parse(text)).toEqual({
      ok: false,
      error: expect.stringContaining('{"lit":0,"hits":0}'),
    });
  });
});

describe('screens', () => {
  const pink = [255, 0, 90];
  const tile = { look: pink, label: '7', shape: 'star' };

  it("get labels, shapes and a panel in the game's own colours", () => {
    const panel = () => ['Guesses', { text: 'Goal', board: nine(() => tile) }];
    const { scene } = playing({ ...tap, look: () => nine(() => tile), panel });
    const face = { colour: pink, text: '7', shape: 'star' };
    expect(scene.cells[0]).toMatchObject({ ...face, label: 'A1, lit, 7' });
    expect(scene.panel[0]).toEqual({ text: 'Guesses', board: null });
    expect(scene.panel[1].board.cells[8]).toMatchObject(face);
    expect(scene.panel[1].board.label).toContain('C3, lit, 7');
  });

  it('offer Colour only to a game with lit cells', () => {
    expect(playing(tap).scene.offered).toContain('colour');
    expect(playing({ ...tap, look: () => nine(() => tile) }).scene.offered).not.toContain('colour');
  });

  it('show a running clock only where time ranks', () => {
    const { scene } = playing({ ...tap, ranking: 'time' }).wait(2500);
    expect(scene.stopwatch).toEqual({ seconds: 2, running: true });
    expect(playing(tap).scene.stopwatch).toBeNull();
  });

  it('keep line breaks', () => {
    const words = { prompt: () => 'One\nTwo' };
    expect(playing({ ...tap, words }).scene.message).toBe('One\nTwo');
  });

  it.each([
    [{ x: 'Crosses', o: 'Noughts' }, 'Crosses to move'],
    [{ x: '{side} pawn', o: '{side} rook' }, 'Green to move'],
    [{ x: 'pawn', o: 'pawn' }, 'Green to move'],
  ])('call the sides of %o by the right name', (texts, label) => {
    const pieces = { green: { name: 'x' }, red: { name: 'o' } };
    const rules = { ...tap.rules, turn: () => 'green' };
    expect(playing({ ...tap, rules, pieces, texts }).scene.turn.label).toBe(label);
  });
});

describe('a secret', () => {
  const safe = (answer) => ({
    id: 'safe',
    secret: true,
    deal: () => ({ answer, last: -1 }),
    rules: {
      play: (position, [last]) => ({ ...position, last }),
      outcome: ({ last }) => (last === answer ? { result: 'won' } : undefined),
      best: () => [[answer]],
    },
    look: ({ last }) => nine(() => (last === answer ? 'lit' : 'dark')),
  });

  it('looks and sounds the same whatever it is, and whichever key is pressed', () => {
    const seen = (answer, keys) => {
      const player = playing(safe(answer));
      const steps = [() => player.press(keys), () => player.ask('hint'), () => player.ask('undo')];
      return steps.map((step) => [step().scene, player.status, player.lights, player.state.events]);
    };
    expect(seen(0, 'C1 C2')).toEqual(seen(1, 'B3 B1'));
  });

  it('reaches the journal, and no listener', async () => {
    const { state, style } = playing(safe(4));
    const [events, heard, stored] = [new EventStream(), [], []];
    events.subscribe((event) => heard.push(event));
    const appearance = { style, brightness: 100, language: 'en', texts: {} };
    const journal = {
      append: async (record) => (stored.push(record), { id: 'x', saved: true }),
      rankOf: () => ({}),
      startVisit() {},
      endVisit() {},
    } as never;
    const engine = new Engine({
      board: createSimBoard(),
      config: state.config,
      appearance,
      appearanceIn: async () => appearance,
      events,
      journal,
    });
    engine.start();
    await engine.playLines(['hint', 'press B2']);
    await events.flush();
    engine.stop();
    expect(stored).toMatchObject([{ start: '{"answer":4,"last":-1}', result: 'won' }]);
    expect(heard.map(({ type }) => type)).toContain('finished');
    expect(JSON.stringify(heard)).not.toMatch(/answer|B2/);
  });
});

describe('releases', () => {
  it('make chords, and a held key does not open the menu', () => {
    const player = playing(organ).down('A1 B2').wait(5000);
    expect(player.status).toMatchObject({ phase: 'playing', position: '[0,4]' });
    expect(player.up('A1').status.position).toBe('[4]');
  });

  it('follow a whole press, and come before the same key goes down again', () => {
    const player = playing(organ).press('A1').wait(200).press('A1').wait(200);
    expect(player.status.position).toBe('[0]');
    expect(player.wait(100).status.position).toBe('[]');
  });

  it.each([
    [[], 'A1 C3'],
    [[0], 'A2 C3'],
  ])('with the dead keys %o, let %s open the menu once', (deadKeys, keys) => {
    const player = playing(organ, { deadKeys });
    expect(player.scene.menuHelp).toContain(keys.replace(' ', ' and '));
    expect(player.down(keys).wait(2000).status).toMatchObject({ phase: 'menu', position: '[]' });
    expect(player.wait(9000).status.phase).toBe('playing');
  });

  it('keep a larger chord for the game', () => {
    expect(playing(organ).down('A1 B2 C3').wait(3000).status.phase).toBe('playing');
  });

  it('are made for the player when the board goes away', () => {
    const player = playing(organ).down('B2').send({ type: 'link', connected: false }).wait(1);
    expect(player.status.position).toBe('[]');
  });

  it('hold a note until its key is let go', () => {
    const player = playing(organ);
    const sound = (act) => soundOf(player.state, act().state);
    expect(sound(() => player.down('B2'))).toEqual([{ hz: 404, ms: 20_000 }]);
    expect(sound(() => player.wait(900))).toBeUndefined();
    expect(sound(() => player.up('B2'))).toEqual([]);
  });

  it('are recorded and replayed', () => {
    const outcome = (down) => (down.length === 2 ? { result: 'won' } : undefined);
    const game = completeGame({
      ...organ,
      endless: false,
      rules: { ...organ.rules, outcome },
    } as never);
    const [record] = playing(game).tap('A1').down('A2 A3').records;
    expect(record.moves.map(([, move]) => move)).toEqual(['A1', 'up A1', 'A2', 'A3']);
    expect(replayRound([game], record, 0).ok).toBe(true);
    const replay = new Player({ games: [game], opening: { replay: record } }).wait(600);
    expect(replay.status).toMatchObject({ phase: 'won', position: '[1,2]' });
  });
});

describe('endless play', () => {
  it('has no counters and no last move, and keeps little', () => {
    const player = playing(organ);
    for (let count = 0; count < 1100; count++) player.down('B2').up('B2');
    expect(player.scene).toMatchObject({ stats: [], clock: null, stopwatch: null, ending: null });
    expect([player.state.round.history.length, player.state.round.log]).toEqual([100, []]);
  });

  it('ends with its visit, and stores no round', () => {
    const player = playing(organ, { abandonAfterMs: 30_000 }).tap('A1').wait(31_000);
    expect(player.status.phase).toBe('attract');
    expect(player.eventsOf('visitEnded', 'abandoned', 'finished')).toMatchObject([
      { type: 'visitEnded' },
    ]);
  });

  it('ends at closing time', () => {
    const player = playing(organ).down('A1').send({ type: 'hours', closed: true });
    expect(player.status.phase).toBe('closed');
  });
});

describe("a game's translations", () => {
  const de = { 'game.tap': 'Tippen', 'refusal.no_move': 'Daneben' };
  const texts = { 'refusal.no_move': 'Missed' };

  it.each([
    ['inline', 'de', { de }],
    ['loaded', 'de-CH', async () => ({ default: { de } })],
    ['in a language that is not shipped', 'nl', { nl: de }],
  ])('apply to it alone, %s', async (_, language, translations) => {
    const game = completeGame({ ...tap, texts, translations });
    const translation = await loadLanguage(language, [game]);
    const options = { effects: 'full', palette: 'standard', texts: {}, translation } as const;
    const style = createStyle([game], options);
    expect(style.say('game.tap')).toBe('Tippen');
    expect(style.forGame(game).say('refusal.no_move')).toBe('Daneben');
    expect(style.say('refusal.no_move')).not.toBe('Daneben');
  });

  it('that fail to load leave the rest in force', async () => {
    const game = { id: 'tap', translations: () => Promise.reject(new Error('gone')) };
    expect((await loadLanguage('de', [game]))['stat.moves']).toBe('Züge');
  });

  it('reach the displays of startArcade', async () => {
    const play = { ...tap, translations: { de } };
    const arcade = startArcade({ board: createSimBoard(), play, language: 'de' });
    let title;
    arcade.addDisplay({ showScene: (scene) => (title = scene.title), close: async () => {} });
    await expect.poll(() => title).toBe('Tippen');
    arcade.stop();
  });
});

it("reads a plug-in's rows as they are pasted from a word processor", () => {
  const read = (text) => parseRows(text, (mark) => (/[X.]/.test(mark) ? mark : undefined), '');
  expect(read('“X../…/..X”\u200e')).toEqual({ ok: true, value: Array.from('X.......X') });
  expect(read('X'.repeat(201))).toEqual({
    ok: false,
    error: 'A position has at most 200 characters.',
  });
});
