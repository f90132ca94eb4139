import { SHAPES, type Shape } from '../../kit/game.ts';

type Sprite = readonly string[];

/** Every shape in two sizes, in the order of `SHAPES`. */
const SHAPE_SHEETS = [
  [
    '..###.. ...#... #..#..# ...#... ##...## ..###.. ...#... .#####.',
    '.#####. ..###.. ##.#.## ..###.. .##.##. .#...#. ..###.. #######',
    '####### ####### ####### ...#... ..###.. #.....# ####### #.###.#',
    '####### ####### ####### .#####. ..###.. #.....# .#####. #######',
    '.#####. ..###.. ....... ####### .##.##. .#...#. .##.##. ##...##',
    '..###.. ...#... ####### .#####. ##...## ..###.. .#...#. .#####.',
  ],
  [
    '...#####... .....#..... .....#..... .....#..... ##.......## ...#####... .....#..... ...#####...',
    '.#########. ....###.... #....#....# ....###.... ###.....### .#########. ....###.... .#########.',
    '.#########. ..#######.. #...###...# .....#..... .###...###. .##.....##. ....###.... ###########',
    '########### .#########. ##..###..## ..#######.. ..###.###.. ##.......## ########### ##..###..##',
    '########### ########### ###.###.### .#########. ...#####... ##.......## .#########. ##..###..##',
    '########### ########### ########### ########### ...#####... ##.......## ..#######.. ###########',
    '########### .#########. ########### ########### ..###.###.. ##.......## ..#######.. ####...####',
    '.#########. ..#######.. .#########. .#########. .###...###. .##.....##. .####.####. #####.#####',
    '.#########. ....###.... ........... ........... ###.....### .#########. .###...###. .#########.',
    '...#####... .....#..... .#########. ..#######.. ##.......## ...#####... .#.......#. ...#####...',
  ],
];

interface ScaledSprite {
  readonly sprite: Sprite;
  readonly scale: number;
  /** In pixels, when scaled. */
  readonly width: number;
  readonly height: number;
}

/** The largest picture of a shape that is at most `room` pixels high, if any is. */
export function spriteOf(shape: Shape, room: number): ScaledSprite | undefined {
  const sheet = SHAPE_SHEETS.findLast((rows) => rows.length <= room);
  if (!sheet) return undefined;
  const sprite = sheet.map((row) => row.split(' ')[SHAPES.indexOf(shape)] ?? '');
  const scale = Math.floor(room / sprite.length);
  return { sprite, scale, width: scale * (sprite[0]?.length ?? 0), height: scale * sprite.length };
}

// prettier-ignore
const DIGIT_SHEET = [
  '### .#. ### ### #.# ### ### ### ### ###',
  '#.# ##. ..# ..# #.# #.. #.. ..# #.# #.#',
  '#.# .#. ### ### ### ### ### ..# ### ###',
  '#.# .#. #.. ..# ..# ..# #.# ..# #.# ..#',
  '### ### ### ### ..# ### ### ..# ### ###',
];

function digitsSprite(text: string): Sprite {
  const digits = Array.from(text, Number);
  return DIGIT_SHEET.map((row) => digits.map((digit) => row.split(' ')[digit]).join('.'));
}

/** A whole number, five pixels high. */
export function numberSprite(value: number): Sprite {
  return digitsSprite(String(value).padStart(2, '0'));
}

/** A label in large figures, if it is a number and fits a room of so many pixels. */
export function labelSprite(text: string, width: number, height: number): ScaledSprite | undefined {
  if (!/^\d+$/.test(text)) return undefined;
  const sprite = digitsSprite(text);
  const columns = sprite[0]?.length ?? 0;
  const scale = Math.floor(Math.min(width / columns, height / sprite.length));
  if (scale < 1) return undefined;
  return { sprite, scale, width: scale * columns, height: scale * sprite.length };
}
