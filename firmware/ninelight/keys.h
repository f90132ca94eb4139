// Turns samples into presses and releases, and reports them.
#pragma once

#include <stdint.h>

#include "protocol.h"

namespace keys {

// Unused places hold protocol::NONE.
struct Layout {
  uint8_t rows[protocol::MAX_LINES];
  uint8_t columns[protocol::MAX_LINES];
  uint8_t buttons[protocol::MAX_LINES];
};

// Nine buttons to ground may stand in for a matrix. Returns once the keys that are already down are
// known.
void configure(const Layout& layout, const uint8_t* cellButtons, uint16_t releaseMs);
void reset();

// Bit 4 * row + column for the matrix, or 0 to 8 in its place; 16 to 19 for the buttons.
uint32_t down();
bool anyDown();
// Counts the changes.
uint8_t sequence();

// While a frame keeps the chip `busy`, releases are looked for less often.
void poll(bool busy);

// Until the next reset, changes go to this function and are not reported.
void divert(void (*listener)());

}  // namespace keys
