import { randomFor } from '../../src/kit/random.ts';
import { CELLS } from '../../src/grid/cell.ts';

/** A game in real time by its rules alone, with a note of when each cell went on and off. */
export class Clockwork {
  ms = 0;
  flashes = [];
  game;
  position;

  constructor(game, seed = 1, deadKeys = []) {
    this.game = game;
    this.position = game.modes[0].stages[0].deal(randomFor(seed), deadKeys).position;
  }

  get lit() {
    return CELLS.filter((cell) => this.game.look(this.position)[cell] !== 'dark');
  }

  get result() {
    return this.game.rules.outcome(this.position, [])?.result;
  }

  get score() {
    return this.game.rules.score(this.position);
  }

  #set(position) {
    const before = this.lit;
    this.position = position;
    const after = this.lit;
    for (const cell of after) {
      if (!before.includes(cell))
        this.flashes.push({ cell, at: this.ms, beside: after.length - 1 });
    }
    for (const cell of before) {
      if (!after.includes(cell)) this.flashes.findLast((one) => one.cell === cell).until = this.ms;
    }
    return this;
  }

  /** On to the next change, but no further than `limit`. */
  step(limit = Infinity) {
    this.ms = Math.min(limit, this.game.rules.nextChange(this.position));
    return this.#set(this.game.rules.advance(this.position, this.ms));
  }

  wait(ms) {
    const until = this.ms + ms;
    while (this.ms < until && !this.result) this.step(until);
    return this;
  }

  /** Until there is a right key to press, or the round is over. */
  waitForTurn() {
    while (!this.result && this.game.rules.best(this.position).length === 0) this.step();
    return this;
  }

  press(cell = this.game.rules.best(this.position)[0][0]) {
    return this.#set(this.game.rules.play(this.position, [cell]) ?? this.position);
  }
}
