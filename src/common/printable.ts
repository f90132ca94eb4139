const CONTROLS = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** One line of text that cannot move a terminal's cursor or forge a log line. */
export function printable(text: string): string {
  return text.replace(CONTROLS, '\uFFFD');
}

/** Line breaks are kept; other control characters are not. */
export function printableLines(text: string): string {
  return text.split('\n').map(printable).join('\n');
}

/** A user's text, quoted and shortened for a message. */
export function quoted(text: string, longest = 40): string {
  // The cut may fall between the two halves of an emoji.
  const start = text.slice(0, longest).replace(/\p{Cs}$/u, '');
  return `"${printable(text.length > longest ? `${start}…` : text)}"`;
}
