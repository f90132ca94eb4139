import { dirname } from 'node:path';
import { LIKELY_USB_IDS } from '../../ports/port-info.ts';
import { UsageError } from '../../common/errors.ts';
import { printable, quoted } from '../../common/printable.ts';
import { BACKENDS } from '../../ports/backends.ts';
import type { Plan } from './plan.ts';

const BROWSER_SCRIPT_PATH = '/usr/local/bin/ninelight-browser';
const PLAIN_WORD = /^[\w/.:=+,-]+$/;
const LONGEST_UNIT_NAME = 255;
const FIRST_UNPRIVILEGED_PORT = 1024;
/** Arduino (twice), SparkFun, Raspberry Pi and Espressif, whose boards may run Firmata. */
const FIRMATA_VENDORS = ['2341', '2a03', '1b4f', '2e8a', '303a'];

/** A line break in a value would start a line of its own in a unit or a script. */
function onOneLine(text: string): string {
  if (printable(text) === text) return text;
  throw new UsageError(
    `${quoted(text, 80)} has a control character, which a service file cannot hold. Rename it.`,
  );
}

export function shellWord(text: string): string {
  return PLAIN_WORD.test(text) ? text : `'${onOneLine(text).replaceAll("'", `'\\''`)}'`;
}

/** One word of a unit's setting, in which `%` would begin a specifier. */
function unitWord(text: string): string {
  if (PLAIN_WORD.test(text)) return text;
  return `"${onOneLine(text).replace(/["\\]/g, '\\$&').replaceAll('%', '%%')}"`;
}

/** A unit's command line. `$` would begin a variable, except in the program's own path. */
export function unitCommand([program, ...words]: readonly [string, ...string[]]): string {
  if (/["'\\]/.test(program)) {
    throw new UsageError(
      `systemd cannot start ${quoted(program, 80)}, for the quote or backslash in its path. ` +
        'Install Node somewhere else.',
    );
  }
  return [program, ...words.map((word) => word.replace(/\$/g, '$$$$'))].map(unitWord).join(' ');
}

/** The name of the unit that mounts a folder, as `systemd-escape --path` spells it. */
export function mountUnitOf(folder: string): string {
  const escaped = Buffer.from(folder.slice(1))
    .toString('latin1')
    .replace(/^\.|[^\w:./]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16).padStart(2, '0')}`);
  return `${escaped.replaceAll('/', '-')}.mount`;
}

/** Any folder on the way to the data may be a disk of its own. */
function possibleMounts(folder: string): readonly string[] {
  if (folder === dirname(folder)) return [];
  const units = [...possibleMounts(dirname(folder)), mountUnitOf(folder)];
  return units.filter((unit) => unit.length <= LONGEST_UNIT_NAME);
}

export function unitFile(plan: Plan): string {
  const capability = plan.httpPort < FIRST_UNPRIVILEGED_PORT ? 'CAP_NET_BIND_SERVICE' : '';
  const environment = Object.entries(plan.environment).map(
    ([name, value]) => `Environment=${unitWord(`${name}=${value}`)}\n`,
  );
  return `[Unit]
Description=Ninelight kiosk
# Waits for the disk that holds the scores, and plays on without it if it never comes.
After=${['network.target', ...possibleMounts(plan.paths.dataDir)].join(' ')}
StartLimitIntervalSec=0

[Service]
User=${plan.account.name}
SupplementaryGroups=${plan.serialGroup}
${environment.join('')}ExecStart=${unitCommand([...plan.program, 'kiosk', ...plan.flags])}
Restart=always
RestartSec=2
TimeoutStopSec=5
SyslogIdentifier=ninelight

NoNewPrivileges=yes
CapabilityBoundingSet=${capability}
AmbientCapabilities=${capability}
ProtectSystem=full
ReadWritePaths=${unitWord(`-${plan.paths.dataDir}`)}
ProtectControlGroups=yes
ProtectKernelModules=yes
RestrictAddressFamilies=AF_UNIX AF_INET AF_INET6 AF_NETLINK
RestrictNamespaces=yes
RestrictSUIDSGID=yes
LockPersonality=yes

[Install]
WantedBy=multi-user.target
`;
}

export function udevRules({ backend }: Pick<Plan, 'backend'>): string {
  const rules = [...LIKELY_USB_IDS, ...(BACKENDS[backend].anyChip ? FIRMATA_VENDORS : [])].map(
    (id) => {
      const [vendor, product] = id.split(':');
      const device = `ATTRS{idVendor}=="${vendor}"${product ? `, ATTRS{idProduct}=="${product}"` : ''}`;
      return `SUBSYSTEMS=="usb", ${device}, ENV{ID_MM_DEVICE_IGNORE}="1"`;
    },
  );
  return `# Keeps ModemManager from probing the board when it is plugged in.
# A modem behind one of the same USB bridges is passed over too.
#
# If the port appears and vanishes again, brltty has taken it for a braille display.
# These rules leave brltty alone, since someone may depend on it. If nobody does:
#   sudo apt remove brltty
${rules.join('\n')}
`;
}

const CHROMIUM_FLAGS = [
  '--kiosk',
  // Or Chromium may offer to save what staff type, and leave the offer on the screen.
  '--incognito',
  // A key on the board is no gesture to the browser, which would otherwise stay silent.
  '--autoplay-policy=no-user-gesture-required',
  '--no-first-run',
  '--noerrdialogs',
  '--hide-crash-restore-bubble',
  // With an automatic login the keyring is locked, and Chromium would ask for its password.
  '--password-store=basic',
  '--disable-pinch',
  '--disable-features=Translate,OverscrollHistoryNavigation',
  '--disable-background-networking',
  '--disable-component-update',
  '--ozone-platform-hint=auto',
];

export function browserScript({ url }: Pick<Plan, 'url'>): string {
  return `#!/bin/sh
# Keeps Chromium showing the Ninelight kiosk. Run it in the desktop session, not as root.
# KIOSK_BROWSER names another Chromium. Any arguments are passed on to it.
url=${shellWord(url)}

say() { echo "ninelight-browser: $*" >&2; }
fail() { say "$*"; exit 1; }

browser=$(command -v "\${KIOSK_BROWSER:-chromium}" || command -v "\${KIOSK_BROWSER:-chromium-browser}") ||
  fail "\${KIOSK_BROWSER:-Chromium} was not found. Install it: sudo apt install chromium"
command -v curl >/dev/null || fail 'curl was not found. Install it: sudo apt install curl'

# Any answer counts: the status is 503 while the board is unplugged, and the page should say so.
health() { curl --silent --globoff --noproxy '*' --max-time 5 "\${url}health"; }

pid=
profile=
close_browser() {
  if [ -n "$pid" ] && kill "$pid" 2>/dev/null; then
    sleep 2
    kill -KILL "$pid" 2>/dev/null
  fi
  [ -z "$pid" ] || wait "$pid"
  [ -z "$profile" ] || rm -rf "$profile"
  pid=
  profile=
}
trap 'close_browser; exit 0' HUP INT TERM

while :; do
  health >/dev/null || say "waiting for $url"
  until health >/dev/null; do sleep 1; done

  # A new profile has no crashed session to restore, and no lock left by a power cut.
  profile=$(mktemp -d "\${XDG_RUNTIME_DIR:-/tmp}/ninelight-browser.XXXXXX") || exit 1
  "$browser" --user-data-dir="$profile" \\
${CHROMIUM_FLAGS.map((flag) => `    ${flag} \\`).join('\n')}
    "$@" "$url" &
  pid=$!

  # A page can crash or hang in a browser that lives on. The server then counts no player.
  looks_without_page=0
  while kill -0 "$pid" 2>/dev/null && [ "$looks_without_page" -lt 30 ]; do
    sleep 2
    case $(health) in
      *'"players":0'*) looks_without_page=$((looks_without_page + 1)) ;;
      *) looks_without_page=0 ;;
    esac
  done
  say 'the browser has ended or lost the page; starting it again'
  close_browser
