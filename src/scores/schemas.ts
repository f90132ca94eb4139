// What each type of entry must hold. See docs/formats.md.
import * as v from 'valibot';

const text = v.string();
const number = v.pipe(v.number(), v.finite());
/** Local time with its offset. Nothing is ordered by it, for clocks can be wrong. */
const at = v.pipe(text, v.regex(/^\d{4}-\d\d-\d\dT/));
const subject = { id: text, run: v.optional(text) };
const round = {
  at,
  game: text,
  mode: text,
  level: v.optional(number),
  durationMs: number,
  presses: number,
};

export const SCHEMAS = {
  game: v.object({
    ...round,
    id: text,
    result: text,
    winner: v.optional(text),
    opponent: v.optional(text),
    side: v.optional(text),
    minimum: v.optional(number),
    score: v.optional(number),
    campaign: v.optional(v.object({ run: text, total: number, assisted: v.boolean() })),
    assisted: v.boolean(),
  }),
  abandoned: v.object({ ...round, daily: v.optional(v.boolean()) }),
  visit: v.object({
    at,
    durationMs: number,
    /** Without it, the length includes the wait for attract mode after the player had left. */
    withoutWait: v.optional(v.boolean()),
    games: v.array(v.object({ game: text, rounds: number, finished: number })),
  }),
  initials: v.object({ ...subject, at, initials: text }),
  hide: v.object({ ...subject, at, hidden: v.boolean() }),
  reset: v.object({ at }),
};
