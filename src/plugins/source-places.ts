// Finds the file and line of a game's mistake.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Locator, Place } from '../kit/findings.ts';

/** The innermost frame of an error's stack that is in one of these files. */
export function placeInStack(error: unknown, files: readonly string[]): Place | undefined {
  for (const frame of String(Object(error).stack).split('\n')) {
    const file = files.find(
      (one) => frame.includes(one) || frame.includes(pathToFileURL(one).href),
    );
    const line = /:(\d+)(:\d+)?\)?$/.exec(frame)?.[1];
    if (file && line) return { file, line: Number(line) };
  }
  return undefined;
}

const COMMENTS = /\/\*[^]*?\*\/|(?<=^|\s)\/\/.*/g;

const lineAt = (text: string, index: number): number => text.slice(0, index).split('\n').length;

/** The line that imports what Node says that it cannot find. */
export function placeOfImport(message: string, files: readonly string[]): Place | undefined {
  const [, missing = '', importer] =
    /^Cannot find \w+ '(.*)' imported from (.*)/.exec(message) ?? [];
  const file = files.find((one) => one === importer);
  if (!file) return undefined;
  const text = readFileSync(file, 'utf8');
  const imports = Array.from(text.matchAll(/(?:from|import)[\s(]*['"](.*?)['"]/g));
  const found = imports.find(([, name]) => name?.includes(basename(missing)));
  return { file, line: lineAt(text, found?.index ?? 0) };
}

/** Where `name` is first written as a member or a declaration, from `start` on; or -1. */
function indexOfMember(text: string, name: string, start: number): number {
  const word = name.replaceAll(/[^\p{L}\p{N}_]/gu, '.');
  const pattern = new RegExp(
    `(?<=(?:^|[{,]|function|const|async)\\s*['"]?)${word}(?=['"]?\\s*[:(,}=])`,
    'gmu',
  );
  pattern.lastIndex = start;
  return pattern.exec(text)?.index ?? -1;
}

/** Follows a path such as `modes[1].key` through a file's text, as far as it goes. */
function follow(text: string, keys: readonly string[]): { index: number; found: number } {
  let [index, found, skips] = [0, 0, 0];
  for (const key of keys) {
    if (/^\d+$/.test(key)) {
      skips = Number(key);
      continue;
    }
    for (let count = 0; count <= skips; count++) {
      const next = indexOfMember(text, key, count === 0 ? index : index + 1);
      if (next >= 0) [index, found] = [next, found + Number(count === 0)];
    }
    skips = 0;
  }
  return { index, found };
}

/** The files are read at once, so that lines are those of the version that is running. */
export function locatorFor(game: unknown, files: readonly string[]): Locator {
  const sources = files.map((file) => ({ file, text: readFileSync(file, 'utf8') }));
  return (member, cause) => {
    const thrownAt = placeInStack(cause, files);
    if (thrownAt) return thrownAt;
    const keys = Array.from(member.matchAll(/"(.*?)"|[^.[\]"]+/g), ([key, inner]) => inner ?? key);
    const value = keys.reduce<unknown>((owner, key) => Object(owner)[key], game);
    const places = sources.map(({ file, text }) => {
      // A function knows its own text, unless it was compiled from TypeScript.
      const exact = typeof value === 'function' ? text.indexOf(String(value)) : -1;
      const code = text.replaceAll(COMMENTS, (comment) => comment.replaceAll(/./g, ' '));
      const isSole = exact >= 0 && exact === text.lastIndexOf(String(value));
      const { index, found } = isSole ? { index: exact, found: Infinity } : follow(code, keys);
      const line = lineAt(text, found > 0 ? index : Math.max(0, code.indexOf('export default')));
      return { file, line, found };
    });
    const { file, line } = places.reduce((best, next) => (next.found > best.found ? next : best));
    return { file, line };
  };
}
