// The kiosk's entry: the page on a socket, set up for a screen that nobody attends.
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { usePage } from './context.ts';
import { Logo } from './icons.tsx';
import { GAME_TAB, type PageConfig } from './protocol.ts';
import { showPage } from './show.tsx';
import { socketLink } from './socket-link.ts';

const STAFF_HOLD_MS = 3000;
const WAKE_LOCK_RETRY_MS = 30_000;

function openStaffPage(): void {
  sessionStorage.setItem(GAME_TAB, 'yes');
  location.assign('staff');
}

/** The logo, which opens the staff page when it is held. Nothing shows visitors that it does. */
function StaffLogo(): VNode {
  const { staff } = usePage().config;
  const timer = useRef<number | undefined>(undefined);
  const cancel = (): void => clearTimeout(timer.current);
  const start = (): void => {
    cancel();
    if (staff) timer.current = window.setTimeout(openStaffPage, STAFF_HOLD_MS);
  };
  return (
    <span
      class="staff-logo"
      onPointerDown={start}
      onPointerUp={cancel}
      onPointerCancel={cancel}
      onPointerLeave={cancel}
    >
      <Logo />
    </span>
  );
}

/** Browsers offer the lock only to localhost and HTTPS, and take it from a hidden page. */
function keepScreenAwake(): void {
  if (!('wakeLock' in navigator)) return;
  let lock: WakeLockSentinel | undefined;
  const renew = (): void => {
    if (document.hidden || lock?.released === false) return;
    navigator.wakeLock.request('screen').then(
      (granted) => (lock = granted),
      () => {},
    );
  };
  document.addEventListener('visibilitychange', renew);
  setInterval(renew, WAKE_LOCK_RETRY_MS);
  renew();
}

const config = JSON.parse(document.getElementById('config')?.textContent ?? '') as PageConfig;
showPage(document.body, socketLink(config.build), config, { logo: <StaffLogo /> });
keepScreenAwake();
// A palm or a long press must not open a context menu or select text.
for (const type of ['contextmenu', 'selectstart', 'dragstart']) {
  document.addEventListener(type, (event) => event.preventDefault());
}
