// The `[[puzzle]]` tables. No message repeats a position, since it may be a lock's code.
import * as v from 'valibot';
import { quoted } from '../../common/printable.ts';
import { isGameFile, OPPONENTS, type Opponent } from '../../grid/choices.ts';
import * as is from './kinds.ts';

const MAX_PUZZLES = 50;

/** With its keys as the file has them. */
export interface PuzzleTable {
  readonly game: string;
  readonly position: string;
  readonly time_limit_s?: number;
  readonly opponent?: Opponent;
}

export const position: is.Kind<string> = {
  ...is.text('a position in quotes, such as "110/001/010"', /^.{1,200}$/),
  sensitive: true,
};

const KEYS = {
  game: { ...is.game, expected: "a game's id or file, in quotes" },
  position,
  time_limit_s: is.wholeNumber(0, 86_400),
  opponent: is.choice(OPPONENTS),
};

const TABLE = v.strictObject({
  game: KEYS.game.schema,
  position: KEYS.position.schema,
  time_limit_s: v.optional(KEYS.time_limit_s.schema),
  opponent: v.optional(KEYS.opponent.schema),
});

function problemWith({ path, input }: v.BaseIssue<unknown>): string {
  const key = String(path?.[0].key);
  const [, kind] = Object.entries(KEYS).find(([name]) => name === key) ?? [];
  if (!path) return 'is no table. Write [[puzzle]], and its game and position below it';
  if (kind)
    return `${input === undefined ? 'has no' : 'has a wrong'} ${key}. It must be ${kind.expected}`;
  const name = quoted(key.replace(/\d.*/s, '…'));
  return `has the unknown setting ${name}. It takes ${Object.keys(KEYS).join(', ')}`;
}

export const puzzles: is.Kind<readonly PuzzleTable[]> = {
  expected: 'one [[puzzle]] table for each, with game, position, and any time_limit_s or opponent',
  isPath: isGameFile,
  schema: v.pipe(
    v.unknown(),
    v.rawTransform(({ dataset, addIssue }) => {
      const tables = [dataset.value].flat();
      if (tables.length > MAX_PUZZLES)
        addIssue({ message: `a chain holds ${MAX_PUZZLES} at most.` });
      return tables.flatMap((table, index) => {
        const { success, output, issues } = v.safeParse(TABLE, table);
        if (success) return [output];
        // A mistyped name is also why a key is missing, and is listed last.
        const message = `number ${index + 1} ${problemWith(issues.at(-1) ?? issues[0])}.`;
        addIssue({ message });
        return [];
      });
    }),
  ),
};

/** In a setting's list, only a puzzle is a table, and only its game can be a path. */
export function isPuzzleTable(item: unknown): item is PuzzleTable {
  return typeof item === 'object' && item !== null && 'game' in item;
}
