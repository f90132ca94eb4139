import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { UsageError } from '../../common/errors.ts';
import { quoted } from '../../common/printable.ts';
import { loadGames } from '../../plugins/games.ts';
import { BACKENDS, type BackendName } from '../../ports/backends.ts';
import { KnownBoards } from '../../store/known-boards.ts';
import { settingCalled, type SettingName } from '../../store/settings/settings.ts';
import { usualPaths, type Paths } from '../../store/settings/paths.ts';
import { checkBoard } from '../../runtime/boards.ts';
import { mayBeSecret } from '../../runtime/puzzles.ts';
import type { LoadedSettings } from '../../store/settings/load.ts';
import { settingsFor } from '../settings.ts';
import type { CommonOptions } from '../options.ts';
import { warn } from '../output.ts';

/** The account to create when root runs the command without `--user`. */
const OWN_ACCOUNT = 'ninelight';
const ACCOUNT_NAME = /^[a-z_][\w.-]{0,30}$/i;

export interface ServiceOptions extends CommonOptions {
  readonly user?: string;
  readonly board?: string;
  readonly port?: string;
  readonly host?: string;
  readonly httpPort?: number;
}

export interface Account {
  readonly name: string;
  readonly home: string;
  /** Null for an account that has yet to be made. */
  readonly ids: { readonly user: number; readonly groups: readonly number[] } | null;
}

/** All that the printed files are made from. */
export interface Plan {
  readonly account: Account;
  /** The group that may open serial ports. */
  readonly serialGroup: string;
  /** Node and what it takes to start Ninelight. */
  readonly program: readonly [string, ...string[]];
  /** The arguments after `kiosk`. */
  readonly flags: readonly string[];
  readonly environment: Readonly<Record<string, string>>;
  /** Variables that hold a secret, and so stay out of a unit that anyone may read. */
  readonly withheld: readonly string[];
  readonly backend: BackendName;
  /** Whether there is a board that the kiosk will find, or none is wanted. */
  readonly findsBoard: boolean;
  readonly paths: Paths;
  /** What the caller saved and the account lacks, such as the wiring from `sudo ninelight setup`. */
  readonly copies: readonly { readonly from: string; readonly to: string }[];
  readonly httpPort: number;
  /** The kiosk's address for a browser on the same machine. */
  readonly url: string;
}

/** Empty if the program fails, as `getent` does when it finds nothing. */
function outputOf(program: string, ...words: readonly string[]): string {
  const { status, stdout } = spawnSync(program, words, { encoding: 'utf8' });
  return status === 0 ? stdout.trim() : '';
}

/** Debian and Fedora say dialout, and Arch says uucp. */
function serialGroup(): string {
  return ['dialout', 'uucp'].find((group) => outputOf('getent', 'group', group)) ?? 'dialout';
}

function accountNamed(name: string): Account {
  const [, , user, , , home] = outputOf('getent', 'passwd', name).split(':');
  if (!user || !home) return { name, home: `/var/lib/${name}`, ids: null };
  const groups = outputOf('id', '-G', name).split(' ').filter(Boolean).map(Number);
  return { name, home, ids: { user: Number(user), groups } };
}

/** The user who ran the command, also under sudo. */
function callerName(): string {
  const own = process.getuid?.() === 0 ? process.env['SUDO_USER'] : outputOf('id', '-un');
  return own && own !== 'root' ? own : OWN_ACCOUNT;
}

/** The account that will run the kiosk. */
function chooseAccount(name = callerName()): Account {
  if (!ACCOUNT_NAME.test(name)) {
    throw new UsageError(
      `${quoted(name)} cannot be a service's account. Give --user a name of up to 31 letters, ` +
        'digits, dots, dashes and underscores that begins with a letter.',
    );
  }
  const account = accountNamed(name);
  if (account.ids?.user !== 0) return account;
  throw new UsageError('The kiosk must not run as root. Give --user an ordinary account.');
}

/** Points the default folders at the account's home when it is not the caller. */
function useFoldersOf({ home, ids }: Account): void {
  if (ids?.user === process.getuid?.()) return;
  process.env['XDG_CONFIG_HOME'] = join(home, '.config');
  process.env['XDG_DATA_HOME'] = join(home, '.local', 'share');
}

function savedFiles({ configFile, wiringFile, dataDir }: Paths): readonly string[] {
  return [configFile, wiringFile, new KnownBoards(dataDir, warn).file];
}

function copiesBetween(callers: Paths, accounts: Paths): Plan['copies'] {
  return savedFiles(callers).flatMap((from, index) => {
    const to = savedFiles(accounts)[index];
    return to && existsSync(from) && !existsSync(to) ? [{ from, to }] : [];
  });
}

