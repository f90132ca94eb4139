// Calls that the manual of version 1.1 shows, written as it writes them.
import {
  createEmulatedBoard,
  createSimBoard,
  formatMove,
  GAMES,
  kingsRules,
  nine,
  solveKings,
  startArcade,
  type Rgb,
} from 'ninelight';

export type { Board, Game, Scene } from 'ninelight';

const parsed = kingsRules.parse('RRR/G../.GG r');
if (!parsed.ok) throw new Error(parsed.error);
const { outcome, best } = solveKings(parsed.value);
console.log(outcome, best.map(formatMove).join(' '));

const board = createEmulatedBoard();
board.subscribe((event) => {
  if (event.type === 'link') board.setKey(4, event.link.status === 'connected');
  else board.show(nine((cell): Rgb => (event.down && cell === event.key ? [0, 0, 80] : [0, 0, 0])));
});
while (board.lights[4][2] === 0) await new Promise((resolve) => setTimeout(resolve, 10));
console.log(board.lights[4].join());
await board.close();

const sim = createSimBoard();
const arcade = startArcade({ board: sim, play: GAMES.squares, position: '110/110/000' });
sim.setKey(0, true);
sim.setKey(0, false);
console.log(arcade.status.phase, arcade.status.position);
arcade.stop();
