import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { PLACES } from '../../src/bringup/words.ts';
import { parseCell } from '../../src/grid/cell.ts';
import { imageWith } from '../firmware/alone.ts';
import { COMMAND, startCommand } from '../support/command.ts';
import { describeWith } from '../support/programs.ts';
import { NEEDS_SOCAT, startPtyBoard } from '../support/pty-board.ts';
import { startShell } from '../terminal/tmux.ts';
import { attend, besideChip } from './at-the-bench.ts';
import { makersHome } from './makers-home.ts';
import { person } from './person.ts';
import { behaviour, KEYPAD_4X4, ledGrid, ledsOn, rotate, wired } from './wirings.ts';

const OLD_WIRING = 'version = 1\n[wiring]\npiezo_pin = "D9"\n';
const isLit = (rgb) => rgb.some((channel) => channel > 0);

const positionIn = (play) => play.events().findLast((event) => event.position)?.position;

/**
 * For polling the position after a press. A busy machine can stall the chip until the link drops,
 * so a press that has changed nothing is made again on a new link, and only then.
 */
function pressing(play, press) {
  const before = positionIn(play);
  let linksSeen = 0;
  return async () => {
    const links = play.events().filter(({ type }) => type === 'board');
    const isNewLink = links.length > linksSeen && links.at(-1).status === 'connected';
    if (isNewLink && positionIn(play) === before) {
      linksSeen = links.length;
      await press();
    }
    return positionIn(play);
  };
}

describeWith(NEEDS_SOCAT, 'setup, with the real firmware behind a pseudo-terminal', () => {
  it('says to flash again if the board has stored another wiring', async () => {
    const wiring = wired({});
    const image = imageWith({ wiring: { ...wiring, colourOrder: 'RGB' } });
    const { home, flags } = makersHome();
    const { chip, path } = await startPtyBoard({ wiring, image });
    const setup = startCommand(['setup', '--json', '--port', path, ...flags], { home });
    attend(setup, person(besideChip(chip), { patienceMs: 5000 }));
    await setup.finished;
    expect(setup.events().slice(-2)).toMatchObject([
      { type: 'warning', text: expect.stringContaining('`ninelight flash --standalone` again') },
      { type: 'done' },
    ]);
  });

  it('learns a turned keypad and an 8×8 panel, and then a game works', async () => {
    const wiring = wired({
      ...KEYPAD_4X4,
      ...ledsOn(ledGrid(8, { serpentine: true, turns: 1 })),
      keys: rotate(KEYPAD_4X4.keys),
      rowPins: [3, 11, 12, 2],
      colourOrder: 'BRG',
    });
    const { home, flags, saved, configFile, wiringFile } = makersHome();
    const { chip, path, press } = await startPtyBoard({ wiring, diodes: 'none', bounceMs: 5 });
    const maker = person(besideChip(chip), { layout: '8x8', patienceMs: 5000 });
    const setup = startCommand(['setup', '--json', '--port', path, ...flags], { home });
    attend(setup, maker);
    expect(await setup.finished).toMatchObject({ status: 0, stderr: '' });
    expect(setup.events().at(-1)).toEqual({ type: 'done', file: wiringFile });
    expect(behaviour(await saved(), 'none')).toEqual(behaviour(wiring, 'none'));
    expect([existsSync(configFile), chip.shorts]).toEqual([false, 0]);
    await expect.poll(() => chip.leds.colours.some(isLit)).toBe(false);

    // No port is named: setup has made the board known.
    const game = ['squares', '--position', '110/110/000', '--effects', 'off', '--board', 'serial'];
    const play = startCommand(['play', ...game, '--json', ...flags], { home });
    await expect.poll(() => positionIn(play)).toBe('110/110/000');
    const likeA1 = () =>
      chip.lights.map((rgb) => Number(isLit(rgb) && rgb.join() === chip.lights[0].join())).join('');
    await expect.poll(likeA1).toBe('110110000');
    await expect.poll(pressing(play, () => press(parseCell('C3')))).toBe('110/101/011');
    await expect.poll(likeA1).toBe('110101011');
    await expect.poll(pressing(play, () => press('undo'))).toBe('110/110/000');
  });

  it.each([
    ['an unplug', (_, board) => board.unplug(), /unplugged|stopped answering/],
    ['a signal', (setup) => setup.child.kill('SIGINT'), /Cancelled/],
    ['a wrong answer', (setup) => setup.send('purple'), /"purple" does not answer/],
  ])(
    'keeps the old wiring through %s, and leaves the board dark',
    async (_, interrupt, message) => {
      const { home, flags, wiringFile } = makersHome();
      writeFileSync(wiringFile, OLD_WIRING);
      const board = await startPtyBoard();
      const setup = startCommand(['setup', '--port', board.path, ...flags], { home });
      setup.send('yes');
      await expect.poll(() => setup.output.stderr).toContain('? What colour');
      await interrupt(setup, board);
      const { status, stderr } = await setup.finished;
      expect(status).toBeGreaterThan(0);
      expect(stderr).toMatch(message);
      expect(stderr).toContain('Nothing was saved');
      expect(readFileSync(wiringFile, 'utf8')).toBe(OLD_WIRING);
      await expect.poll(() => board.chip.lights.some(isLit)).toBe(false);
    },
  );
});

describeWith({ ...NEEDS_SOCAT, tmux: 'tmux' }, 'setup at a terminal', () => {
  it('learns reversed diodes and serpentine LEDs, across an unplug', async () => {
    const wiring = wired({
      ...ledsOn(ledGrid(3, { serpentine: true })),
      startPin: null,
      colourPin: null,
    });
    const { home, flags, saved } = makersHome();
    const board = await startPtyBoard({ wiring, diodes: 'reversed', bounceMs: 5 });
    const shell = startShell(home, { rows: 40 });
    onTestFinished(shell.stop);
    const open = () => shell.text().split('◆').slice(1).join('◆');
    const asked = (text) => expect.poll(open, { interval: 100 }).toContain(text);
    const answer = async (text, keys) => (await asked(text), shell.keys(keys));
    const hold = async (text, key) => {
      await asked(text);
      for (let cell = 0; cell < 9; cell++) board.chip.keys.set(cell, cell === key);
    };

    shell.node(...COMMAND, 'setup', '--port', board.path, ...flags);
    await answer('LEDs lit', 'Enter');
    await answer('What colour', 'Down Enter');
    await expect.poll(() => board.chip.lights[0][0]).toBeGreaterThan(0);
    await answer('● Red', 'Enter');
    await answer('beeping', 'Enter');
    for (const [cell, place] of PLACES.entries()) {
      if (cell === 4) {
        await asked(place);
        await board.unplug();
        await answer('The board has gone', 'Enter');
        await board.plugIn();
      }
      await hold(`the ${place} key`, cell);
    }
    await answer('to be Start', 'Down Enter');
    await answer('laid out', 'Enter');
    for (const [led, cell] of [0, 1, 2, 5, 4, 3, 6, 7, 8].entries())
      await hold(`LED ${led + 1} of`, cell);
    await answer('Try it', 'Enter');
    await expect.poll(shell.text).toContain('Saved the wiring');
    expect(behaviour(await saved())).toEqual(behaviour(wiring, 'reversed'));
    expect(shell.text()).not.toContain('◆');
  });
});
