import { describe, expect, it } from 'vitest';
import { TIMING } from '../../src/arcade/timing.ts';
import { GAMES } from '../../src/games/index.ts';
import { solveSquares } from '../../src/games/squares/solver.ts';
import { A1, A2, A3, B1, B2, B3, C1, C2, C3, CELLS } from '../../src/grid/cell.ts';
import { TUNES } from '../../src/scene/tunes.ts';
import { alone, untouchedRam } from './alone.ts';
import { dealt, litIn, playEcho, playKings, playMoles, sameNotes } from './rounds.ts';

describe('the chip with no host', () => {
  it("plays the host's Squares, with a hold for the menu, Colour, Start and a perfect ending", () => {
    const { chip, choose, tap, hold, lit, showing, notes } = alone({ seed: 7 });
    choose('squares');
    chip.run(600);
    expect(showing('WHITE')).toEqual([B1, B2, B3, C1, C2, C3]);
    chip.run(900);
    let position = dealt(GAMES.squares, 7);
    expect(showing('LIT_0')).toEqual(litIn(GAMES.squares, position));

    hold(A1, TIMING.hold + 20);
    expect(lit()).toEqual([A2, B2, C1, C2, C3]);
    tap(B2, 'colour');
    expect(showing('LIT_1')).toEqual(litIn(GAMES.squares, position));

    chip.run(TIMING.doubleTap);
    for (const key of solveSquares(position)) {
      expect(lit()).toEqual(litIn(GAMES.squares, position));
      position = GAMES.squares.rules.play(position, [key]);
      notes.length = 0;
      tap(key);
    }
    chip.run(TIMING.ending);
    sameNotes(notes.slice(1), TUNES.perfect);
    expect(showing('GOLD_GLOW')).toEqual(CELLS);
    tap('start');
    expect(lit()).toEqual(litIn(GAMES.squares, dealt(GAMES.squares, 8)));
    expect(untouchedRam(chip)).toBeGreaterThanOrEqual(200);
  });

  it('draws Three Kings by repetition, refuses a wrong key, and leaves only when asked twice', () => {
    const { chip, choose, tap, hold, lit, showing, notes } = alone();
    choose('kings');
    expect(lit()).toEqual([A1, A2, A3, B2, C1]);
    tap(B2, A1);
    expect(showing('REFUSED')).toEqual([A1]);
    const shuffle = [C1, B1, A3, B3, B1, C1, B3, A3];
    tap(...shuffle, ...shuffle.slice(0, -1));
    hold(A3, TIMING.hold + 20);
    expect(lit()).toEqual([B2, C1, C2, C3]);
    tap(C3, A1);
    expect(showing('REFUSED')).toEqual([A1]);
    tap(B2);
    notes.length = 0;
    tap(A3);
    chip.run(1000);
    sameNotes(notes.slice(1), TUNES.draw);
    expect(showing('MARK')).toEqual([B1, B2, B3]);
  });

  it('replies in Three Kings as Perfect does', () => playKings('perfect', 3, 4));

  it('plays a seeded round of Echo as the engine does', () => playEcho(11, 2));

  it('begins a seeded round of Moles as the engine does', () => playMoles(5, 3000));
});
