// The signal for a chain of WS2812 LEDs.
#pragma once

#include <stdint.h>

#include "pins.h"

namespace ws2812 {

// A share is in 256ths. The whole, 256, does not fit a byte, so 0 stands for it.
constexpr uint8_t UNDIMMED = 0;

__attribute__((always_inline)) inline uint8_t dimmed(uint8_t byte, uint8_t share) {
  return share == UNDIMMED ? byte : static_cast<uint16_t>(byte) * share >> 8;
}

// Sends three bytes for each LED, or four, dimmed to `share` parts in 256. There is at least one
// LED, and the pin is a low output. One more byte is read than is sent.
void write(pins::Place pin, const uint8_t* bytes, uint8_t leds, bool four, uint8_t share);

}  // namespace ws2812
