import xterm from '@xterm/headless';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { SHAPES } from '../../src/kit/game.ts';
import { A1, CELLS, nine } from '../../src/grid/cell.ts';
import { changes } from '../../src/terminal/output/painter.ts';
import { initialState } from '../../src/terminal/state.ts';
import { layoutFor } from '../../src/terminal/draw/layout.ts';
import { middleOf } from '../../src/terminal/draw/tile.ts';
import { drawScreen } from '../../src/terminal/draw/drawing.ts';
import { TERMINAL_TEXTS } from '../../src/terminal/texts.ts';
import { sceneAfter, STORIES } from '../kiosk/scenes.ts';
import { holds } from '../support/property.ts';
import { linesOf, mouse, play } from './fake-terminal.ts';
import { SCENES } from './scenes.ts';
import { svgOf } from './svg.ts';

const NO_COLOUR = { TERM: 'xterm-256color', NO_COLOR: '1' };
const { tiles } = layoutFor(80, 24);
const faceOf = ({ cellAt }, cell) => cellAt(middleOf(tiles[cell]).x, middleOf(tiles[cell]).y);
const textIn = (terminal, { x, y, width, height }) =>
  linesOf(terminal)
    .slice(y, y + height)
    .map((line) => line.slice(x, x + width))
    .join('\n');

describe('at 80 by 24', () => {
  it.each(Object.entries(SCENES))('the %s screen has all its texts', async (_, scene) => {
    const { text } = await play(scene);
    const texts = [scene.title, scene.subtitle, scene.message, ...scene.rules, 'Ctrl-C quit'];
    const facts = [
      scene.turn?.label,
      ...scene.panel.map((row) => row.text),
      scene.clock && `${scene.clock.seconds} s`,
    ];
    const stats = scene.stats.map(({ label, value }) => `${label} ${value}`);
    const captionWords = scene.cells.flatMap(({ caption }) => caption.split(' '));
    for (const wanted of [...texts, ...facts, ...stats, ...captionWords]) {
      expect(text().replace(/\s+/g, ' ')).toContain(wanted ?? '');
    }
  });

  it('says when the board is missing, the round paused and the sound off', async () => {
    const { text } = await play({ ...SCENES.squares, board: 'missing', paused: true, muted: true });
    expect(text()).toMatch(/paused +muted +board missing/);
  });

  it('warns before a game is wiped, and shows no board when closed', async () => {
    const [warned, closed] = [STORIES.warning, STORIES.closed].map((story) => sceneAfter(story));
    const { text, show } = await play(warned);
    expect(text()).toContain(warned.warning);
    await show(closed);
    expect(text()).toContain(closed.message);
    expect(text()).not.toContain('╭');
  });

  it('gives each shape a picture of its own on a key', async () => {
    const { terminal, show } = await play(SCENES.squares, { columns: 100, rows: 36 });
    const pictures = new Set();
    for (const shape of SHAPES) {
      await show({
        ...SCENES.squares,
        cells: SCENES.squares.cells.with(0, { ...SCENES.squares.cells[0], shape }) as never,
      });
      pictures.add(svgOf(terminal));
    }
    expect(pictures.size).toBe(SHAPES.length);
  });

  it('lights the keys as the LEDs are lit', async () => {
    const game = await play(SCENES.squares);
    game.screen.showFrame(nine((cell) => [255, cell * 20, 0]));
    await game.wait();
    const shown = CELLS.map((cell) => faceOf(game, cell).getBgColor());
    expect(shown).toEqual(CELLS.map((cell) => 0xff0000 + cell * 20 * 256));
  });

  it('previews what a press would change, under the mouse too', async () => {
    const { type, cellAt } = await play(SCENES.squares);
    const page = cellAt(0, 0).getBgColor();
    const ringed = () =>
      CELLS.filter((cell) => cellAt(tiles[cell].x, tiles[cell].y).getBgColor() !== page);
    expect(ringed()).toEqual([1, 3, 4, 5, 7]);
    await type(mouse('move', middleOf(tiles[A1])));
    expect(ringed()).toEqual([0, 1, 3, 4]);
  });

  it('has a blue border only with the focus', async () => {
    const { type, find, cellAt } = await play(SCENES.squares);
    const blueOfBorder = () => cellAt(find('╭').x, find('╭').y).getFgColor() & 0xff;
    expect(blueOfBorder()).toBe(255);
    await type('\x1b[O');
    expect(blueOfBorder()).toBeLessThan(80);
  });
});

