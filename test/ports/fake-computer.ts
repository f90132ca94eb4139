import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { openFailure } from '../../src/ports/advice.ts';
import { serialSystem } from '../../src/ports/system.ts';
import { createConnector } from '../../src/runtime/connector.ts';
import { KnownBoards } from '../../src/store/known-boards.ts';
import { scratchFolder } from '../support/scratch.ts';

export const UNO = { id: '2341:0043', serial: '7573530303135' };
export const CLONE = { id: '1a86:7523' };
export const MODEM = { id: '12d1:1001', serial: 'M1', product: 'Mobile modem' };

/** Tests that build Linux's folders need symbolic links and colons in names. */
export const HAS_POSIX_FILES = process.platform !== 'win32';

/** Linux's /sys, /dev and /proc in a scratch folder. Opening a port is only recorded. */
export function fakeComputer() {
  const root = scratchFolder();
  const host = { platform: 'linux' as const, root };
  const dataDir = join(root, 'data');
  const at = (path) => join(root, path);
  const write = (path, text = '') => {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), `${text}\n`);
  };
  const link = (path, target) => {
    mkdirSync(dirname(at(path)), { recursive: true });
    mkdirSync(at(target.replace(/^dev\/.*/, 'dev')), { recursive: true });
    symlinkSync(at(target), at(path));
  };
  const removals = new Map();
  const opened: string[] = [];
  const refusals = new Map();
  const system = {
    ...serialSystem(host),
    async open(path) {
      const refusal = refusals.get(path);
      if (refusal) throw openFailure(path, new Error(refusal), host);
      opened.push(path.replace(at('dev/'), ''));
      return { name: path };
    },
  };
  const context = (port = null) => ({ settings: { dataDir, board: { port } } });

  return {
    host,
    system,
    dataDir,
    context,
    opened,
    write,
    link,
    dev: (name) => at(`dev/${name}`),
    known: () => new KnownBoards(dataDir, () => {}).boards().map(({ identity }) => identity),
    refuse: (name, error) => refusals.set(at(`dev/${name}`), error),

    /** With no name, the device gets no port. */
    plug(name, { id, serial, product }, socket = '1-1', driver = 'ch341') {
      const device = `sys/devices/usb1/${socket}`;
      const [idVendor, idProduct] = id.split(':');
      for (const [file, text] of Object.entries({ idVendor, idProduct, serial, product })) {
        if (text) write(`${device}/${file}`, text);
      }
      link(`sys/bus/usb/devices/${socket}`, device);
      link(`${device}/${socket}:1.0/driver`, `sys/bus/usb/drivers/${driver}`);
      if (!name) return;
      write(`dev/${name}`);
      link(
        `sys/class/tty/${name}/device`,
        `${device}/${socket}:1.0${name.includes('USB') ? `/${name}` : ''}`,
      );
      removals.set(name, [
        `dev/${name}`,
        `sys/class/tty/${name}`,
        `sys/bus/usb/devices/${socket}`,
        device,
      ]);
    },
    unplug(name) {
      for (const path of removals.get(name)) rmSync(at(path), { recursive: true });
    },
    builtIn(name, type = '4') {
      write(`dev/${name}`);
      write(`sys/class/tty/${name}/type`, type);
      link(`sys/class/tty/${name}/device`, `sys/devices/platform/${name}`);
    },
    run(pid, name, { holds = '', commandLine = name } = {}) {
      write(`proc/${pid}/comm`, name);
      write(`proc/${pid}/cmdline`, commandLine);
      if (holds) link(`proc/${pid}/fd/3`, `dev/${holds}`);
    },

    /** A run of `play`, whose `look` is one attempt and gives the port's name or the refusal. */
    play(port = null) {
      const offers = [];
      const warnings = [];
      const connector = createConnector(context(port).settings, {
        onOffer: (offer) => offers.push(offer),
        onWarning: (text) => warnings.push(text),
        system,
      });
      const look = ({ answers = true } = {}) =>
        connector.open().then(
          (port) => {
            if (answers) connector.answered(port);
            return opened.at(-1);
          },
          (error) => error.message,
        );
      return { offers, warnings, look };
    },
  };
}
