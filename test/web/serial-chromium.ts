// Chromium whose own Web Serial has been granted a pseudo-terminal, which umockdev lists as an Uno.
import { mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { CHROMIUM_FLAGS } from '../kiosk/chromium.ts';
import { findProgram } from '../support/programs.ts';
import { scratchFolder } from '../support/scratch.ts';

export const NEEDS_SERIAL = { chromium: 'chromium', socat: 'socat', 'umockdev-run': 'umockdev' };

export async function chromiumWithPort(terminal: string, url: string) {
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
  const browser = await chromium.launchPersistentContext(join(folder, 'profile'), {
    executablePath: start,
    args: [...CHROMIUM_FLAGS, '--no-zygote', '--in-process-gpu'],
    viewport: { width: 360, height: 640 },
  });
  browser.setDefaultTimeout(40_000);
  onTestFinished(() => browser.close());
  return browser;
}
