// Chromium whose own Web Serial has been granted a pseudo-terminal, which umockdev lists as an Uno.
import { mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { within } from '../../src/common/wait.ts';
import { CHROMIUM_FLAGS } from '../kiosk/chromium.ts';
import { findProgram } from '../support/programs.ts';
import { scratchFolder } from '../support/scratch.ts';

export const NEEDS_SERIAL = { chromium: 'chromium', socat: 'socat', 'umockdev-run': 'umockdev' };

const ATTEMPTS = 5;
const START_MS = 12_000;

/** A start that hangs under umockdev is ended and tried again. */
export async function chromiumWithPort(terminal: string, url: string) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await launch(terminal, url);
    } catch (error) {
      if (attempt === ATTEMPTS) throw error;
      console.warn(`Chromium did not start (attempt ${attempt}): ${error}`);
    }
  }
}

/** Playwright makes the start script the leader of a process group of its own. */
function endGroup(pidFile: string) {
  try {
    const pid = Number(readFileSync(pidFile, 'utf8'));
    if (pid > 1) process.kill(-pid, 'SIGKILL');
  } catch (error) {
    if (!['ENOENT', 'ESRCH'].includes(error.code)) throw error;
  }
}

async function launch(terminal: string, url: string) {
  const folder = scratchFolder();
  const device = realpathSync(terminal);
  writeFileSync(
    join(folder, 'device'),
    `P: /devices/uno/tty/ttyACM${basename(device)}
E: SUBSYSTEM=tty
E: DEVNAME=${device}
E: MAJOR=166
E: MINOR=0
E: ID_VENDOR_ID=2341
E: ID_MODEL_ID=0043
E: ID_MODEL_ENC=Uno
E: ID_SERIAL_SHORT=9
`,
  );
  // Chromium lists only ports whose driver is of the type "serial". Playwright's pipes, 3 and 4,
  // travel as stdin and stdout, because umockdev-run closes all others.
  const start = join(folder, 'start');
  writeFileSync(
    start,
    `#!/bin/sh
[ -n "$UMOCKDEV_DIR" ] || echo $$ > '${folder}/pid'
[ -n "$UMOCKDEV_DIR" ] || exec umockdev-run -d '${folder}/device' -- "$0" "$@" <&3 >&4
mkdir -p "$UMOCKDEV_DIR/proc/tty"
echo 'acm /dev/ttyACM 166 0-255 serial' > "$UMOCKDEV_DIR/proc/tty/drivers"
rm -rf "$UMOCKDEV_DIR/ioctl"
exec '${findProgram('chromium')}' "$@" 3<&0 4>&1 </dev/null >&2
`,
    { mode: 0o755 },
  );
  const port = { name: 'Uno', vendor_id: 0x2341, product_id: 0x0043, serial_number: '9' };
  const grant = { [`${new URL(url).origin},*`]: { setting: { 'chosen-objects': [port] } } };
  mkdirSync(join(folder, 'profile/Default'), { recursive: true });
  writeFileSync(
    join(folder, 'profile/Default/Preferences'),
    JSON.stringify({
      profile: { content_settings: { exceptions: { serial_chooser_data: grant } } },
    }),
  );
  const starting = chromium.launchPersistentContext(join(folder, 'profile'), {
    executablePath: start,
    // Under umockdev, Chromium's child processes sometimes hang as they start.
    args: [...CHROMIUM_FLAGS, '--no-zygote', '--single-process'],
    viewport: { width: 360, height: 640 },
  });
  const ready = starting.then(async (browser) => {
    await browser.pages()[0].evaluate('1');
    return browser;
  });
  const browser = await within(START_MS, ready).catch(() => undefined);
  if (!browser) {
    endGroup(join(folder, 'pid'));
    // The profile can be removed only once Playwright has seen the processes end.
    await (await starting).close();
    throw new Error('Its first page did not answer.');
  }
  // Stands in for the browser's list of ports, which a test cannot work.
  await browser.addInitScript(() => {
    const { serial } = navigator;
    if (serial) serial.requestPort = async () => (await serial.getPorts())[0];
  });
  browser.setDefaultTimeout(40_000);
  onTestFinished(() => browser.close());
  return browser;
}
