// What it takes to bundle johnny-five, node-pixel, firmata-io and the emulator for a browser.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Node's own parts are left empty. So is the compass, which is under the GPL and is not used. */
export const withoutNodeParts = {
  name: 'without Node parts',
  setup(bundler) {
    const filter = /^(fs|repl|firmata|(browser-)?serialport|\.\/compass)$/;
    bundler.onResolve({ filter }, ({ path }) => ({ path, namespace: 'empty' }));
    bundler.onLoad({ filter: /./, namespace: 'empty' }, () => ({ contents: 'module.exports={}' }));
  },
};

const read = (...path) => readFileSync(join(...path), 'utf8');

/** Some packages name the MIT licence, and lack its text. */
function licenceIn(folder, root) {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (file) return read(folder, file);
  const { name, license, licenses, author } = JSON.parse(read(folder, 'package.json'));
  if ((license ?? licenses?.[0].type) !== 'MIT') throw new Error(`${name} has no licence file.`);
  const notice =
    name === 'johnny-five'
      ? 'Copyright (c) 2012, 2013, 2014 Rick Waldron\nCopyright (c) 2014, 2015 The Johnny-Five Contributors'
      : `Copyright (c) ${author?.name ?? author}`;
  return read(root, 'LICENSE').replace(/^Copyright.*/m, notice);
}

/** The licence of each package that these bundled files come from. Their paths count from `root`. */
export function licencesOf(inputs, root) {
  const folders = inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  return [...new Set(folders)]
    .filter((folder) => !folder.includes(':'))
    .map(
      (folder) =>
        `${folder.split('node_modules/').at(-1)}\n\n${licenceIn(join(root, folder), root)}`,
    )
    .join(`\n${'-'.repeat(80)}\n\n`);
}
