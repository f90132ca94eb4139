import {
  accept,
  formatRows,
  KEYPAD_DIGITS,
  nine,
  parseKeys,
  reject,
  type Parsed,
} from 'ninelight/game';
import { litCell, LONGEST, phaseOf, showingEnd, startOf, type EchoPosition } from './position.ts';

const ADVICE = `Write 1 to ${LONGEST} keys, by name or by keypad digit: "A1 B2 C3" or 753.`;
const IN_PLAY = /^[01/]{11} +(wait|watch|repeat|over) +(\d+)\/(\d+) +(.*)$/i;

/** Reads a bare sequence, or what `formatEcho` wrote, which goes on from that length. */
export function parseEcho(text: string): Parsed<EchoPosition> {
  const [, phase = 'wait', done = '0', total = '1', keys = text] =
    IN_PLAY.exec(text.toLowerCase()) ?? [];
  const sequence = parseKeys(keys, ADVICE, 1, LONGEST);
  if (!sequence.ok) return sequence;
  const [repeated, length] = [Number(done), Number(total)];
  if (repeated >= length || length > sequence.value.length + Number(phase === 'over')) {
    return reject(`${done}/${total} does not fit a sequence of ${sequence.value.length} keys.`);
  }
  const start = { ...startOf(sequence.value), length };
  if (phase === 'wait' || phase === 'watch') return accept(start);
  const showAt = start.showAt - showingEnd(start);
  const failed = phase === 'over' && length <= sequence.value.length;
  return accept({ ...start, repeated, showAt, failure: failed ? 'late' : null });
}

/** The lit cell, the phase, the keys repeated out of those in play, and the whole sequence. */
export function formatEcho(position: EchoPosition): string {
  const { sequence, repeated, length } = position;
  const lit = litCell(position);
  const rows = formatRows(nine((cell) => Number(cell === lit)));
  const digits = sequence.map((cell) => KEYPAD_DIGITS[cell]).join('');
  return `${rows} ${phaseOf(position)} ${repeated}/${length} ${digits}`;
}
