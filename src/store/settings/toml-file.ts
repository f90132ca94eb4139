import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { reasonOf, UsageError } from '../../common/errors.ts';
import { parseDay } from '../../common/day.ts';

const MAX_FILE_BYTES = 256 * 1024;

export const PATH_ADVICE = "Put a path with backslashes in single quotes: 'C:\\Games'.";

/** Characters that look like a space or like nothing. Joiners are left out: Persian needs them. */
const INVISIBLE = /(?![ \t\n\u200C\u200D])[\p{Z}\p{Cc}\p{Cf}]/gu;
const INVISIBLE_NAMES: Readonly<Record<string, string>> = {
  '\u00A0': 'a non-breaking space',
  '\u202F': 'a narrow non-breaking space',
  '\u3000': 'a wide space',
  '\u200B': 'a zero-width space',
  '\u00AD': 'a soft hyphen',
  '\uFEFF': 'a byte-order mark, as left where two files were joined',
};

/** Strings come first, so that nothing inside one is taken for a comment or a boolean. */
const TOKENS =
  /("""(?:\\[^]|[^\\])*?(?:"{3,5}|\\?$)|'''[^]*?(?:'{3,5}|$)|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?)|#[^\n]*|(=[ \t]*(?:true|false)(?![\w/.:-]))/gi;

export type TomlTable = Readonly<Record<string, unknown>>;

export function isTable(value: unknown): value is TomlTable {
  return typeof value === 'object' && !Array.isArray(value) && !(value instanceof Date);
}

/** Reads TOML as any editor may have saved it. Undefined when there is no such file. */
export async function readTomlFile(
  file: string,
): Promise<{ table: TomlTable; text: string } | undefined> {
  const bytes = await readBytes(file);
  if (!bytes) return undefined;
  // Comments are removed, so that an old code page does no harm in one. TRUE becomes true.
  const text = legacyHookDecode(bytes, 'utf-8')
    .replace(/\r+\n?/g, '\n')
    .replace(TOKENS, (_, string?: string, truth = '') => string ?? truth.toLowerCase());
  const lines = text.split('\n');
  const garbled = lines.findIndex((line) => /[\0\uFFFD]/.test(line));
  if (
    garbled >= 0 &&
    !getBOMEncoding(bytes)?.startsWith('utf-16') &&
    (bytes.includes(0) || !isUtf8(bytes))
  ) {
    throw new UsageError(
      `${file}, line ${garbled + 1}: this is not UTF-8. Save the file as UTF-8.`,
    );
  }
  checkDates(text, file);
  const { parse, TomlError } = await import('smol-toml');
  try {
    return { table: parse(text, { maxDepth: 16 }), text };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new UsageError(`${file}, line ${error.line}${syntaxProblem(lines, error)}`);
  }
}

/** The parser would take a bare 2027-02-29 for 1 March. */
function checkDates(text: string, file: string): void {
  const bare = text.replace(TOKENS, (token) => token.replace(/[^\n]/g, ' '));
  for (const { 0: day, index } of bare.matchAll(/\b\d{4}-\d\d-\d\d(?!\d)/g)) {
    if (parseDay(day)) continue;
    const line = bare.slice(0, index).split('\n').length;
    throw new UsageError(
      `${file}, line ${line}: there is no such day as ${day}. Correct the date.`,
    );
  }
}

async function readBytes(file: string): Promise<Buffer | undefined> {
  let bytes: Buffer;
  try {
    bytes = await buffer(createReadStream(file, { end: MAX_FILE_BYTES }));
  } catch (error) {
    const code = reasonOf(error);
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    if (code === 'EISDIR') throw new UsageError(`${file} is a folder. Name the file in it.`);
    throw new UsageError(`Cannot read ${file} (${code}). Check its permissions.`);
  }
  if (bytes.length <= MAX_FILE_BYTES) return bytes;
  throw new UsageError(`${file} is over ${MAX_FILE_BYTES / 1024} KB. Is it the right file?`);
}

/** Writes each invisible character as `<U+00A0>`. */
export function revealed(text: string): string {
  return text.replace(INVISIBLE, (character) => {
    const code = character.codePointAt(0)?.toString(16).toUpperCase() ?? '';
    return `<U+${code.padStart(4, '0')}>`;
  });
}

function syntaxProblem(
  lines: readonly string[],
  error: Error & { line: number; column: number },
): string {
  const line = lines[error.line - 1] ?? '';
  const isSecret = mayHoldSecret(lines.slice(0, error.line));
  const visible = revealed(line).trim().slice(0, 160);
  const excerpt = isSecret ? '(not shown, as it may hold a PIN, a password or a code)' : visible;
  // In a string that parsed, an invisible character is not the cause.
  const invisible = line
    .replace(TOKENS, (token, _, __, at: number) =>
      at + token.length < error.column ? ' '.repeat(token.length) : token,
    )
    .matchAll(INVISIBLE)
    .next().value;
  if (invisible) {
    const what = INVISIBLE_NAMES[invisible[0]] ?? 'an invisible character';
    const place = `, column ${invisible.index + 1}: ${revealed(invisible[0])} is ${what}.`;
    return `${place}\n  ${excerpt}\nDelete it, or type the line afresh.`;
  }
  const cause = error.message.split('\n')[0]?.replace('Invalid TOML document: ', '');
  return `: ${cause}\n  ${excerpt}\n${adviceFor(line, isSecret)}`;
}

/** Whether the last line may hold a secret. Matches loosely, as its names may be mistyped. */
function mayHoldSecret(lines: readonly string[]): boolean {
  const heading = lines.slice(0, -1).findLast((line) => /^\W*\[[\w. ]+\]/.test(line));
  return /\b(staf|mqt|pin\b|pass|pw|puz|pos)|@/i.test(`${heading ?? ''} ${lines.at(-1)}`);
}

function adviceFor(line: string, isSecret: boolean): string {
  if (/[“”‘’„]/.test(line)) return 'Use straight quotes (") in place of curly ones.';
  if (line.trim().startsWith('```')) return 'Delete the lines of ``` that were copied with it.';
  if (isSecret) return "Put the value in quotes, as name = 'value', and write each name once.";
  if (line.includes('\\')) return PATH_ADVICE;
  const [, name, words] = /^\s*([\w.]+)\s*=\s*([^"'[\]{}=]*[^"'[\]{}=\s])\s*$/.exec(line) ?? [];
  if (words && !/^(true|false|\d+)$/.test(words)) {
    return `Put words in quotes: ${name} = "${words.slice(0, 160)}".`;
  }
  if (/[=,[]\s*(?!true|false)[a-z/~.]/i.test(line.replace(/^\s*\[|"[^"]*"|'[^']*'/g, '0'))) {
    return 'Put words in quotes, as in ["D2", "D3"].';
  }
  return 'Write each [table] once, and under it each name = value once, on a line of its own.';
}
