import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './tools.mjs';

const read = (...path) => readFileSync(join(ROOT, ...path), 'utf8');

/** From its licence file, or else from the end of its readme, or else from our manual. */
function licenceText(folder, name) {
  const files = readdirSync(join(ROOT, folder));
  const own = files.filter((file) => /^(licen[cs]e|notice)/i.test(file));
  if (own.length > 0) return own.map((file) => read(folder, file)).join('\n');
  const readme = files.filter((file) => /^readme/i.test(file)).map((file) => read(folder, file));
  const [inReadme] = /Copyright(?:(?!Copyright)[^])*Permission is hereby[^]*/.exec(readme) ?? [];
  if (inReadme) return inReadme;
  if (read('docs/licences.md').includes(`## ${name}\n`)) return 'See docs/licences.md.';
  throw new Error(`${name} has no licence text. Give it a section in docs/licences.md.`);
}

/** The licence of every package that one of these files belongs to, as one text. */
export function licencesOf(files) {
  const folders = files.flatMap((file) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  const sections = [...new Set(folders)].map((folder) => {
    const { name, version } = JSON.parse(read(folder, 'package.json'));
    return `==== ${name} ${version} ====\n\n${licenceText(folder, name).trim()}\n`;
  });
  return [...new Set(sections)].sort((one, other) => one.localeCompare(other)).join('\n');
}
