import { isObject, pathTo, type Validator } from './validators.ts';

/** The number of letters to add, drop or change. Pure folders import no package that has this. */
function distance(one: string, other: string): number {
  let row = Array.from({ length: other.length + 1 }, (_, at) => at);
  for (const letter of one) {
    const above = row;
    row = [];
    for (const [at, cost] of above.entries()) {
      const change = (above[at - 1] ?? Infinity) + Number(letter !== other[at - 1]);
      row.push(Math.min(cost + 1, (row[at - 1] ?? Infinity) + 1, change));
    }
  }
  return row.at(-1) ?? 0;
}

function nearest(name: string, names: readonly string[]): string {
  const cost = (other: string): number => distance(name.toLowerCase(), other.toLowerCase());
  return names.reduce((best, next) => (cost(next) < cost(best) ? next : best));
}

/**
 * Lists the members that nothing will ever read, each with the nearest right name. `elsewhere` has
 * the paths of members that are often put one level too high or too low.
 */
export function unknownMembers(
  { names, parts }: Validator,
  value: unknown,
  path: string,
  elsewhere: readonly string[],
): string[] {
  if (!isObject(value)) return [];
  const unknown = Object.keys(value).flatMap((name) => {
    if (!names || names.includes(name)) return [];
    if (path === '' && (name === 'title' || name === 'name')) {
      return `${name} is unknown, and is never used. The title is texts["game.${String(value['id'])}"]`;
    }
    const right =
      elsewhere.find((other) => other.split('.').at(-1) === name) ??
      pathTo(path, nearest(name, names));
    const what = path === 'pieces' ? 'can never match a look' : 'is unknown, and is never used';
    return `${pathTo(path, name)} ${what}. The nearest name is ${right}`;
  });
  const inner = (parts?.(value) ?? []).flatMap(([key, validator, part]) =>
    unknownMembers(validator, part, pathTo(path, key), elsewhere),
  );
  return [...unknown, ...inner];
}
