import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { A1, A2, A3, B1, B2, B3, C1, C2, C3, CELLS } from '../../src/grid/cell.ts';
import { SAVE_KEY } from '../../src/grid/input.ts';
import { eventOf } from '../../src/terminal/input/events.ts';
import { createSplitter } from '../../src/terminal/input/splitter.ts';
import { holds } from '../support/property.ts';
import { mouse, play } from './fake-terminal.ts';
import { SCENES } from './scenes.ts';

const ESC = '\x1b';
const [UP, DOWN, RIGHT, LEFT, HOME] = ['A', 'B', 'C', 'D', 'H'].map((end) => `${ESC}[${end}`);
const presses = (...cells) => cells.map((cell) => ({ type: 'press', cell }));
const escaped = (words: string) => words.split(' ').map((word) => ESC + word);

describe('the nine cells', () => {
  it.each([
    ['digits laid out as the keypad', '789456123'.split('')],
    ['the letter block', 'qweasdzxc'.split('')],
    ['the letter block with Caps Lock on', 'QWEASDZXC'.split('')],
    ['the letter block of a German keyboard', 'qweasdyxc'.split('')],
    ['keys that arrive in one read', ['789456123']],
    ['Num Lock off in xterm', escaped('[H [A [5~ [D [E [C [F [B [6~')],
    ['Num Lock off with application cursor keys', escaped('OH OA [5~ OD OE OC OF OB [6~')],
    ['Num Lock off on the Linux console', escaped('[1~ [A [5~ [D [G [C [4~ [B [6~')],
    ['application keypad mode', escaped('Ow Ox Oy Ot Ou Ov Oq Or Os')],
    [
      'the kitty protocol',
      escaped('[57423u [57419u [57421u [57417u [E [57418u [57424u [57420u [57422u'),
    ],
  ])('are pressed by %s', async (_, keys) => {
    const { type } = await play(SCENES.squares);
    expect(await type(...keys)).toEqual(presses(...CELLS));
  });
});

describe('the letter block', () => {
  it('is shown with Y once the player has used Y', async () => {
    const { type, text } = await play(SCENES.squares);
    await type('y');
    expect(text()).toMatch(/1 Y[^]*QWE ASD YXC/);
  });

  it.each(['azeqsdwxc', "',.aoe;qj", 'uiojklnm,'])('can be set to %s', async (letterKeys) => {
    const { type, text } = await play(SCENES.squares, { letterKeys });
    expect(await type(...letterKeys.split(''))).toEqual(presses(...CELLS));
    expect(text()).toContain(`7 ${letterKeys[0].toUpperCase()}`);
  });

  it.each([
    ['qweasdzxc', true],
    ['uiojklnm,', false],
  ])('as %s, leaves the help with only the shortcuts that work', async (letterKeys, listed) => {
    const { type, text } = await play(SCENES.squares, { letterKeys });
    await type('?');
    const shortcuts = ['start a new round', 'hint, undo', 'mute or unmute'];
    expect(shortcuts.map((words) => text().includes(words))).toEqual([listed, listed, listed]);
  });

  it('keeps its Y when a board is offered', async () => {
    const { screen, type, text } = await play(SCENES.squares);
    const onYes = vi.fn();
    await type('y');
    screen.ask('Use it?', onYes);
    expect(await type('y')).toEqual(presses(C1));
    expect(text()).toContain('! yes');
    await type('!');
    expect(onYes).toHaveBeenCalledOnce();
  });
});

describe('arrows', () => {
  it('count as activity, as does reading the help', async () => {
    const { type, seen } = await play(SCENES.squares);
    expect(await type(UP, LEFT, '?', 'p')).toEqual([]);
    expect(seen.activity).toBe(4);
  });

  it('move the cursor, stop at the edges, and press with Enter or Space', async () => {
    const { type } = await play(SCENES.squares);
    expect(await type(UP, UP, LEFT, LEFT, '\r')).toEqual(presses(A1));
    expect(await type(RIGHT, RIGHT, RIGHT, DOWN, ' ')).toEqual(presses(B3));
  });

  it('press cells after a keypad corner, say so, and go back with Enter', async () => {
    const { type, text } = await play(SCENES.squares);
    expect(await type(HOME, DOWN)).toEqual(presses(A1, C2));
    expect(text()).toContain('arrows press');
    expect(await type('\r', LEFT, '\r')).toEqual(presses(C1));
    expect(text()).not.toContain('arrows press');
  });

  it('change their job with Tab', async () => {
    const { type } = await play(SCENES.squares);
    expect(await type('\t', LEFT, '\t', UP, '\r')).toEqual(presses(B1, A1));
  });

  it('stay with the cursor on a terminal that tells them from the keypad', async () => {
    const { type } = await play(SCENES.squares);
    expect(await type(`${ESC}[57419u`, `${ESC}[E`, DOWN, '\r')).toEqual(presses(A2, B2, C2));
  });
});

