/** A second tap this soon, and this near, belongs to the first. */
const DOUBLE_TAP = { ms: 400, pixels: 44 };

/**
 * Drops the second half of a double tap when the first has brought up another screen. The arcade
 * does the same for one key, but only the page knows where a finger landed, and exactly when.
 */
export function dropStrayTaps(currentPage: () => string): void {
  let last: { x: number; y: number; endedAt: number; page: string } | undefined;
  let isStray = false;
  const drop = (event: Event): void => {
    event.preventDefault();
    event.stopPropagation();
  };
  const onDown = (event: PointerEvent): void => {
    const { clientX: x, clientY: y, timeStamp } = event;
    isStray =
      last !== undefined &&
      timeStamp - last.endedAt < DOUBLE_TAP.ms &&
      Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP.pixels &&
      last.page !== currentPage();
    if (isStray) drop(event);
    else last = { x, y, endedAt: timeStamp, page: currentPage() };
  };
  const onUp = ({ timeStamp }: PointerEvent): void => {
    if (last && !isStray) last.endedAt = timeStamp;
  };
  window.addEventListener('pointerdown', onDown, true);
  window.addEventListener('pointerup', onUp, true);
  // A click from the keyboard or a screen reader counts no taps.
  window.addEventListener('click', (event) => isStray && event.detail > 0 && drop(event), true);
}

/** Calls back for a tap on no control: the title, a text or the background. */
export function onBlankTap(tapped: () => void): void {
  // By where it began, since a press that slides off a key ends as a click on their parent.
  let isBlank = false;
  window.addEventListener('pointerdown', ({ target }) => {
    isBlank = (target as Element).closest('button, input, dialog') === null;
  });
  window.addEventListener('click', () => {
    if (isBlank) tapped();
    isBlank = false;
  });
}
