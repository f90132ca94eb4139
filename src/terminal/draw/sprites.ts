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

/** A whole number, five pixels high. */
export function numberSprite(value: number): Sprite {
  const digits = Array.from(String(value).padStart(2, '0'), Number);
  return DIGIT_SHEET.map((row) => digits.map((digit) => row.split(' ')[digit]).join('.'));
}
