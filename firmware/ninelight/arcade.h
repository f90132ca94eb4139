// The chip's own arcade: attract mode, menus and rounds, from keys and time.
#pragma once

#include <stdint.h>

namespace arcade {

void begin();

// A key is a cell, KEY_START or KEY_COLOUR.
void keyDown(uint8_t key);
void keyUp(uint8_t key);
void pass(uint8_t ms);

}  // namespace arcade
