import { existsSync, statfsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { Failure } from '../../common/errors.ts';
import { BACKENDS } from '../../ports/backends.ts';
import { print, printJson, warn } from '../output.ts';
import { filesFor, installScript, preparationsFor } from './files.ts';
import { makePlan, type Account, type Plan, type ServiceOptions } from './plan.ts';

const BRLTTY_RULES = ['/usr/lib', '/lib'].map((root) => `${root}/udev/rules.d/85-brltty.rules`);

/** The kernel's numbers for overlayfs and tmpfs. */
const VOLATILE_FILE_SYSTEMS = [0x794c7630, 0x01021994];

export const MAY = { read: 4, write: 2, enter: 1 } as const;

/** Goes by the mode bits alone. Undefined where the path is missing, or hidden from the caller. */
function grants({ ids }: Account, path: string, right: number): boolean | undefined {
  try {
    const { uid, gid, mode } = statSync(path);
    const shift = uid === ids?.user ? 6 : ids?.groups.includes(gid) ? 3 : 0;
    return ((mode >> shift) & right) === right;
  } catch {
    return undefined;
  }
}

/** The file or folder that keeps an account from using a path, if there is one. */
export function obstacleTo(account: Account, path: string, right: number): string | undefined {
  const parent = dirname(path);
  const granted = grants(account, path, right);
  const mustBeMade = granted === undefined && (right & MAY.write) !== 0;
  const above =
    parent === path ? undefined : obstacleTo(account, parent, mustBeMade ? right : MAY.enter);
  return above ?? (granted === false ? path : undefined);
}

function isVolatile(path: string): boolean {
  try {
    return VOLATILE_FILE_SYSTEMS.includes(statfsSync(path).type);
  } catch {
    return path !== dirname(path) && isVolatile(dirname(path));
  }
}

function isInside(path: string, folder: string): boolean {
  return path.startsWith(`${folder}/`);
}

function accessWarnings({ account, program, paths, environment }: Plan): readonly string[] {
  const authorities = environment['NODE_EXTRA_CA_CERTS'];
  const install = 'Install it for all users, or choose another account with --user.';
  const move = 'Move it, or change its owner.';
  const needs = [
    ['run', program[0], MAY.enter, install],
    ['read', program.at(-1) ?? '', MAY.read, install],
    ['read', paths.configFile, MAY.read, move],
    ['read', paths.wiringFile, MAY.read, move],
    ...(authorities ? [['read', authorities, MAY.read, move] as const] : []),
    ['write to', paths.dataDir, MAY.write | MAY.enter, 'Make that folder, and change its owner.'],
  ] as const;
  return needs.flatMap(([verb, path, right, fix]) => {
    const comesWithAccount = !account.ids && isInside(path, account.home);
    const obstacle = comesWithAccount ? undefined : obstacleTo(account, path, right);
    if (obstacle === undefined) return [];
    const cause = obstacle === path ? '' : `, because of the permissions of ${obstacle}`;
    return [`${account.name} cannot ${verb} ${path}${cause}. ${fix}`];
  });
}

/** What would keep the exhibit from working, now or later. */
function warningsAbout(plan: Plan): readonly string[] {
  const { account, program, copies } = plan;
  const [node] = program;
  return [
    !account.ids && `There is no account ${account.name} yet. The whole script makes it.`,
    ...copies.map(({ from }) => `${account.name} lacks your ${from}. The whole script copies it.`),
    ...accessWarnings(plan),
    [homedir(), account.home].some((home) => isInside(node, home)) &&
      `Node is in a home folder (${node}). Install the service again if it moves or is upgraded.`,
    program.some((word) => word.includes('/_npx/')) &&
      "This copy is in npx's cache, which may be emptied. Install Ninelight, and ask that copy.",
    isVolatile(plan.paths.dataDir) &&
      `${plan.paths.dataDir} is on an overlay or in memory, so a reboot may erase the scores. ` +
        'Give --data-dir a folder on a real disk.',
    ...plan.withheld.map(
      (name) => `${name} is left out, since anyone may read a unit. Put it in the settings file.`,
    ),
    !plan.findsBoard &&
      `No board is known in ${plan.paths.dataDir}, so the kiosk will ` +
        `${BACKENDS[plan.backend].hardware === 'optional' ? 'play on screen alone' : 'find none'}. ` +
        'If there is one, run `ninelight setup` with that data folder, or give --port.',
    BRLTTY_RULES.some((rules) => existsSync(rules)) &&
      "brltty is installed, and may take a clone's serial port. If nobody here reads braille, " +
        'remove it: sudo apt remove brltty',
  ].filter((warning) => warning !== false);
}

export async function runService(part: string | undefined, options: ServiceOptions): Promise<void> {
  if (process.platform !== 'linux') {
    throw new Failure(
      'The service files name paths and accounts of the Linux machine that will run the kiosk. ' +
        'Run this command there.',
    );
  }
  const plan = await makePlan(options);
  const files = filesFor(plan).filter((file) => part === undefined || file.part === part);
  const warnings = (part ?? 'unit') === 'unit' ? warningsAbout(plan) : [];
  if (options.json) {
    const { account, url, paths } = plan;
    const prepare = preparationsFor(plan);
    printJson({ user: account.name, url, ...paths, prepare, files, warnings });
  } else print((part ? (files[0]?.text ?? '') : installScript(plan, files)).trimEnd());
  for (const warning of warnings) warn(`ninelight: ${warning}`);
}
