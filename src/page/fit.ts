/** The style sheets let no text be smaller than this. */
const SMALLEST_PX = 12;
/** Optional parts are left out before the rest is shrunk below this size, or this share of it. */
const COMFORTABLE = { px: 14, share: 0.7 };
const LEAST_STEP = 0.94;
/** Ends the search where the browser has a larger minimum font size of its own. */
const LEAST_SCALE = 0.1;

interface Trial {
  readonly box: HTMLElement;
  readonly scale: number;
  /** Parts whose `data-optional` is at most this are left out. */
  readonly omitted: number;
}

let fitted = new WeakMap<Element, string>();
let frame: number | undefined;

/**
 * Before the next frame, makes every `.fit` box hold its text, since a translation may be of any
 * length: by shrinking it, then by leaving out parts marked `data-optional`, then by breaking words.
 * Only boxes that have changed are tried, unless `all` is set.
 */
export function fitTexts(all = false): void {
  if (all) fitted = new WeakMap();
  frame ??= requestAnimationFrame(fitNow);
}

function fitNow(): void {
  frame = undefined;
  const changed = [...document.querySelectorAll<HTMLElement>('.fit')].filter((box) => {
    const hidden = box.querySelectorAll('[hidden]').length;
    const key = `${box.offsetWidth} ${box.offsetHeight} ${hidden} ${box.textContent}`;
    // A new optional part needs a decision even if the text is the same.
    const elements = [box, ...box.querySelectorAll('[data-optional]')];
    const isNew = elements.some((element) => fitted.get(element) !== key);
    for (const element of elements) fitted.set(element, key);
    return isNew;
  });
  for (const box of changed) box.removeAttribute('data-tight');
  // All boxes are written, then all are read, so that a pass costs one layout.
  let trials = changed.map((box): Trial => ({ box, scale: 1, omitted: 0 }));
  while (trials.length > 0) {
    for (const { box, scale, omitted } of trials) {
      box.style.setProperty('--fit', `${scale}`);
      for (const [part, rank] of optionalParts(box))
        part.toggleAttribute('data-omitted', rank <= omitted);
    }
    trials = trials.flatMap((trial) => nextTrial(trial) ?? []);
  }
}

function optionalParts(box: Element): [Element, number][] {
  const parts = [...box.querySelectorAll<HTMLElement>('[data-optional]')];
  return parts.map((part) => [part, Number(part.dataset['optional'])]);
}

function nextTrial({ box, scale, omitted }: Trial): Trial | undefined {
  const { clientWidth, clientHeight, scrollWidth, scrollHeight } = box;
  if (scrollHeight <= clientHeight + 1 && scrollWidth <= clientWidth + 1) return undefined;
  const ranks = optionalParts(box).flatMap(([, rank]) => (rank > omitted ? [rank] : []));
  const size = parseFloat(getComputedStyle(box).fontSize);
  const comfortable = Math.max(COMFORTABLE.px, (COMFORTABLE.share * size) / scale);
  const least = (ranks.length > 0 ? comfortable : SMALLEST_PX) / size;
  // Wrapped text loses height by the square.
  const step = Math.min(
    LEAST_STEP,
    clientWidth / scrollWidth,
    Math.sqrt(clientHeight / scrollHeight),
  );
  if (least < 0.99 && scale > LEAST_SCALE)
    return { box, omitted, scale: scale * Math.max(step, least) };
  if (ranks.length > 0) return { box, omitted: Math.min(...ranks), scale: 1 };
  box.setAttribute('data-tight', '');
  return undefined;
}
