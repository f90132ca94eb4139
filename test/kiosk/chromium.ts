import { chromium } from 'playwright-core';

export const NEEDS_CHROMIUM = { chromium: 'chromium' };

/** No connections of its own, and sound allowed as on a kiosk. */
export const CHROMIUM_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--autoplay-policy=no-user-gesture-required',
];

export function launchChromium(executablePath: string) {
  return chromium.launch({
    executablePath,
    args: CHROMIUM_FLAGS,
  });
}
