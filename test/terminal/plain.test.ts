import { expect, it } from 'vitest';
import { openPlainText } from '../../src/terminal/plain.ts';
import { play } from './fake-terminal.ts';
import { SCENES } from './scenes.ts';

function printed(...scenes) {
  const writes: string[] = [];
  const display = openPlainText((text) => writes.push(text));
  for (const scene of scenes) display.showScene(scene);
  return writes;
}

it('prints the grid and the message, and the rules once', () => {
  const [first, second] = printed(SCENES.squares, SCENES.hint);
  expect(first).toContain('  # . #\n  . # .\n  # . #\n');
  expect(first).toContain(SCENES.squares.message);
  expect(first).toContain(SCENES.squares.rules[1]);
  expect(second).not.toContain(SCENES.squares.rules[1]);
  expect(second).toContain('9: hint');
});

it('shows kings, the turn and the selection', () => {
  const [text] = printed(SCENES.selected);
  expect(text).toContain('  R R .\n  G . R\n  . G G\n');
  expect(text).toContain('2: selected');
  expect(text).toContain(SCENES.selected.turn!.label);
});

it("lists a menu's choices by their digits", () => {
  expect(printed(SCENES.menu)[0]).toMatch(/4: Squares\n.*\n +6: Three Kings/);
});

it('says nothing when only the clock has moved', () => {
  const later = { ...SCENES.squares, clock: { ...SCENES.squares.clock, seconds: 3 } };
  expect(printed(SCENES.squares, later)).toHaveLength(1);
});

it('says one line for all of attract mode', () => {
  const demos = [SCENES.squares, SCENES.kings].map((scene) => ({ ...scene, screen: 'attract' }));
  expect(
    printed(SCENES.attract, ...demos)
      .join('')
      .trim(),
  ).toMatch(/^.+$/);
});

it('writes no control character of a text', () => {
  const [text] = printed({ ...SCENES.squares, message: 'a\x1b[2J\rb' });
  expect(text).toContain('a\uFFFD[2J\uFFFDb');
});

it('is what a dumb terminal gets, with the keys still working', async () => {
  const { seen, type, screen, wait, close } = await play(SCENES.squares, { env: { TERM: 'dumb' } });
  screen.ask('Use it?', () => {});
  await wait();
  expect(await type('q')).toEqual([{ type: 'press', cell: 0 }]);
  await close();
  const all = seen.writes.join('');
  expect(all).toMatch(/Ctrl-C +quit[^]*# \. #[^]*Use it\? Y yes/);
  expect(all).not.toContain('\x1b');
});