describe('colours', () => {
  it.each([
    [{ TERM: 'tmux-256color', TMUX: 'yes', COLORTERM: 'truecolor' }, 0x0078ff],
    [{ TERM: 'xterm-256color', NO_COLOR: '' }, 33],
    [{ TERM: 'linux' }, 12],
  ])('suit %j', async (env, lit) => {
    const game = await play(SCENES.squares, { env });
    expect(faceOf(game, A1).getBgColor()).toBe(lit);
  });

  it('are left out under NO_COLOR, where symbols, outlines and words tell all', async () => {
    const { seen, terminal } = await play(SCENES.hint, { env: NO_COLOUR });
    const styles = [...seen.writes.join('').matchAll(/\[([\d;]*)m/g)].map((match) => match[1]);
    expect(new Set(styles)).toEqual(new Set(['0', '1', '22']));
    const having = (text) => CELLS.filter((cell) => textIn(terminal, tiles[cell]).includes(text));
    expect(having('###')).toEqual([2, 5, 6, 7, 8]);
    expect(having('╔')).toEqual([4]);
    expect(having('╏')).toEqual([1, 3, 5, 7]);
    expect(having('hint')).toEqual([2]);
  });

  it('are not needed to tell the kings apart, or to see the lines', async () => {
    const { terminal, text } = await play(SCENES.kings, { env: NO_COLOUR });
    const shapeOf = (cell) =>
      textIn(terminal, tiles[cell])
        .replace(/[^▀▄█\n]/g, ' ')
        .trim();
    expect(shapeOf(0)).toContain('█');
    expect(shapeOf(0)).toBe(shapeOf(2));
    expect(shapeOf(0)).not.toBe(shapeOf(6));
    expect(text()).toMatch(/\(·\)─+\(·\)─+\(·\)/);
  });
});

describe('the window', () => {
  it('fills with a larger board when it grows, and clicks follow', async () => {
    const { resize, find, type } = await play(SCENES.squares);
    const spread = () => find('3 C').y - find('7 Q').y;
    const before = spread();
    await resize(160, 50);
    expect(spread()).toBeGreaterThan(2 * before);
    expect(await type(mouse('down', find('3 C')))).toEqual([{ type: 'down', cell: 8 }]);
  });

  it.each([
    [40, 12],
    [20, 6],
    [6, 3],
  ])('shows the position at %i by %i', async (columns, rows) => {
    const { resize, terminal } = await play(SCENES.squares);
    await resize(columns, rows);
    const { tiles: small } = layoutFor(columns, rows);
    expect(CELLS.filter((cell) => textIn(terminal, small[cell]).includes('#'))).toEqual([
      0, 2, 4, 6, 8,
    ]);
  });

  it('shows no piece of the panel when it is too narrow for one', async () => {
    const { text } = await play(SCENES.kings, { columns: 60, rows: 16 });
    expect(text()).not.toContain('██');
  });

  it('marks where a king can go with one star when it is short', async () => {
    const { text } = await play(SCENES.selected, { rows: 20, env: { NO_COLOR: '1' } });
    expect(text()).toMatch(/\*[)\]]/);
    expect(text()).not.toMatch(/\*[)\]]\*/);
  });

  it('of any size can be drawn, and holds all nine cells from 3 by 3 up', async () => {
    const scene = fc.constantFrom(...Object.values(SCENES));
    const depth = fc.constantFrom(1, 4, 8, 24);
    const [columns, rows] = [fc.integer({ min: 1, max: 140 }), fc.integer({ min: 1, max: 50 })];
    await holds(
      fc.property(
        scene,
        columns,
        rows,
        depth,
        fc.boolean(),
        (scene, columns, rows, depth, helpShown) => {
          const { canvas } = drawScreen(
            { ...initialState(), scene, helpShown },
            columns,
            rows,
            depth,
          );
          expect(canvas.glyphs).toHaveLength(columns * rows);
          const { tiles: all, keyHelp } = layoutFor(columns, rows);
          const fits = all[8].x + all[8].width <= columns && keyHelp.y + keyHelp.height <= rows;
          expect(fits || columns < 3 || rows < 3).toBe(true);
        },
      ),
      300,
    );
  });
});