describe('the mouse', () => {
  it('sends down and up, so that a held button opens the menu', async () => {
    const { type, find } = await play(SCENES.squares);
    expect(await type(mouse('down', find('3 C')))).toEqual([{ type: 'down', cell: C3 }]);
    expect(await type(mouse('up', { x: 0, y: 0 }))).toEqual([{ type: 'up', cell: C3 }]);
  });

  it.each([
    ['the window loses the focus', `${ESC}[O`],
    ['the player quits', '\x03'],
    ['the release was lost and another press comes', mouse('down', { x: 0, y: 0 })],
  ])('lets go of its cell when %s', async (_, key) => {
    const { type, find } = await play(SCENES.squares);
    expect((await type(mouse('down', find('9 E')), key)).at(-1)).toEqual({ type: 'up', cell: A3 });
  });

  it('presses nothing with the wheel, another button or a move', async () => {
    const { type, find } = await play(SCENES.squares);
    const { x, y } = find('5 S');
    expect(
      await type(...[64, 65, 1, 2, 35].map((code) => `${ESC}[<${code};${x};${y + 1}M`)),
    ).toEqual([]);
  });

  it('works where the terminal has only the old reports, whose bytes look like keys', async () => {
    const { type, find } = await play(SCENES.squares);
    const { x, y } = find('6 D');
    const place = String.fromCharCode(33 + x, 33 + y);
    expect(await type(`${ESC}[M ${place}`, `${ESC}[M#${place}`)).toEqual([
      { type: 'down', cell: B3 },
      { type: 'up', cell: B3 },
    ]);
  });

  it('works the key help as buttons', async () => {
    const { type, find } = await play(SCENES.squares);
    expect(await type(mouse('down', find('hint')))).toEqual([{ type: 'hint' }]);
  });
});

describe('other keys', () => {
  it('ask for actions', async () => {
    const { type } = await play(SCENES.squares);
    const sent = await type('n', 'K', 'h', 'u', 'm', ESC, `${ESC}[27u`);
    expect(sent.map((input) => input.type).join()).toBe('start,colour,hint,undo,mute,menu,menu');
  });

  it.each(['\x03', '\x04', `${ESC}[99;5u`, `${ESC}[99;133u`, `${ESC}[1;\x03`, `${ESC}\x03`])(
    'quit with %j',
    async (key) => {
      const { type, seen } = await play(SCENES.squares);
      await type(key);
      expect(seen.quits).toEqual(['asked']);
    },
  );

  it('show the help, which the next key only closes', async () => {
    const { type, text } = await play(SCENES.squares);
    await type('?');
    expect(text()).toContain('Num Lock');
    expect(await type('7', '8')).toEqual(presses(A2));
    expect(text()).toContain('Presses');
  });

  it.each([
    'p',
    'h',
    '\r',
    '\t',
    '\x7f',
    UP,
    `${ESC}OP`,
    '\xc3\xa9',
    mouse('down', { x: 0, y: 0 }),
  ])('wake attract mode with %j', async (key) => {
    const { type } = await play(SCENES.attract);
    expect(await type(key)).toEqual(presses(B2));
  });

  it('do nothing in a replay but quit', async () => {
    const { type, seen, text } = await play(SCENES.squares, { readOnly: true });
    expect(await type('7', 'n', '\r', mouse('down', { x: 10, y: 4 }))).toEqual([]);
    expect(text()).not.toContain('hint');
    expect(seen.quits).toEqual([]);
    await type('q');
    expect(seen.quits).toEqual(['asked']);
  });
});

describe('initials', () => {
  it('are typed with any letters, corrected, and saved with Enter', async () => {
    const { type } = await play(SCENES.initials);
    const sent = ['Q', 'QN', 'QNX', 'QNX', 'QN', 'QNH'].map((text) => ({ type: 'letters', text }));
    expect(await type('qnxy', '\x7f', 'h')).toEqual(sent);
    expect(await type(UP, '\r')).toEqual(presses(SAVE_KEY));
  });

  it('are shown as the keys have changed them since they were typed', async () => {
    const { type, show, text } = await play(SCENES.initials);
    await type('zo', '7');
    await show({ ...SCENES.initials, initials: 'AO ' });
    expect(text()).toContain('│ A │ │ O │ │ _ │');
  });

  it('get from Enter what the key help says', async () => {
    const { type, text } = await play(SCENES.initials);
    await type(UP);
    expect(text()).toContain('Enter press');
    expect(await type('\r', '7')).toEqual(presses(A2, A1));
    expect(text()).toContain('Enter save');
    expect(await type('\r')).toEqual(presses(SAVE_KEY));
  });

  it('put off an offer, whose Esc would skip them', async () => {
    const { screen, show, wait, text } = await play(SCENES.initials);
    screen.ask('Is COM3 your board?', () => undefined);
    await wait();
    expect(text()).not.toContain('Esc no');
    await show(SCENES.squares);
    expect(text()).toContain('Esc no');
  });

  it('let no key accept an offer that is not shown', async () => {
    const { screen, type } = await play(SCENES.initials, { letterKeys: 'qweasdyxc' });
    const onYes = vi.fn();
    screen.ask('Is COM3 your board?', onYes);
    await type('y', '!');
    expect(onYes).not.toHaveBeenCalled();
  });

  it('can be set with the digits, or skipped with Esc', async () => {
    const { type } = await play(SCENES.initials);
    expect(await type('7', ESC)).toEqual([...presses(A1), { type: 'initials', text: '' }]);
  });

  it('are forgotten when their screen goes', async () => {
    const { type, show } = await play(SCENES.initials);
    await type('ab');
    await show(SCENES.squares);
    await show(SCENES.initials);
    expect(await type('c')).toEqual([{ type: 'letters', text: 'C' }]);
  });
});

