// The host's description of the board, as it arrives in a set-up message.
#pragma once

#include <stdint.h>

namespace board_setup {

// Whether it is whole, with every number in range and no pin used twice.
bool isValid(const uint8_t* payload, uint8_t length);

// Takes a valid description, when no pin is in use.
void apply(const uint8_t* payload, uint8_t length);
void reset();

// Parts of a valid description.
struct Relay {
  uint8_t pin;
  bool activeLow;
};
Relay relayIn(const uint8_t* payload, uint8_t length);
uint8_t pixelCount(const uint8_t* payload);

// Whether the keys, the lights or the relay have this pin.
bool uses(uint8_t pin);

}  // namespace board_setup
