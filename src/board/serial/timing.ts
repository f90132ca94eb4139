/** The waits on a link to our firmware. A try lasts `REPLY_MS`. */
export const TIMING = {
  /** Between heartbeats, when there is nothing to paint. The chip waits 700 ms for one. */
  heartbeatMs: 200,
  /** The same, once the board has been dark for `beatsBeforeSlowing`, as it is all night. */
  slowHeartbeatMs: 400,
  beatsBeforeSlowing: 25,
  /** After a gap this long, the chip may have begun its waiting pattern. */
  chipTimeoutMs: 600,
  /** A silent board is noticed after at most 200 + 5 × 100 ms. */
  replyTries: 5,
  goodbyeTries: 3,
  /** After a port is opened, a board ignores it for up to 4 s. */
  handshakesWhenOpened: 50,
  /** Enough for the chip to give up the fast link by itself. */
  handshakesAfterFallback: 12,
  /** Few, since the port may be dead and its board back under another name. */
  handshakesAfterLoss: 5,
} as const;
