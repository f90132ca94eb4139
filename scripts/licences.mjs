import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './tools.mjs';

const read = (...path) => readFileSync(join(ROOT, ...path), 'utf8');
const mitLicence = (notices) => read('LICENSE').replace(/^Copyright.*/m, notices);

/** johnny-five names the MIT licence but lacks its text. */
const JOHNNY_FIVE_NOTICES = `Copyright (c) 2012, 2013, 2014 Rick Waldron
Copyright (c) 2014, 2015 The Johnny-Five Contributors`;

/** From its licence file, or else from the end of its readme, or else the MIT text that it names. */
function licenceText(folder, { name, license, author }) {
  const files = readdirSync(join(ROOT, folder));
  const own = files.filter((file) => /^(licen[cs]e|notice)/i.test(file));
  if (own.length > 0) return own.map((file) => read(folder, file)).join('\n');
  const readme = files.filter((file) => /^readme/i.test(file)).map((file) => read(folder, file));
  const [inReadme] = /Copyright(?:(?!Copyright)[^])*Permission is hereby[^]*/.exec(readme) ?? [];
  if (inReadme) return inReadme;
  if (name === 'johnny-five') return mitLicence(JOHNNY_FIVE_NOTICES);
  if (license === 'MIT' && author) return mitLicence(`Copyright (c) ${author.name ?? author}`);
  throw new Error(`${name} has no licence text.`);
}

/** The licence of every package that one of these files belongs to, as one text. */
export function licencesOf(files) {
  // esbuild lists a file that it has left out with a prefix, as `(disabled):node_modules/…`.
  const folders = files.flatMap(
    (file) => /^[^:]*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? [],
  );
  const sections = [...new Set(folders)].map((folder) => {
    const about = JSON.parse(read(folder, 'package.json'));
    return `==== ${about.name} ${about.version} ====\n\n${licenceText(folder, about).trim()}\n`;
  });
  return [...new Set(sections)].sort((one, other) => one.localeCompare(other)).join('\n');
}
