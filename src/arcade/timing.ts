/** Every wait that the arcade makes, in milliseconds. */
export const TIMING = {
  /** A key held this long opens the menu. */
  hold: 1000,
  /** In a game with `rules.release`, two far corners held this long open the menu. */
  cornersHold: 2000,
  /** In such a game, a press from a device that cannot report its release lasts this long. */
  wholePress: 300,
  /** A key that has been down this long is taken to be jammed. */
  jam: 3000,
  /** Keys that go down this close together, and stay down, count as one press of a palm. */
  palm: 300,
  /** A second tap within this time is ignored, and a confirmation needs this long with no press. */
  doubleTap: 400,
  /** The menu of a round closes by itself, so that a jammed key cannot leave it open for good. */
  roundMenu: 8000,
  /** The countdown, or the level's number, before a timed round. */
  intro: 1500,
  /** A longer intro before the first board that fades, so that its rule can be read. */
  briefing: 5000,
  /** The computer's pause, so that its move is seen as a move of its own. */
  reply: 450,
  /** Keys do nothing for this long after the end. */
  ending: 1500,
  /** From the end of a round to the entry of initials. */
  beforeInitials: 2500,
  /** A run that is left on a won level is asked for its initials after this. */
  leftOnWonLevel: 15_000,
  /** The clock warns, each second, for this long before time runs out. */
  lastSeconds: 5000,
  shortestReplayGap: 350,
  longestReplayGap: 2500,
  demoMove: 1100,
  demoEnding: 2500,
  realTimeDemoMove: 350,
  realTimeDemo: 12_000,
  /** An idle player is warned for this long, and an ending stays at least as long. */
  idleWarning: 10_000,
  /** A game in real time may keep its player waiting, so it is not abandoned sooner. */
  realTimeIdle: 60_000,
  /** At closing time an idle round ends after this, even if rounds are never abandoned. */
  closingIdle: 90_000,
  /** From the end of the day's last round until the lights go out. */
  beforeClosing: 6000,
  /** A round waits at least this long for its board to come back. */
  pausedRound: 15 * 60_000,
} as const;
