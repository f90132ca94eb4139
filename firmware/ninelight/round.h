// Runs a round of any game: its seed, countdown, clock and ending, and the hold for its menu.
#pragma once

#include "game.h"

namespace rounds {

// It has no game between rounds.
extern Round current;

void begin();
void start(const Game* game, uint8_t opponent, bool byKeys);
void leave();

// How much of the countdown is left.
uint16_t countdownMs();
bool isLive();
bool mayBeAbandoned(uint32_t idleMs);

// A key goes down in a live round, and may become a hold. False if it is refused. In real time a
// hold needs the key to be down `alone`, since players rest their hands on keys.
bool press(uint8_t cell, bool alone);
uint8_t heldCell();
// It was an ordinary press. True if its effect had been put off until now.
bool endHold();

// True when a key has been held long enough to open the menu. Its press is then taken back.
bool pass(uint8_t ms, bool inMenu);

// Adds to a time that stops at its largest value.
inline void lengthen(uint16_t& time, uint8_t ms) { time = time < 0xFF00 ? time + ms : 0xFFFF; }

}  // namespace rounds
