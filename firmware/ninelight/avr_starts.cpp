#include <avr/eeprom.h>

#include "starts.h"

namespace starts {

uint8_t count() {
  uint8_t* const address = reinterpret_cast<uint8_t*>(E2END);
  const uint8_t counted = eeprom_read_byte(address) + 1;
  eeprom_write_byte(address, counted);
  return counted;
}

}  // namespace starts