describe('texts', () => {
  it('of the terminal itself can all be replaced', async () => {
    const foreign = (text) =>
      text.replace(/\{\w+\}|([a-z])/gi, (all, letter) => (letter ? 'ж' : all));
    const texts = Object.entries(TERMINAL_TEXTS).map(([id, text]) => [id, foreign(text)]);
    const { screen, show, type, text } = await play(SCENES.attract);
    screen.showTexts('ru', Object.fromEntries(texts));
    for (const scene of [SCENES.hint, SCENES.selected, SCENES.initials]) {
      const ofScene = JSON.stringify(scene, (key, value) =>
        /^(marks|offered|enabled)$/.test(key) ? undefined : value,
      );
      const english = () =>
        text()
          .match(/[A-Za-z][a-z]+/g)
          .filter((word) => !ofScene.includes(word));
      await show({ ...scene, muted: true, paused: true, board: 'missing' });
      expect(english()).toEqual(['Esc']);
      await type('?');
      expect(english()).toEqual(['Esc', 'Tab']);
      await type('?');
    }
  });

  it('are measured by their width on screen', async () => {
    const { terminal, cellAt } = await play({ ...SCENES.squares, message: '全部消してください' });
    const y = linesOf(terminal).findIndex((line) => line.includes('全部消してください'));
    expect(cellAt((80 - 18) / 2, y).getChars()).toBe('全');
  });

  it('never spill out of their place, however long', async () => {
    const long = '長い言葉 and Donaudampfschifffahrt '.repeat(40);
    const cells = nine((cell) => ({ ...SCENES.menu.cells[cell], caption: long }));
    const scene = {
      ...SCENES.menu,
      cells,
      title: long,
      message: long,
      rules: [long, long] as const,
    };
    const { text, cellAt } = await play(scene);
    const { x, y, width, height } = layoutFor(80, 24).border!;
    for (let row = 1; row < height - 1; row += 1) {
      expect(cellAt(x + width - 1, y + row).getChars()).toBe('│');
    }
    expect(text()).toContain('Ctrl-C quit');
  });

  it('cannot give the terminal orders', async () => {
    const order = 'a\x1b]0;owned\x07\x9b2J\u202eb';
    const { screen, seen, wait, text } = await play({
      ...SCENES.squares,
      title: order,
      message: order,
    });
    screen.showNotice(order);
    await wait();
    expect(text().match(/\]0;owned/g)).toHaveLength(3);
    for (const control of ['\x1b]', '\x07', '\x9b', '\u202e']) {
      expect(seen.writes.join('')).not.toContain(control);
    }
  });
});

describe('painting', () => {
  it('waits until the LEDs have had their turn, and makes one write of many changes', async () => {
    const { screen, seen, wait } = await play(SCENES.squares);
    seen.writes.length = 0;
    for (let level = 0; level < 100; level += 1) screen.showFrame(nine(() => [level, 0, 0]));
    expect(seen.writes).toEqual([]);
    await wait();
    expect(seen.writes).toHaveLength(1);
  });

  it('writes nothing when nothing changed, and little when one key did', async () => {
    const { screen, seen, show, wait } = await play(SCENES.squares);
    const whole = seen.writes.splice(0).join('').length;
    await show({ ...SCENES.squares });
    expect(seen.writes).toEqual([]);
    screen.showFrame(
      nine((cell) => (cell === A1 ? [255, 0, 0] : SCENES.squares.cells[cell].colour)),
    );
    await wait();
    expect(seen.writes[0].length).toBeLessThan(whole / 15);
  });

  it('does not pile up on a stalled terminal, and then shows the latest', async () => {
    const { seen, stall, show, wait, text } = await play(SCENES.squares);
    seen.writes.length = 0;
    stall(true);
    for (let count = 1; count <= 20; count += 1)
      await show({ ...SCENES.squares, message: `No. ${count}` });
    expect(seen.writes).toHaveLength(1);
    stall(false);
    await wait();
    expect(text()).toContain('No. 20');
  });

  it('gives the same picture by changes as from scratch', async () => {
    const message = fc.constantFrom('', 'a全部b', '全部消して', 'e\u0301tonné', 'abcdefg');
    const scene = fc.tuple(fc.constantFrom(...Object.values(SCENES)), message);
    const shown = async (text) => {
      const terminal = new xterm.Terminal({ cols: 80, rows: 24, allowProposedApi: true });
      await new Promise<void>((done) => terminal.write(text, done));
      return svgOf(terminal);
    };
    await holds(
      fc.asyncProperty(scene, scene, fc.constantFrom(1, 4, 8, 24), async (first, second, depth) => {
        const [before, after] = [first, second].map(
          ([base, message]) =>
            drawScreen({ ...initialState(false), scene: { ...base, message } }, 80, 24, depth)
              .canvas,
        );
        const byChanges = await shown(changes(null, before) + changes(before, after));
        expect(byChanges === (await shown(changes(null, after)))).toBe(true);
      }),
      25,
    );
  });
});
