import { expect, it, onTestFinished, vi } from 'vitest';
import { drawScreen } from '../../src/terminal/draw/drawing.ts';
import { Controls } from '../../src/terminal/input/controls.ts';
import { openPlainText } from '../../src/terminal/plain.ts';
import { initialState } from '../../src/terminal/state.ts';
import { sceneAfter, STORIES } from '../kiosk/scenes.ts';
import { play } from './fake-terminal.ts';

const slide = sceneAfter(STORIES.slide);

function linesOf(scene) {
  const { glyphs } = drawScreen({ ...initialState(), scene }, 80, 24, 1).canvas;
  return Array.from({ length: 24 }, (_, row) => glyphs.slice(80 * row, 80 * row + 80).join(''));
}

it('draws labels, a goal and the stopwatch in 80x24', () => {
  const screen = linesOf(slide).join('\n');
  expect(screen.match(/# {2}\d {2}#/g)).toHaveLength(8);
  expect(screen).toContain('4  5  6   Goal');
  expect(screen).toContain(`${slide.stopwatch.seconds} s`);
});

it('shows a rule once when it serves as the prompt', () => {
  const scene = { ...slide, message: 'Tap it.', rules: ['Tap it.', 'Five win.'] };
  let text = '';
  openPlainText((more) => (text += more)).showScene(scene);
  for (const shown of [linesOf(scene).join('\n'), text]) {
    expect(shown.match(/Tap it|Five win/g).sort()).toEqual(['Five win', 'Tap it']);
  }
});

it('gives each of twelve small boards a line', () => {
  const panel = Array(12).fill(slide.panel[0]);
  const rows = linesOf({ ...slide, panel }).filter((line) => line.includes('123/456/78.'));
  expect(rows).toHaveLength(12);
});

it('keeps the line breaks of a prompt, on the screen and in plain text', () => {
  const scene = { ...slide, message: 'One\nTwo' };
  expect(
    linesOf(scene)
      .map((line) => line.trim())
      .join('\n'),
  ).toContain('\nOne\nTwo\n');
  let text = '';
  openPlainText((more) => (text += more)).showScene(scene);
  expect(text).toContain('\nOne\nTwo\n');
  expect(text).toContain('\nGoal 123/456/78.\n');
});

it('keeps a key down while the keyboard repeats it, in a game that hears releases', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const sent = [];
  const state = { ...initialState(), scene: { ...slide, usesReleases: true } };
  const controls = new Controls(state, { send: ({ type }) => sent.push(type) } as never);
  for (const waitMs of [200, ...Array(30).fill(33)]) {
    controls.handle({ kind: 'character', character: 'q' });
    vi.advanceTimersByTime(waitMs);
  }
  const keys = () => sent.filter((type) => type !== 'activity');
  expect(keys()).toEqual(['down', 'up', 'down']);
  vi.advanceTimersByTime(100);
  expect(keys()).toEqual(['down', 'up', 'down', 'up']);
});

it.each([
  [80, 24],
  [40, 24],
])("shows all ten places and the menu's keys in %ix%i", async (columns, rows) => {
  const places = Array.from({ length: 10 }, (_, at) => ({
    initials: 'ZOE',
    durationMs: 1586 * (at + 1),
  }));
  const period = (count) => ({
    tables: [{ game: 'squares', by: 'time', rows: places.slice(0, count) }],
  });
  const bestScores = () => ({ today: period(1), allTime: period(10) });
  const scene = sceneAfter({ showsScores: true, play: 'B2 C1 B2' });
  const text = (await play(scene, { columns, rows, bestScores })).text();
  expect(text).toMatch(/Today +All time/);
  expect(text).toContain(' 1 ZOE 1.59 s  ZOE  1.59 s');
  expect(text).toMatch(/10 +ZOE 15\.86 s/);
  expect(text).toContain('Next table');
});
