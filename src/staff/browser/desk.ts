const POLL_MS = 500;
const TIMEOUT_MS = 4000;

/** Keeps the desk's parts up to date. An unchanged part is not replaced, so no tap on it is lost. */
export function followDesk(parts: readonly HTMLElement[], onSignedOut: () => void): void {
  const shown = parts.map(({ innerHTML }) => innerHTML);

  async function update(): Promise<void> {
    const response = await fetch('staff/desk', { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (response.status === 403) return onSignedOut();
    if (!response.ok) throw new Error(response.statusText);
    const page = new DOMParser().parseFromString(await response.text(), 'text/html');
    for (const [index, fresh] of page.querySelectorAll('[data-live]').entries()) {
      if (fresh.innerHTML === shown[index]) continue;
      shown[index] = fresh.innerHTML;
      parts[index]?.replaceChildren(...fresh.childNodes);
    }
  }

  async function poll(): Promise<void> {
    let isStale = false;
    // A hidden page stops polling, so that its session can expire.
    if (!document.hidden) await update().catch(() => (isStale = true));
    parts[0]?.classList.toggle('stale', isStale);
    setTimeout(() => void poll(), POLL_MS);
  }
  setTimeout(() => void poll(), POLL_MS);
}
