/**
 * Every wait on the link. Patience is counted in tries, not on a clock, so that a pause of this
 * program is not blamed on the board.
 */
export const TIMING = {
  /** Between heartbeats, when there is nothing to paint. The chip waits 700 ms for one. */
  heartbeatMs: 200,
  /** The same once the board has been dark for that many, as it is all night. */
  dozingMs: 400,
  beatsBeforeDozing: 25,
  /** After a gap this long, the chip may have begun its waiting pattern. */
  lapseMs: 600,
  /** For one reply. */
  replyMs: 100,
  /** A silent board is noticed after at most 200 + 5 × 100 ms. */
  replyTries: 5,
  goodbyeTries: 3,
  /** After a port is opened, a board is deaf for up to 4 s. */
  greetingsWhenOpened: 50,
  /** Enough for the chip to give up the fast link by itself. */
  greetingsAfterFallback: 12,
  /** Few, since the port may be dead and its board back under another name. */
  greetingsAfterLoss: 5,
  /** How long the port of a board that needs `ninelight flash` is left free for it. */
  leftForFlashMs: 3000,
} as const;
