import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const pagesIn = (root, folder) =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `${folder}/${name}`);

const proseOf = (file) => readFileSync(file, 'utf8').replace(/^```[^]*?^```/gm, '');

/** As GitHub makes them. */
const anchorsOf = (file) =>
  Array.from(proseOf(file).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );

export const linksOf = (root, page) =>
  Array.from(
    proseOf(join(root, page)).matchAll(/\]\(([^)]+)\)|<img src="([^"]+)"/g),
    ([, link, picture]) => link ?? picture,
  ).filter((link) => !link.startsWith('https:'));

function leadsSomewhere(root, page, link) {
  const [path, anchor] = link.split('#');
  const file = path ? join(root, dirname(page), path) : join(root, page);
  return existsSync(file) && (anchor === undefined || anchorsOf(file).includes(anchor));
}

/** In a clone, or in an installed package. */
export const deadLinks = (root) =>
  ['README.md', 'CHANGELOG.md', ...pagesIn(root, 'docs'), ...pagesIn(root, 'hardware')].flatMap(
    (page) =>
      linksOf(root, page)
        .filter((link) => !leadsSomewhere(root, page, link))
        .map((link) => `${page}: ${link}`),
  );
