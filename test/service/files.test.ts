import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isLikely } from '../../src/ports/port-info.ts';
import {
  filesFor,
  installScript,
  mountUnitOf,
  preparationsFor,
  shellWord,
  udevRules,
  unitCommand,
  unitFile,
} from '../../src/cli/service/files.ts';
import type { Plan } from '../../src/cli/service/plan.ts';
import { UsageError } from '../../src/common/errors.ts';
import { describeWith, findProgram } from '../support/programs.ts';
import { holds } from '../support/property.ts';
import { scratchFolder } from '../support/scratch.ts';
import { standIns } from './stand-ins.ts';

const ODD = `/srv/café's "100%h" $HOME \\n; #-x`;
const PLAN: Plan = {
  account: { name: 'exhibit', home: '/var/lib/exhibit', ids: null },
  serialGroup: 'dialout',
  program: [process.execPath, '/opt/ninelight/bin.js'],
  flags: ['--data-dir', ODD],
  environment: { XDG_CONFIG_HOME: ODD },
  paths: { configFile: `${ODD}/a.toml`, wiringFile: `${ODD}/a.wiring.toml`, dataDir: ODD },
  withheld: [],
  backend: 'serial',
  findsBoard: true,
  copies: [],
  httpPort: 8080,
  url: 'http://127.0.0.1:8080/',
};

function verify(text: string, env = {}) {
  const file = join(scratchFolder(), 'ninelight.service');
  writeFileSync(file, text);
  const options = { encoding: 'utf8', env: { ...process.env, ...env } } as const;
  return spawnSync('systemd-analyze', ['verify', file], options);
}

describeWith({ 'systemd-analyze': 'systemd', 'systemd-escape': 'systemd' }, 'the unit', () => {
  it.each([8080, 80])('passes systemd-analyze verify in silence, for port %i', (httpPort) => {
    const { status, stderr } = verify(unitFile({ ...PLAN, httpPort }));
    expect({ status, complaints: stderr.match(/.*ninelight.*/g) }).toEqual({
      status: 0,
      complaints: null,
    });
  });

  it('is read by systemd with its odd paths unchanged', () => {
    const node = join(scratchFolder(), 'my 5% $node');
    symlinkSync(process.execPath, node);
    const unit = unitFile({ ...PLAN, program: [node] });
    const { status, stdout } = verify(unit, { SYSTEMD_LOG_LEVEL: 'debug' });
    expect(status).toBe(0);
    expect(stdout).toContain(`Environment: XDG_CONFIG_HOME=${ODD}\n`);
    expect(stdout).toContain(`ReadWritePaths: -${ODD}\n`);
    // The dump quotes for a shell, and leaves `$$` for systemd to halve when it starts the command.
    const dumped = /Command Line: (.*)/.exec(stdout)![1];
    const words = execFileSync('sh', ['-c', `printf '%s\\n' ${dumped}`], { encoding: 'utf8' });
    expect(words).toBe(`${[node, 'kiosk', '--data-dir', ODD.replace('$', '$$$$')].join('\n')}\n`);
  });

  it.each([ODD, '/.hidden/usb-stick'])('waits for a disk mounted at %s', (folder) => {
    const words = ['--path', '--suffix=mount', folder];
    expect(mountUnitOf(folder)).toBe(execFileSync('systemd-escape', words).toString().trim());
  });
});

describe('a value that a unit cannot hold', () => {
  it.each([
    ['/usr/bin/node', '/srv/a\nUser=root'],
    ['/home/o"brien/node', 'kiosk'],
  ])('is refused: %j %j', (program, word) => {
    expect(() => unitCommand([program, word])).toThrow(UsageError);
  });
});

it('keeps ModemManager off every kind of board that `ports` calls likely', () => {
  const rule =
    /^SUBSYSTEMS=="usb", ATTRS\{idVendor}=="(\w{4})", ATTRS\{idProduct}=="(\w{4})", ENV\{ID_MM_DEVICE_IGNORE}="1"$/;
  const lines = udevRules(PLAN)
    .split('\n')
    .filter((line) => /^[^#]/.test(line));
  const ids = lines.map((line) => rule.exec(line)?.slice(1).join(':') ?? line);
  expect(ids.filter((id) => !isLikely({ id }))).toEqual([]);
  expect(ids).toEqual(expect.arrayContaining(['2341:0043', '0403:6001', '1a86:7523', '10c4:ea60']));
});

describeWith({ sh: 'dash' }, 'the install script', () => {
  it('gives the shell any text as one word', async () => {
    await holds(
      fc.property(fc.array(fc.string(), { minLength: 30, maxLength: 30 }), (texts) => {
        const script = `printf '%s\\n' ${texts.map(shellWord).join(' ')}`;
        expect(execFileSync('sh', ['-c', script]).toString()).toBe(`${texts.join('\n')}\n`);
      }),
      10,
    );
  });

  it('copies the settings so that only the account can read them', () => {
    const folder = scratchFolder();
    const [from, to] = [join(folder, 'mine.toml'), join(folder, "café's", 'settings.toml')];
    writeFileSync(from, 'staff.pin = "804213"');
    const plan = { ...PLAN, paths: { ...PLAN.paths, configFile: to }, copies: [{ from, to }] };
    const copying = preparationsFor(plan).filter((line) => line.startsWith('runuser'));
    execFileSync('sh', [
      '-ec',
      ['umask 022', 'runuser() { shift 3; "$@"; }', ...copying].join('\n'),
    ]);
    expect(readFileSync(to, 'utf8')).toBe('staff.pin = "804213"');
    expect(statSync(to).mode & 0o777).toBe(0o600);
  });

  it('makes the account, copies the wiring, writes each file and starts the unit', () => {
    const note = 'echo "${0##*/} $*" >>"$log"';
    // PATH holds only these, so that nothing is installed.
    const { folder, bin, logged } = standIns({
      id: 'exit 1',
      useradd: note,
      runuser: note,
      udevadm: note,
      systemctl: note,
      install: `${findProgram('cat')} >"$log.\${5##*/}.$3"`,
    });
    const plan = { ...PLAN, copies: [{ from: '/dev/null', to: '/var/lib/exhibit/a b/w.toml' }] };
    const files = filesFor(plan);
    execFileSync(findProgram('sh')!, { input: installScript(plan, files), env: { PATH: bin } });
    expect(logged()).toEqual([
      'useradd --system --create-home --home-dir /var/lib/exhibit exhibit',
      'runuser -u exhibit -- mkdir -p /var/lib/exhibit/a b',
      'runuser -u exhibit -- tee /var/lib/exhibit/a b/w.toml',
      'udevadm control --reload',
      'systemctl daemon-reload',
      'systemctl enable ninelight.service',
      'systemctl restart ninelight.service',
    ]);
    for (const { path, mode, text } of files) {
      expect(readFileSync(join(folder, `log.${path.split('/').at(-1)}.${mode}`), 'utf8')).toBe(
        text,
      );
    }
  });
});
