#include "stored.h"

#include "board_setup.h"
#include "checked.h"
#include "pixels.h"
#include "protocol.h"

namespace stored {
namespace {

State found;

uint16_t crcOf(const uint8_t* bytes, uint16_t length) {
  uint16_t sum = checked::CRC_START;
  while (length-- > 0) sum = checked::crcWith(sum, rom(*bytes++));
  return sum;
}

template <typename Part>
uint16_t crcOf(const Part& part, uint16_t length = sizeof(Part)) {
  return crcOf(reinterpret_cast<const uint8_t*>(&part), length);
}

bool isWhole() {
  if (rom(block.version) != STORED_VERSION || setupLength() > SETUP_BYTES ||
      crcOf(block, sizeof block - sizeof block.crc) != number(block.crc, 2)) {
    return false;
  }
  const uint8_t* setup = loadSetup();
  if (!board_setup::isValid(setup, setupLength())) return false;
  const uint8_t count = board_setup::pixelCount(setup);
  return count == protocol::CELLS || count == 2 * protocol::CELLS;
}

}  // namespace

void begin() { found = rom(block.version) == 0 ? ABSENT : isWhole() ? WHOLE : DAMAGED; }

State state() { return found; }

const uint8_t* loadSetup() {
  uint8_t* setup = reinterpret_cast<uint8_t*>(pixels::spare());
  for (uint8_t at = 0; at < SETUP_BYTES; at++) setup[at] = rom(block.wiring.setup[at]);
  return setup;
}

uint32_t number(const uint8_t* bytes, uint8_t count) {
  uint32_t value = 0;
  while (count-- > 0) value = value << 8 | rom(bytes[count]);
  return value;
}

void compareWiring(uint16_t hostsCrc) {
  const bool differs = hostsCrc != crcOf(block.wiring);
  if (found == WHOLE && differs != isOutdated()) setOutdated(differs);
}

void report(uint8_t tag) {
  checked::Writer message(protocol::STORED, tag);
  message.byte(found);
  message.number(crcOf(block.wiring));
  message.number(crcOf(block.settings));
  message.end();
}

}  // namespace stored