describe('an offer', () => {
  it.each([
    ['y', 1],
    [ESC, 0],
  ])('stays while play goes on, until %j', async (answer, accepted) => {
    const { screen, type, text } = await play(SCENES.squares);
    const onYes = vi.fn();
    screen.ask('A board is on COM3. Use it?', onYes);
    expect(await type('7')).toEqual(presses(A1));
    expect(text()).toMatch(/Use it\?\s+Y yes, Esc no/);
    expect(await type(answer, 'y')).toEqual(presses(C1));
    expect(onYes).toHaveBeenCalledTimes(accepted);
    expect(text()).not.toContain('COM3');
  });
});

describe('nothing is pressed by', () => {
  it.each([
    ['a paste', [`${ESC}[200~sad 789\r\x03${ESC}[A${ESC}[201~`]],
    ['a paste in pieces', [`${ESC}[20`, '0~qwe', `asd${ESC}`, '[201', '~']],
    ['a long paste that the terminal did not mark', ['a sad sequence of 123 words\r'.repeat(3)]],
    ['Alt with a key', [`${ESC}a`, `${ESC}${UP}`, `${ESC}[97;3u`]],
    ['function keys', escaped('OQ OS [15~ [[A [[C [2$ [1;5H O2Q')],
    ['letters of other alphabets', [Buffer.from('éяあ😀').toString('latin1')]],
    ['an arrow whose last letter is late', [`${ESC}[`, 'A', `${ESC}O`, 'D']],
  ])('%s', async (_, keys) => {
    const { type, seen } = await play(SCENES.squares);
    expect(await type(...keys)).toEqual([]);
    expect(seen.quits).toEqual([]);
    expect(await type('3')).toEqual(presses(C3));
  });

  it('the tail of an arrow whose ESC came long before', async () => {
    const { type } = await play(SCENES.squares);
    expect(await type(ESC, '[A')).toEqual([{ type: 'menu' }]);
  });
});

describe('any bytes', () => {
  const fragments = [ESC, ESC, '[', 'O', 'M', '<', ';', '~', 'u', 'A', '0', '7', '200~', '201~'];
  const noise = fc
    .array(fc.oneof(fc.constantFrom(...fragments), fc.string({ unit: 'binary', maxLength: 2 })), {
      size: 'medium',
    })
    .map((parts) => Buffer.from(parts.join('')).subarray(0, 60));

  it('mean the same however they are cut into reads', async () => {
    const eventsOf = (reads: Buffer[]) => {
      const events: unknown[] = [];
      const splitter = createSplitter((sequence) => events.push(eventOf(sequence)));
      for (const read of reads) splitter.feed(read);
      splitter.close();
      return events;
    };
    await holds(
      fc.property(noise, (bytes) => {
        expect(eventsOf(Array.from(bytes, (byte) => Buffer.of(byte)))).toEqual(eventsOf([bytes]));
      }),
      1000,
    );
  });

  it('never jam the keys or leave a cell held', async () => {
    const { feed, wait, type, seen } = await play(SCENES.squares, { columns: 40, rows: 12 });
    const place = fc.record({ x: fc.nat(45), y: fc.nat(14) });
    const report = fc.tuple(fc.constantFrom('down', 'up', 'move'), place);
    const read = fc.oneof(
      // Ctrl-Z would stop the test run.
      noise.map((bytes) => bytes.toString('latin1').replaceAll('\x1a', '')),
      report.map(([action, at]) => mouse(action, at)),
    );
    await holds(
      fc.asyncProperty(fc.array(read), async (reads) => {
        for (const text of reads) feed(text);
        await wait(3000);
        const sent = await type('\t', `${ESC}[O`, '3');
        expect(sent.at(-1)).toEqual(presses(C3)[0]);
        const count = (kind) => sent.filter((input) => input.type === kind).length;
        expect(count('up')).toBe(count('down'));
        seen.writes.length = 0;
      }),
    );
  });
});
