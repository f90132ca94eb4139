#include <avr/eeprom.h>

#include "stored.h"

namespace stored {
namespace {

// It is part of the image, so writing a plain image over it takes the settings away.
const Area area PROGMEM = {MARKER_LETTERS, sizeof(Block), {}};

// The last byte is the count of starts.
uint8_t* const OUTDATED_AT = reinterpret_cast<uint8_t*>(E2END - 1);
constexpr uint8_t ERASED = 0xFF;

}  // namespace

const Block& block = area.block;

bool isOutdated() { return eeprom_read_byte(OUTDATED_AT) != ERASED; }

void setOutdated(bool outdated) { eeprom_write_byte(OUTDATED_AT, outdated ? 0 : ERASED); }

}  // namespace stored
