// JSON as a short word that a link can hold: `1.` and then its zlib stream in base64url.
import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';

const VERSION = 1;
/** Bounds the work that a short link can ask for. */
const MAX_UNPACKED_BYTES = 100_000;

/** Why a link opens nothing. Its text is `web.link_` and the reason. */
export class LinkError extends Error {
  readonly reason: 'damaged' | 'long' | 'newer' | 'game';
  /** The missing game. */
  readonly game: string;

  constructor(reason: LinkError['reason'], game = '') {
    super(reason);
    this.reason = reason;
    this.game = game;
  }
}

export async function pack(value: unknown): Promise<string> {
  const json = new Blob([JSON.stringify(value)]).stream();
  const stream = json.pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  // With a zero byte last, the word ends in a letter. Chat programs drop a final `-` or `_`.
  return `${VERSION}.${toBase64url(Uint8Array.from([...bytes, 0]))}`;
}

/** Throws if the word is damaged, which zlib's checksum shows. */
export async function unpack(word: string): Promise<unknown> {
  const [, version, base64] = /^([1-9]\d*)\.(.*)$/.exec(word) ?? [];
  if (base64 === undefined) throw new LinkError('damaged');
  if (Number(version) > VERSION) throw new LinkError('newer');
  const bytes = fromBase64url(base64).slice(0, -1);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));
  const json = await new Response(stream).blob();
  if (json.size > MAX_UNPACKED_BYTES) throw new LinkError('long');
  return JSON.parse(await json.text());
}
