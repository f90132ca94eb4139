export const ESC = '\x1b';

/** How long a lone ESC byte may still turn out to begin a sequence. */
const ESCAPE_WAIT_MS = 80;
/** How long the rest of a sequence, or the end of a paste, may take over a bad link. */
const LATE_BYTES_WAIT_MS = 2000;
const LONGEST_SEQUENCE = 64;

const PASTE_START = `${ESC}[200~`;
const PASTE_END = `${ESC}[201~`;

/** What follows ESC in a whole sequence: an old mouse report, a console F-key, CSI, SS3, or Alt. */
const WHOLE = /^(?:\[M[^]{3}|\[\[[A-E]|\[\d+\$|\[(?![M[])[ -?]*[@-~]|O[\d;]*[@-~]|[^[O])/;
const UNFINISHED = /^(?:\[M[^]{0,2}|\[\[|\[[ -?]*|O[\d;]*|)$/;
/** Nobody types this much between two reads: it is a paste that the terminal did not mark. */
const UNMARKED_PASTE = /^[ -\xff\t\r\n]{64,}$/;

interface Splitter {
  feed(bytes: Buffer): void;
  close(): void;
}

/** The length of the key or report at the start of `text`; 0 while it is unfinished. */
function firstLength(text: string): number {
  let escapes = 0;
  while (text[escapes] === ESC) escapes += 1;
  if (escapes === 0) return 1;
  const rest = text.slice(escapes);
  const whole = WHOLE.exec(rest)?.[0];
  // A control key after ESC is a key of its own, so that Ctrl-C always gets through.
  if (whole !== undefined) return whole < ' ' ? escapes : escapes + whole.length;
  return UNFINISHED.test(rest) && text.length < LONGEST_SEQUENCE ? 0 : escapes + 1;
}

/** Cuts a terminal's bytes into whole keys and reports, however they arrive. Pastes are dropped. */
export function createSplitter(onSequence: (sequence: string) => void): Splitter {
  let pending = '';
  let pasting = false;
  /** True just after a lone ESC timed out, since the rest of a sequence may still arrive. */
  let tailMayFollow = false;
  let timer: NodeJS.Timeout | undefined;

  function reset(): void {
    pending = '';
    pasting = false;
    tailMayFollow = false;
  }

  function takeAsEscapeKey(): void {
    pending = '';
    tailMayFollow = true;
    timer = setTimeout(reset, LATE_BYTES_WAIT_MS).unref();
    onSequence(ESC);
  }

  function skipPaste(): void {
    const end = pending.indexOf(PASTE_END);
    pasting = end < 0;
    pending = pasting ? pending.slice(1 - PASTE_END.length) : pending.slice(end + PASTE_END.length);
  }

  function drain(): void {
    while (pending !== '') {
      if (pasting) skipPaste();
      const length = pasting || pending === '' ? 0 : firstLength(pending);
      if (length === 0) return;
      const sequence = pending.slice(0, length);
      pending = pending.slice(length);
      if (sequence.endsWith(PASTE_START)) pasting = true;
      else onSequence(sequence);
    }
  }

  return {
    feed(bytes) {
      clearTimeout(timer);
      const text = bytes.toString('latin1');
      if (tailMayFollow && /^(?:\[|O.)/.test(text)) pending = ESC;
      tailMayFollow = false;
      if (pending === '' && UNMARKED_PASTE.test(text)) return;
      pending += text;
      drain();
      const loneEscape = !pasting && pending.endsWith(ESC) && !pending.includes('[');
      if (loneEscape) timer = setTimeout(takeAsEscapeKey, ESCAPE_WAIT_MS).unref();
      else if (pasting || pending !== '') timer = setTimeout(reset, LATE_BYTES_WAIT_MS).unref();
    },
    close() {
      clearTimeout(timer);
      reset();
    },
  };
}
