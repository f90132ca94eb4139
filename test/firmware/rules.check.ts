// The chip's rules, compiled for it and run on avr8js, against the TypeScript rules.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { avrInstruction, CPU } from 'avr8js';
import { expect, it } from 'vitest';
import { candidates } from '../../src/games/kings/game.ts';
import { afterLegal, keyOf, legalMoves, START } from '../../src/games/kings/position.ts';
import { kingsRules } from '../../src/games/kings/rules.ts';
import { ALL_DARK, press } from '../../src/games/squares/position.ts';
import { solveSquares } from '../../src/games/squares/solver.ts';
import { CELLS, nine } from '../../src/grid/cell.ts';
import { otherSide } from '../../src/grid/choices.ts';
import { pick, randomFor } from '../../src/kit/random.ts';
import { readImage } from '../../src/ports/emulator.ts';
import { ROOT } from '../support/command.ts';
import { describeWith } from '../support/programs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { range } from './bench.ts';

const SKETCH = join(ROOT, 'firmware', 'ninelight');
const [GPIOR0, GPIOR1] = [0x3e, 0x4a];

/** Builds rules.cpp, and gives the function that asks it a question. */
function chipRules() {
  const [elf, hex] = ['rules.elf', 'rules.hex'].map((name) => join(scratchFolder(), name));
  const sources = [
    join(ROOT, 'test/firmware/rules.cpp'),
    join(SKETCH, 'rules.cpp'),
    join(SKETCH, 'dice.cpp'),
  ];
  execFileSync('avr-g++', [
    '-mmcu=atmega328p',
    '-Os',
    '-flto',
    '-std=gnu++11',
    `-I${SKETCH}`,
    ...sources,
    '-o',
    elf,
  ]);
  execFileSync('avr-objcopy', ['-O', 'ihex', elf, hex]);
  const flash = new Uint8Array(0x8000);
  flash.set(readImage(hex));
  const cpu = new CPU(new Uint16Array(flash.buffer), 2048);
  return (...question: number[]) => {
    const unread = [...new Uint8Array(Uint16Array.from(question).buffer)];
    const answer: number[] = [];
    cpu.readHooks[GPIOR0] = () => unread.shift()!;
    cpu.writeHooks[GPIOR0] = (byte) => void answer.push(byte);
    for (cpu.data[GPIOR1] = 0; cpu.data[GPIOR1] === 0;) avrInstruction(cpu);
    return [...new Uint16Array(Uint8Array.from(answer).buffer)];
  };
}

const sides = (position) => [position[position.turn], position[otherSide(position.turn)]];
const numberOf = ([from, to]: readonly number[]) => 9 * from + to;

function kingsAnswer(position, earlier, strengths = ['easy', 'medium', 'perfect'] as const) {
  const outcome = kingsRules.outcome(position, earlier);
  if (outcome) return [outcome.result === 'won' ? 1 : 2];
  const choices = strengths.map((strength) => candidates(position, strength, earlier));
  return [
    0,
    ...legalMoves(position).flatMap((move) => [
      numberOf(move),
      ...sides(afterLegal(position, move)),
    ]),
    ...choices.flatMap((moves) => [moves.length, ...moves.map(numberOf)]),
  ];
}

describeWith({ 'avr-g++': 'gcc-avr avr-libc' }, "the chip's rules", () => {
  it('agree on every Squares board and key', () => {
    const ask = chipRules();
    const bitsOf = ({ cells }) => cells.reduce((bits, lit, cell) => bits | (lit << cell), 0);
    for (const bits of range(512)) {
      const board = {
        cells: nine((cell) => (bits >> cell) & 1),
        target: ALL_DARK,
        states: 2 as const,
      };
      const pressed = CELLS.map((key) => bitsOf(press(board, key)));
      expect(ask(0, bits)).toEqual([solveSquares(board).length, ...pressed]);
    }
  });

  it("agree on every Three Kings position and move, and on each opponent's choice", () => {
    const ask = chipRules();
    const found = new Map([[keyOf(START), START]]);
    for (const position of found.values()) {
      expect(ask(1, 0, ...sides(position))).toEqual(kingsAnswer(position, []));
      for (const next of legalMoves(position).map((move) => afterLegal(position, move))) {
        found.set(keyOf(next), next);
      }
    }
    expect(found.size).toBeGreaterThanOrEqual(2892);
  });

  it("agree on repetition, and on every opponent's choice, through long games against Perfect", () => {
    const ask = chipRules();
    let draws = 0;
    for (const seed of range(60)) {
      const random = randomFor(seed);
      const earlier: (typeof START)[] = [];
      for (let position = START; earlier.length < 100;) {
        const answer = ask(1, earlier.length, ...[...earlier, position].flatMap(sides));
        expect(answer).toEqual(kingsAnswer(position, earlier));
        draws += Number(answer[0] === 2);
        if (answer[0] !== 0) break;
        const move = pick(candidates(position, 'perfect', earlier), random);
        earlier.push(position);
        position = afterLegal(position, move);
      }
    }
    expect(draws).toBeGreaterThan(10);
  });

  it('agree on the numbers of a seed', () => {
    const ask = chipRules();
    for (const seed of [0, 1, 9, 10, 100, 1009, 9999, 10_000, 65_535]) {
      const random = randomFor('moles', seed);
      expect(ask(2, seed)).toEqual(range(20).map(() => random(511)));
    }
  });
});
