/** Gives a whole number from 0 up to, but not including, `bound`. */
export type Random = (bound: number) => number;

function scramble(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return (second ^ (second >>> 16)) >>> 0;
}

/** Where the stream of these labels starts. */
export function stateFor(...labels: readonly (string | number)[]): number {
  let state = 0;
  for (const character of labels.join('/')) state = scramble(state + character.charCodeAt(0));
  return state;
}

/**
 * The stream of numbers that belongs to these labels, such as a seed and a round's number.
 * Seeds must deal the same boards in every release, so this is ours and is never to change.
 */
export function randomFor(...labels: readonly (string | number)[]): Random {
  let state = stateFor(...labels);
  return (bound) => {
    state = (state + 0x9e3779b9) >>> 0;
    return Math.floor((scramble(state) / 2 ** 32) * bound);
  };
}

export function pick<T>(items: readonly T[], random: Random): T {
  const item = items[random(items.length)];
  if (item === undefined) throw new RangeError('There is nothing to pick from');
  return item;
}

/** The same items in a random order. */
export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const left = [...items];
  return items.flatMap(() => left.splice(random(left.length), 1));
}
