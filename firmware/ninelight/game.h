// What the chip's arcade asks of a game.
#pragma once

#include "picture.h"

struct Game;

// The round in play. Its times are in milliseconds.
struct Round {
  const Game* game;
  uint8_t opponent;
  // A key is down that may yet open the menu, or the menu is open.
  bool held;
  // It wraps after 65 seconds, so only differences count in a round that may last longer.
  uint16_t clock;
  Ending ending;
  // It stops at its largest value.
  uint16_t sinceEnd;
  // The palette index of a lit cell, which Colour steps through.
  uint8_t litIndex;
};

// A press that is refused changes nothing.
struct Pressed {
  Ending ending;
  bool refused;
};

struct Game {
  // Starts a round, with the dice ready.
  void (*deal)();
  Pressed (*press)(const Round& round, uint8_t cell);
  // The latest press was the start of a hold. In real time, only one that did harm is taken back.
  void (*takeBack)();
  // Does what is due by the clock.
  Ending (*advance)(const Round& round);
  // True if it has drawn the round's ending too.
  bool (*draw)(const Round& round, Picture& picture);
  // Whether Start must ask first.
  bool (*hasProgress)();
  const Note* startTune;
  uint32_t label;
  // 0 for none.
  uint16_t limitMs;
  bool realTime;
};

extern const Game SQUARES, KINGS, ECHO, MOLES;
