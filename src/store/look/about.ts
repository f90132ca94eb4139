// Reads the About page: Markdown files, one for each language, and the pictures that they name.
import { readdirSync, realpathSync } from 'node:fs';
import { isAbsolute, join, parse, resolve } from 'node:path';
import { unescape } from 'node:querystring';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import MarkdownIt, { type Token } from 'markdown-it';
import { Failure } from '../../common/errors.ts';
import type { AboutNode } from '../../page/protocol.ts';
import { readLimited } from './files.ts';

const MAX_BYTES = 64 * 1024;
const LANGUAGE_TAG = /^[a-z]{2,3}([-_][a-z\d]{2,8})*$/i;
/** A heading's or a list's mark before a no-break space, as pasted or typed on a Mac. */
const PASTED_MARK = /^( *(?:#{1,6}|[-*+]|\d+[.)]))[\u00A0\u202F\u3000]/gm;
/** What note-taking programs and site generators put before the text. */
const FRONT_MATTER = /^---\r?\n[\w-]+:.*?\n---[ \t]*(\r?\n|$)/s;
/** Markdown would show this as text, unless the path is in angle brackets. */
const SPACED_PICTURE = /(!\[[^[\]\n]*\]\()([^<>()"\s]+ [^<>()"\n]*\.(?:svg|png|jpe?g|webp))\)/gi;

/** HTML stays text, and a bare address stays words. */
const markdown = new MarkdownIt({ html: false, linkify: false });
// Links are dropped, and `pictureAt` checks each picture's address.
markdown.validateLink = () => true;

/** The file itself under the empty tag, and `about.de.md` beside it under `de`. */
export function aboutFiles(file: string): Map<string, string> {
  // Reading it first gives the plain message for a file that is not there.
  textOf(file);
  const real = realpathSync(file);
  const { dir, name, ext } = parse(real);
  const translations = readdirSync(dir).flatMap((other) => {
    const tag = other.slice(name.length + 1, other.length - ext.length);
    const matches = other.toLowerCase() === `${name}.${tag}${ext}`.toLowerCase();
    if (!matches || !LANGUAGE_TAG.test(tag)) return [];
    return [[tag.toLowerCase().replaceAll('_', '-'), join(dir, other)] as const];
  });
  return new Map([['', real], ...translations]);
}

function textOf(file: string): string {
  const bytes = readLimited(file, MAX_BYTES, 'kiosk.about');
  const encoding = getBOMEncoding(bytes) ?? 'utf-8';
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    if (!text.includes('\0')) return text;
  } catch {
    // Reported below.
  }
  throw new Failure(`kiosk.about: ${file} is not plain text in UTF-8. Save it as UTF-8.`);
}

function pictureAt(address: string, file: string): string {
  const path = unescape(address).replaceAll('\\', '/');
  if (!isAbsolute(path) && !/^[a-z][\w+.-]*:/i.test(path)) return resolve(parse(file).dir, path);
  throw new Failure(
    `kiosk.about: ${file} shows the picture ${path.slice(0, 80)}, which is not beside it. ` +
      'Copy the picture into that folder, and name it as in ![A caption](picture.jpg).',
  );
}

/** One file as a tree of elements. `addPicture` takes a path and gives the picture's address. */
export function readAbout(file: string, addPicture: (path: string) => string): AboutNode[] {
  function nodesOf(tokens: readonly Token[]): AboutNode[] {
    const parents: AboutNode[][] = [];
    let nodes: AboutNode[] = [];
    for (const token of tokens) {
      const { type, tag, content, nesting } = token;
      // A link's words stay, and so do those of a tight list's paragraphs.
      if (tag === 'a' || token.hidden) continue;
      if (nesting === 1) {
        const children: AboutNode[] = [];
        const start = token.attrGet('start');
        nodes.push({ tag, children, ...(start && { attributes: { start } }) });
        parents.push(nodes);
        nodes = children;
      } else if (nesting === -1) nodes = parents.pop() ?? nodes;
      else if (type === 'inline') nodes.push(...nodesOf(token.children ?? []));
      else if (type === 'image') {
        const src = addPicture(pictureAt(token.attrGet('src') ?? '', file));
        const alt = token.children?.map((child) => child.content).join('') ?? '';
        nodes.push({ tag, attributes: { src, alt } });
      } else if (type === 'softbreak') nodes.push('\n');
      else if (tag === 'code') nodes.push({ tag: token.block ? 'pre' : tag, children: [content] });
      else if (tag !== '') nodes.push({ tag });
      else if (content !== '') nodes.push(content);
    }
    return nodes;
  }
  const text = textOf(file)
    .replace(FRONT_MATTER, '')
    .replace(PASTED_MARK, '$1 ')
    .replace(SPACED_PICTURE, '$1<$2>)');
  return nodesOf(markdown.parse(text, {}));
}

/** Every file of an About page: its languages and their pictures. */
export function filesOfAbout(file: string): string[] {
  const texts = [...aboutFiles(file).values()];
  const pictures: string[] = [];
  const collect = (path: string): string => {
    pictures.push(path);
    return path;
  };
  for (const text of texts) readAbout(text, collect);
  return [...texts, ...pictures];
}
