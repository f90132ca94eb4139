import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { MAY, obstacleTo } from '../../src/cli/service/run.ts';
import { runCommand } from '../support/command.ts';
import { describeWith } from '../support/programs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { standIns } from './stand-ins.ts';

const WIRING = 'version = 1\n';
const WIRING_FILE = 'ninelight/settings.wiring.toml';

function save(file: string, text: string) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

/** A machine with the accounts root and pi, where the caller came from pi. */
function machine() {
  const [home, pisHome] = [scratchFolder(), scratchFolder()];
  const { bin } = standIns({
    getent: `case $2 in pi) echo 'pi:x:54321:1::${pisHome}:';; root) echo root:x:0:0::/root:;; *) exit 2;; esac`,
    id: 'case $1 in -un) echo pi;; *) echo 54321;; esac',
  });
  const service = (words: string[], env = {}) =>
    runCommand(['service', ...words], { home, env: { PATH: bin, SUDO_USER: 'pi', ...env } });
  return { home, pisHome, service };
}

describeWith({ '/proc/self': 'linux-image-generic' }, 'ninelight service', () => {
  it("under sudo, runs the kiosk as the user, with the user's wiring and data", async () => {
    const { pisHome, service } = machine();
    save(join(pisHome, '.config', WIRING_FILE), WIRING);
    const { status, stdout, stderr } = await service(['UNIT']);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^\[Unit]\n[^]*^User=pi$[^]*multi-user.target\n$/m);
    expect(stdout).toContain(
      `kiosk --config ${pisHome}/.config/ninelight/settings.toml --data-dir ${pisHome}/.local/share/ninelight\n`,
    );
    expect(stderr).toContain('No board is known');
  });

  it('expects a board that is known, so that a boot without it is reported', async () => {
    const { pisHome, service } = machine();
    const boards = [{ identity: 'uno', path: '/dev/ttyACM0', description: 'Uno' }];
    const known = join(pisHome, '.local/share/ninelight/known-boards.json');
    save(known, JSON.stringify({ version: 1, boards }));
    expect((await service(['unit'])).stdout).toMatch(/^ExecStart=.* --board serial$/m);
    const { stdout } = await service(['unit', '--port', 'none'], { NINELIGHT_BOARD: 'auto' });
    expect(stdout).toMatch(/^ExecStart=.*\/share\/ninelight --port none$/m);
  });

  it('runs a board with stock Firmata, and keeps ModemManager off it too', async () => {
    const { service } = machine();
    const { stdout } = await service(['--board', 'firmata', '--port', '/dev/ttyACM0']);
    expect(stdout).toMatch(/^ExecStart=.* --board firmata --port \/dev\/ttyACM0$/m);
    expect(stdout).toContain('ATTRS{idVendor}=="2341", ENV{ID_MM_DEVICE_IGNORE}="1"');
    expect((await service(['unit', '--board', 'firmata'])).stderr).toContain('will find none');
  });

  it('keeps the PIN and the password out of the unit, and says so', async () => {
    const secrets = {
      NINELIGHT_STAFF_PIN: '80424711',
      NINELIGHT_MQTT_PASSWORD: 'open-sesame',
      NINELIGHT_MQTT_URL: 'mqtt://hall:open-sesame@127.0.0.1',
    };
    const { stdout, stderr } = await machine().service(['--json'], secrets);
    expect(stdout + stderr).not.toMatch(/80424711|open-sesame/);
    for (const name of Object.keys(secrets)) expect(stderr).toContain(`${name} is left out`);
  });

  it("refuses to put a lock's code in the unit, and passes an open puzzle on", async () => {
    const { service } = machine();
    const refused = await service(['unit'], { NINELIGHT_PLAY_POSITION: 'C1 A2 B3 B3' });
    expect(refused.stdout).toBe('');
    expect(refused.stderr).toContain('NINELIGHT_PLAY_POSITION may be a secret code');
    expect(refused.stderr).not.toContain('C1 A2');
    const { stdout } = await service(['unit'], { NINELIGHT_PLAY_POSITION: '110/001/010' });
    expect(stdout).toContain('NINELIGHT_PLAY_POSITION=110/001/010');
  });

  it('warns of a data folder that a reboot would empty', async () => {
    const { stderr } = await machine().service(['unit', '--data-dir', '/dev/shm/not/made']);
    expect(stderr).toContain('a reboot may erase the scores');
  });

  it('brings along wiring that was saved under another account', async () => {
    const { home, service } = machine();
    save(join(home, 'config', WIRING_FILE), WIRING);
    const { stdout } = await service(['--user', 'exhibit']);
    expect(stdout).toContain('useradd --system');
    expect(stdout).toContain(
      `tee /var/lib/exhibit/.config/${WIRING_FILE} <${home}/config/${WIRING_FILE}`,
    );
  });

  it("keeps the venue's certificate authority, and lets commands find the sound server", async () => {
    const { stdout } = await machine().service(['unit'], { NODE_EXTRA_CA_CERTS: 'hall-ca.pem' });
    expect(stdout).toMatch(/^Environment=NODE_EXTRA_CA_CERTS=\/.*hall-ca\.pem$/m);
    expect(stdout).toMatch(/^Environment=XDG_RUNTIME_DIR=\/run\/user\/\d+$/m);
  });

  it('gives every file as JSON, with the flags and settings in force', async () => {
    const { home, service } = machine();
    const config = join(home, 'hall.toml');
    save(config, '[kiosk]\nhttp_port = 9000\n');
    const words = ['--json', '--config', config, '--host', '0.0.0.0', '--port', '/dev/ttyACM0'];
    const { stdout } = await service(words, { NINELIGHT_BRIGHTNESS: '40' });
    const { files, ...rest } = JSON.parse(stdout);
    expect(rest).toMatchObject({ user: 'pi', url: 'http://127.0.0.1:9000/', configFile: config });
    expect(files.map(({ part }) => part)).toEqual(['unit', 'udev', 'browser', 'autostart']);
    expect(files[0].text).toContain('--port /dev/ttyACM0 --host 0.0.0.0');
    expect(files[0].text).toContain('Environment=NINELIGHT_BRIGHTNESS=40\n');
    expect(files[2].text).toContain('url=http://127.0.0.1:9000/\n');
    expect(files[3].text).toContain(`Exec=${files[2].path}\n`);
  });

  it.each([
    [['--user', 'root'], {}, 'must not run as root'],
    [['--user', 'a b%'], {}, "cannot be a service's account"],
    [[], { NINELIGHT_HTTP_PORT: '0' }, 'needs a fixed port'],
  ])('refuses %j %j, and prints nothing', async (words, env, message) => {
    const { status, stdout, stderr } = await machine().service(words, env);
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toContain(message);
  });

  it("finds the folder that keeps an account from someone else's Node or data", () => {
    const home = scratchFolder();
    const node = join(home, 'nvm', 'node');
    save(node, '');
    for (const path of [node, dirname(node)]) chmodSync(path, 0o755);
    const stranger = { name: 'exhibit', home: '/', ids: { user: 54321, groups: [] } };
    expect(obstacleTo(stranger, node, MAY.enter)).toBe(home);
    chmodSync(home, 0o755);
    expect(obstacleTo(stranger, node, MAY.enter)).toBeUndefined();
    expect(obstacleTo(stranger, join(home, 'new', 'data'), MAY.write)).toBe(home);
  });
});
