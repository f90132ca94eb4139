import { describe, expect, it } from 'vitest';
import { DRAWN_GAME, GREEN_WINS, Player } from '../support/player.ts';

const kings = (more = {}) => new Player({ game: 'kings', ...more });
const selected = (player) =>
  player.scene.cells.findIndex(({ marks }) => marks.includes('selected'));

describe('two people', () => {
  it('select a king, move the selection, and deselect', () => {
    const player = kings();
    expect(['C1', 'C3', 'C3'].map((key) => selected(player.press(key)))).toEqual([6, 8, -1]);
  });

  it('can select a king that is hemmed in', () => {
    expect(selected(kings({ position: 'GR./RRG/..G g' }).press('A1'))).toBe(0);
  });

  it.each([
    ['an empty cell with nothing selected', '', 'B2'],
    ["the other side's king", 'C1', 'A1'],
    ['a cell that no line leads to', 'C2', 'B1'],
  ])('are refused %s, and nothing changes', (_, first, second) => {
    const player = first ? kings().press(first) : kings();
    const { round } = player.state;
    player.press(second);
    expect(player.state.round).toBe(round);
    expect(player.cues.at(-1)).toBe('refusal');
  });

  it('play to a win, and are shown the move that threw it away', () => {
    const player = kings().press(GREEN_WINS);
    expect(player.status).toMatchObject({
      phase: 'won',
      winner: 'green',
      position: 'RRR/GGG/... r',
      mistake: 'A1-B2',
    });
    expect(player.scene.message).toMatch(
      /^Green wins! Red went wrong with A1-B2; A3-B3 would have held/,
    );
  });

  it('are told of no mistake in a game that was lost from its start', () => {
    expect(kings({ position: 'RRR/G.G/.G. g' }).press('C2-B2').status.mistake).toBeUndefined();
  });

  it('draw on the third occurrence', () => {
    expect(kings().press(DRAWN_GAME.slice(0, -6)).status.phase).toBe('playing');
    expect(kings().press(DRAWN_GAME).records).toMatchObject([
      { result: 'draw', opponent: 'human' },
    ]);
  });

  it('start a new game with any key, once the ending has been seen', () => {
    const player = kings().press(GREEN_WINS);
    expect(player.wait(1400).press('C3').status.phase).toBe('won');
    expect(player.wait(100).press('C3').status).toMatchObject({
      phase: 'playing',
      position: 'RRR/.../GGG g',
    });
  });

  it('are asked before Start throws their game away', () => {
    const player = kings().press('C1-B1').ask('start');
    expect(player.menu).toEqual(['Yes, restart', 'Carry on']);
    expect(player.tap('A3').status.position).toBe('RRR/.../GGG g');
  });
});

describe('the computer', () => {
  it('moves first as Green, and refuses presses meanwhile', () => {
    const player = kings({ opponent: 'perfect', side: 'red' }).press('C1');
    expect(player.cues.at(-1)).toBe('refusal');
    expect(player.wait(500).status.position).toMatch(/ r$/);
  });

  it("has its reply undone with the person's move", () => {
    const player = kings({ opponent: 'easy' }).press('C1-B1').wait(500).ask('undo').wait(5000);
    expect(player.status).toMatchObject({ position: 'RRR/.../GGG g', assisted: true });
  });

  it('keeps its opening move when the person has none to undo', () => {
    const player = kings({ opponent: 'easy', side: 'red' }).wait(500);
    const { position } = player.status;
    expect(player.ask('undo').status).toEqual({ game: 'kings', phase: 'playing', position });
  });

  it('punishes a losing first move, which is then named', () => {
    const player = kings({ opponent: 'perfect' }).press('C1-B2').wait(500);
    while (player.status.phase === 'playing') player.press(player.best()).wait(500);
    expect(player.status).toMatchObject({ winner: 'red', mistake: 'C1-B2' });
    expect(player.cues.at(-1)).toBe('loss');
    expect(player.records).toMatchObject([
      { result: 'won', winner: 'red', opponent: 'perfect', side: 'green' },
    ]);
  });
});
