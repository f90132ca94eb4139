import { chromium } from 'playwright-core';

export const NEEDS_CHROMIUM = { chromium: 'chromium' };

/** Chromium reads only the last such list, so this one replaces Playwright's. */
const FEATURES_OFF = [
  // Pages and processes that Chromium prepares for each window, which double the cost of a tab.
  'WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton',
  'PreloadTopChromeWebUI,SpareRendererForSitePerProcess',
  // Services that use the network.
  'AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints',
  'PreconnectToSearch,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable',
  // Playwright needs these off to follow a page.
  'AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding',
  'AvoidCorsURLLoaderRestartOnRedirect,SuppressFullscreenFromUnfocusedView',
];

/** No connections of its own, and sound allowed as on a kiosk. */
export const CHROMIUM_FLAGS = [
  '--disable-gpu',
  `--disable-features=${FEATURES_OFF.join()}`,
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
