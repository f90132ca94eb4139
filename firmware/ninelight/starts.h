// A count that outlasts the power, so that no two power-ups in a row deal alike.
#pragma once

#include <stdint.h>

namespace starts {

// Each call wears one byte of EEPROM, which is good for 100,000.
uint8_t count();

}  // namespace starts
