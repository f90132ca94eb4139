// Plays the tunes of the tables on the stored piezo.
#pragma once

#include "tables.h"

namespace tunes {

// protocol::NONE for a board with no piezo.
void begin(uint8_t pin);
// Whether tunes are dropped. Muting ends the one that is playing.
void mute(bool wanted);
bool isMuted();

// Replaces what is playing, from the next `pass`, so that the lights go first.
void play(const Note* tune);
// The same, with its first note held this long.
void playFor(const Note* tune, uint16_t ms);
// Follows a tune that has been asked for but not begun. Otherwise it is the same as `play`.
void add(const Note* tune);
void stop();

void pass(uint8_t ms);

}  // namespace tunes
