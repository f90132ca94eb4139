// esbuild writes a file for each set of parts that share code, and Node is slow to open dozens.
// If a part that uses some of a start's modules imports their neighbours too, they stay in one file.
import { readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { ROOT } from './tools.mjs';

/** These modules, and all that they import without `import()`. */
function loadedBy(inputs, modules) {
  const found = new Set(modules);
  for (const module of found) {
    for (const { path, kind, external } of inputs[module].imports) {
      if (!external && kind !== 'dynamic-import') found.add(path);
    }
  }
  return found;
}

/** An esbuild plug-in. `inputs` is from the metafile of a build without it. */
export function fewFiles(inputs, starts, entries) {
  const loads = starts.map((modules) => loadedBy(inputs, modules));

  /** The modules that every start that loads this one loads too. */
  function neighboursOf(module) {
    const [first = [], ...others] = loads.filter((load) => load.has(module));
    return [...first].filter((one) => others.every((load) => load.has(one)));
  }

  function importsFor(part) {
    const own = loadedBy(inputs, [part]);
    return [...new Set([...own].flatMap(neighboursOf))]
      .filter((module) => module.startsWith('src/') && !own.has(module))
      .map((module) => `import ${JSON.stringify(join(ROOT, module))};`)
      .join('');
  }

  const nameOf = (path) => relative(ROOT, path).replaceAll('\\', '/');
  function setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/, namespace: 'file' }, ({ path }) =>
      entries.includes(nameOf(path))
        ? { contents: readFileSync(path, 'utf8') + importsFor(nameOf(path)), loader: 'ts' }
        : null,
    );
    // A part's own module may be one of the neighbours, so a wrapper imports them, to avoid a cycle.
    bundler.onResolve({ filter: /^\..*\.ts$/ }, ({ path, importer, kind }) => {
      const part = nameOf(resolve(dirname(importer), path));
      const isWrapped = kind === 'dynamic-import' && !entries.includes(part) && importsFor(part);
      return isWrapped ? { path: part, namespace: 'part' } : null;
    });
    bundler.onLoad({ filter: /./, namespace: 'part' }, ({ path }) => ({
      contents: `export * from ${JSON.stringify(join(ROOT, path))};${importsFor(path)}`,
      resolveDir: ROOT,
    }));
  }
  return { name: 'few files', setup };
}