/** This very Node and this very copy, by their full paths: a service has no shell's PATH. */
function ownProgram(): Plan['program'] {
  const isSource = import.meta.url.endsWith('.ts');
  const entry = fileURLToPath(new URL(isSource ? '../bin.ts' : '../cli/bin.js', import.meta.url));
  const loader = isSource ? ['--import', import.meta.resolve('tsx')] : [];
  return [process.execPath, ...loader, entry];
}

function knowsBoard({ dataDir }: Paths, copies: Plan['copies']): boolean {
  const own = new KnownBoards(dataDir, warn);
  const copied = copies.find(({ to }) => to === own.file);
  return (copied ? new KnownBoards(dirname(copied.from), warn) : own).boards().length > 0;
}

function flagsFor(options: ServiceOptions, loaded: LoadedSettings, boardKnown: boolean): string[] {
  const { paths, settings, values } = loaded;
  // Left on auto, an exhibit that boots with its board dead would say that all is well.
  const unchosen = values.get('board.backend')?.source.layer === 'default';
  const flags = {
    '--config': paths.configFile,
    '--data-dir': paths.dataDir,
    '--board': options.board ?? (boardKnown && unchosen && 'serial'),
    '--port': options.port && (settings.board.port === null ? 'none' : resolve(options.port)),
    '--host': options.host,
    '--http-port': options.httpPort,
  };
  return Object.entries(flags).flatMap(([flag, value]) => (value ? [flag, String(value)] : []));
}

/** A broker's address is a secret only when it holds a password. */
function isSecret(name: SettingName, text: string): boolean {
  return name === 'mqtt.url' ? text.includes('@') : settingCalled(name).secret === true;
}

/** A code cannot be left out as a PIN is: with no fixed puzzle, any win would open the box. */
async function refuseCodeInVariable({ values, settings: { play } }: LoadedSettings): Promise<void> {
  const source = values.get('play.position')?.source;
  if (play.position === null || source?.layer !== 'environment') return;
  if (!mayBeSecret(await loadGames(play.games), play.position)) return;
  throw new UsageError(
    `${source.name} may be a secret code, and anyone may read a unit. Unset it, and put ` +
      'play.position in the settings file.',
  );
}

function variablesFor({
  values,
  found,
  paths,
}: LoadedSettings): Pick<Plan, 'environment' | 'withheld'> {
  // --config may name a file that is not there yet only if that is the usual place.
  const environment: Record<string, string> =
    found.configFile || found.wiringFile
      ? {}
      : { XDG_CONFIG_HOME: dirname(dirname(paths.configFile)) };
  const withheld: string[] = [];
  for (const [name, { source }] of values) {
    if (source.layer !== 'environment' || name === 'data_dir') continue;
    const text = process.env[source.name] ?? '';
    if (isSecret(name, text)) withheld.push(source.name);
    else environment[source.name] = text;
  }
  return { environment, withheld };
}

/** Variables that a login has and a service lacks: extra certificates, and the sound server's folder. */
function sessionVariables({ ids }: Account): Plan['environment'] {
  const authorities = process.env['NODE_EXTRA_CA_CERTS'];
  return {
    ...(authorities && { NODE_EXTRA_CA_CERTS: resolve(authorities) }),
    ...(ids && { XDG_RUNTIME_DIR: `/run/user/${ids.user}` }),
  };
}

function urlOf({ host, httpPort }: LoadedSettings['settings']['kiosk']): string {
  if (httpPort === 0) {
    throw new UsageError('The browser needs a fixed port, and 0 is none. Give --http-port.');
  }
  const address = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : host;
  return `http://${isIPv6(address) ? `[${address}]` : address}:${httpPort}/`;
}

/** Works out what the kiosk's service needs on this machine. */
export async function makePlan(options: ServiceOptions): Promise<Plan> {
  const account = chooseAccount(options.user);
  const callers = usualPaths();
  useFoldersOf(account);
  const accounts = usualPaths();
  const loaded = await settingsFor(options, options);
  checkBoard(loaded);
  await refuseCodeInVariable(loaded);
  const inUse = savedFiles(loaded.paths);
  const copies = copiesBetween(callers, accounts).filter(({ to }) => inUse.includes(to));
  const boardKnown = knowsBoard(loaded.paths, copies);
  const { backend, port } = loaded.settings.board;
  const { configFile, wiringFile, dataDir } = loaded.paths;
  const { environment, withheld } = variablesFor(loaded);
  return {
    account,
    serialGroup: serialGroup(),
    program: ownProgram(),
    flags: flagsFor(options, loaded, boardKnown),
    environment: { ...environment, ...sessionVariables(account) },
    withheld,
    backend,
    findsBoard: boardKnown || port !== null || BACKENDS[backend].hardware === 'none',
    paths: { configFile, wiringFile, dataDir },
    copies,
    httpPort: loaded.settings.kiosk.httpPort,
    url: urlOf(loaded.settings.kiosk),
  };
}
