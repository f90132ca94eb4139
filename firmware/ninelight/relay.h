// The relay. Only `switchOn` ever gives its pin the active level.
#pragma once

#include <stdint.h>

namespace relay {

// As a length: until told otherwise.
constexpr uint32_t HOLD = 0x1FFFFF;

// Keeps the pin from every other use, and drives it to the level that is off. protocol::NONE lets
// the last one go.
void assign(uint8_t pin, bool activeLow);
// After a restart of the chip the pin floats, but is still kept.
bool has(uint8_t pin);
// False if a relay is assigned, but on another pin or with the other level.
bool agreesWith(uint8_t pin, bool activeLow);

// 0 is off. It does nothing until a pin has been assigned since the start.
void switchOn(uint32_t milliseconds);
inline void switchOff() { switchOn(0); }
bool isOn();

void poll();

}  // namespace relay