done
`;
}

const AUTOSTART_ENTRY = `[Desktop Entry]
Type=Application
Name=Ninelight kiosk
Exec=${BROWSER_SCRIPT_PATH}
`;

interface ServiceFile {
  readonly part: string;
  readonly path: string;
  readonly mode: string;
  readonly text: string;
}

// prettier-ignore
export function filesFor(plan: Plan): readonly ServiceFile[] {
  return [
    { part: 'unit', path: '/etc/systemd/system/ninelight.service', mode: '644', text: unitFile(plan) },
    { part: 'udev', path: '/etc/udev/rules.d/70-ninelight.rules', mode: '644', text: udevRules(plan) },
    { part: 'browser', path: BROWSER_SCRIPT_PATH, mode: '755', text: browserScript(plan) },
    { part: 'autostart', path: '/etc/xdg/autostart/ninelight.desktop', mode: '644', text: AUTOSTART_ENTRY },
  ];
}

function line(...words: readonly string[]): string {
  return words.map(shellWord).join(' ');
}

/** What root must run before the unit can start. */
export function preparationsFor({ account, copies, paths }: Plan): readonly string[] {
  const { name, home } = account;
  // The settings may hold the PIN, the broker's password and a lock's code.
  const writer = (to: string): string[] =>
    to === paths.configFile ? ['sh', '-c', 'umask 077; exec tee "$0"', to] : ['tee', to];
  const create = line('useradd', '--system', '--create-home', '--home-dir', home, name);
  return [
    ...(account.ids ? [] : [`${line('id', name)} >/dev/null 2>&1 || ${create}`]),
    // The account itself writes in its home, so that root follows no link of the account's making.
    ...copies.flatMap(({ from, to }) => [
      line('runuser', '-u', name, '--', 'mkdir', '-p', dirname(to)),
      `${line('runuser', '-u', name, '--', ...writer(to))} <${shellWord(from)} >/dev/null`,
    ]),
  ];
}

/** A readable shell script that installs every file. */
export function installScript(plan: Plan, files: readonly ServiceFile[]): string {
  const sections = [
    `#!/bin/sh
# Makes this machine boot into the Ninelight kiosk, at ${plan.url}
# Nothing has been changed yet. To install, run the same command with: | sudo sh
set -eu`,
    preparationsFor(plan).join('\n'),
    ...files.map(
      ({ path, mode, text }) =>
        `install -D -m ${mode} /dev/stdin ${path} <<'END_OF_FILE'\n${text}END_OF_FILE`,
    ),
    `udevadm control --reload
systemctl daemon-reload
systemctl enable ninelight.service
systemctl restart ninelight.service
echo 'The kiosk is installed. Its browser opens at the next desktop login.'`,
  ];
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}
