// Bundles johnny-five, node-pixel and firmata-io without the parts that Ninelight does not use.
import { readFileSync } from 'node:fs';

/**
 * johnny-five needs these only to colour its log, for its REPL, for opening a port by itself, and for
 * parts on I2C. One of those, the compass, is under the GPL.
 */
const STAND_INS = {
  chalk: 'module.exports = new Proxy({}, { get: () => String });',
  repl: '',
  serialport: '',
  'browser-serialport': '',
  firmata: '',
  './sip': '',
  './expander': 'exports.hasController = () => false;',
};

/** An esbuild plug-in. `moreStandIns` gives the code to put in place of other modules. */
export function boardLibraries(moreStandIns = {}) {
  const standIns = { ...STAND_INS, ...moreStandIns };
  const filter = new RegExp(`^(${Object.keys(standIns).join('|')})$`);
  return {
    name: 'board libraries',
    setup(bundler) {
      bundler.onResolve({ filter }, ({ path, importer }) =>
        importer.includes('node_modules') ? { path, namespace: 'unused' } : null,
      );
      bundler.onLoad({ filter, namespace: 'unused' }, ({ path }) => ({ contents: standIns[path] }));
      // Node inspects the stack at each `new Buffer`, and warns of it outside node_modules.
      bundler.onLoad({ filter: /node-pixel.lib.pixel\.js$/ }, ({ path }) => ({
        contents: readFileSync(path, 'utf8').replaceAll('new Buffer(', 'Buffer.from('),
      }));
    },
  };
}
