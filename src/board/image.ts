import { UsageError } from '../common/errors.ts';

/** 32 KB, less the 2 KB that a Nano sets aside for its bootloader. */
const MAX_IMAGE_BYTES = 30 * 1024;
/** A length, two bytes of address, a type, the data and a checksum. */
const RECORD = /^:(?:[0-9a-f]{2}){5,}$/i;
const TYPES = { data: 0, end: 1, segment: 2, linear: 4, last: 5 };

interface HexRecord {
  readonly type: number;
  readonly address: number;
  readonly data: readonly number[];
}

/** Undefined if the line is not a record, or its length or checksum is wrong. */
function parseRecord(line: string): HexRecord | undefined {
  if (!RECORD.test(line)) return undefined;
  const bytes = Array.from(line.matchAll(/\w\w/g), ([digits]) => parseInt(digits, 16));
  const [length, high = 0, low = 0, type = 0] = bytes;
  const data = bytes.slice(4, -1);
  const isValid = length === data.length && bytes.reduce((sum, byte) => sum + byte) % 256 === 0;
  return isValid ? { type, address: 256 * high + low, data } : undefined;
}

/** The bytes of flash, from address 0, that Intel HEX text describes. Gaps hold 0xFF. */
export function parseImage(text: string, name = 'The image'): Uint8Array {
  const damaged = (problem: string): UsageError =>
    new UsageError(
      `${name} is damaged or is not an Intel HEX file: ${problem}. Build or download it again.`,
    );
  const records = text.split(/\r\n|\r|\n/).flatMap((line, index) => {
    if (line.trim() === '') return [];
    const record = parseRecord(line.trim());
    if (!record) throw damaged(`line ${index + 1} is not a record with a correct checksum`);
    if (record.type > TYPES.last) throw damaged(`line ${index + 1} has an unknown record type`);
    return record;
  });
  const end = records.findIndex(({ type }) => type === TYPES.end);
  if (end < 0) throw damaged('it stops before its end record');
  if (end < records.length - 1) throw damaged('it goes on after its end record');
  const offsets = records.filter(({ type }) => type === TYPES.segment || type === TYPES.linear);
  if (offsets.some(({ data }) => data.some((byte) => byte !== 0))) {
    throw new UsageError(
      `${name} is for a chip with more than 64 KB of flash. Build it for an Uno or a Nano.`,
    );
  }
  const blocks = records.filter(({ type }) => type === TYPES.data);
  const size = blocks.reduce((most, { address, data }) => Math.max(most, address + data.length), 0);
  if (size === 0) throw damaged('it holds no program');
  const image = new Uint8Array(size).fill(0xff);
  for (const { address, data } of blocks) image.set(data, address);
  return image;
}

/** Throws unless the image is a sketch that fits beside any Uno's or Nano's bootloader. */
export function checkImage(image: Uint8Array, name: string): void {
  if (image.length > MAX_IMAGE_BYTES) {
    throw new UsageError(
      `${name} takes ${image.length} bytes of flash, and only ${MAX_IMAGE_BYTES} are sure to be ` +
        'free beside the bootloader. Use a smaller sketch, and not a "with_bootloader" file.',
    );
  }
  if (image[0] === 0xff && image[1] === 0xff) {
    throw new UsageError(
      `${name} has no code at address 0, so it is not a whole sketch. Build it again.`,
    );
  }
}
