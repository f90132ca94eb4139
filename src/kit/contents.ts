/** Every key and value that can be reached from `value`, in order. A change to it changes this list. */
export function contentsOf(value: unknown): unknown[] {
  const contents = [value];
  const seen = new Set<object>();
  for (const part of contents) {
    if (typeof part !== 'object' || part === null || seen.has(part)) continue;
    seen.add(part);
    const entries =
      part instanceof Map || part instanceof Set ? part.entries() : Object.entries(part);
    for (const [key, inner] of entries) contents.push(key, inner);
  }
  return contents;
}

export function stillHolds(value: unknown, before: readonly unknown[]): boolean {
  const after = contentsOf(value);
  return after.length === before.length && after.every((part, at) => Object.is(part, before[at]));
}
