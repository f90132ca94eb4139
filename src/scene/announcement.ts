import type { Round } from '../arcade/round.ts';
import { detailed, type Game, type Look } from '../kit/game.ts';
import { formatMove, type Move } from '../kit/rules.ts';
import { CELL_NAMES, CELLS, type Cell } from '../grid/cell.ts';
import { lookInWords, moveValues } from './cells.ts';
import type { Picture } from './picture.ts';
import { kindOf, looksOf, pieceOf } from './faces.ts';
import { roundView, type View } from './view.ts';
import { joinSentences } from './style.ts';

/** A cell's name, and what it holds if the game has named or labelled that. */
function cellInWords(view: View, game: Game, cell: Cell, look: Look): string {
  if (!pieceOf(game, look).name && !detailed(look).label) return CELL_NAMES[cell];
  const state = lookInWords(view, game, look);
  return view.style.say('cell.label', { cell: CELL_NAMES[cell], state });
}

/** Lists the lit cells, after any press. A game of two sides and a faded board have no list. */
function boardWords(view: View, round: Round, hidden: boolean, move?: Move): string {
  const { say } = view.style;
  if (round.turn) return '';
  if (hidden) return move ? say('announce.press_hidden', moveValues(move)) : '';
  const looks = looksOf(view, round.game, round.position);
  const namesOf = (wanted: (kind: string) => boolean): string =>
    CELLS.filter((cell) => wanted(kindOf(looks[cell])))
      .map((cell) => cellInWords(view, round.game, cell, looks[cell]))
      .join(', ');
  const lit = namesOf((kind) => kind !== 'dark' && kind !== 'half') || say('announce.none');
  const half = namesOf((kind) => kind === 'half');
  return joinSentences(
    move ? say('announce.press', { ...moveValues(move), lit }) : say('announce.deal', { lit }),
    half && say('announce.half', { half }),
  );
}

function changeWords(view: View, round: Round, hidden: boolean): string {
  const { game, change } = round;
  const own = game.words?.announce?.(roundView(view, round));
  if (own !== undefined) return own;
  if (game.secret) return boardWords(view, round, hidden);
  const side = change?.move && game.rules.turn?.(change.from);
  if (!side || !change?.move) return boardWords(view, round, hidden, change?.move);
  const id = change.move.length === 2 ? 'announce.move' : 'announce.place';
  const [key] = change.move;
  const look = looksOf(view, game, round.position)[key];
  const namesSide = lookInWords(view, game, look) === view.style.sideName(side);
  const cell = namesSide ? CELL_NAMES[key] : cellInWords(view, game, key, look);
  return view.style.say(id, { ...moveValues(change.move), cell, side: view.style.sideName(side) });
}

/** What has just happened, for someone who cannot see the board. */
export function announcementOf(view: View, picture: Picture): string {
  const { say } = view.style;
  const { announcement, refusal } = view.state;
  if (announcement?.kind === 'refusal') return refusal ? say(`refusal.${refusal.why}`) : '';
  if (!announcement || !('round' in picture)) return '';
  const { round } = picture;
  const hidden = picture.kind === 'position' && picture.hidden;
  switch (announcement.kind) {
    case 'select':
      return round.selected && !round.game.secret
        ? say('announce.select', { cell: CELL_NAMES[round.selected.cell] })
        : '';
    case 'undo':
      return joinSentences(
        ...(round.game.secret ? [] : announcement.moves).map((move) =>
          say('announce.undo', { move: formatMove(move) }),
        ),
        boardWords(view, round, hidden),
      );
    case 'deal':
      return joinSentences(say('announce.new'), changeWords(view, round, hidden));
    case 'change':
      return changeWords(view, round, hidden);
  }
}
