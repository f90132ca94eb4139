#include "checked.h"

#include "protocol.h"
#include "uart.h"

namespace checked {
namespace {

constexpr uint8_t HEADER_BYTES = 3;
constexpr uint8_t CRC_BYTES = 3;
constexpr uint8_t SHIFT_BY_5 = 32;

// Divides by x^16 + x^12 + x^5 + 1, a byte at a time.
__attribute__((always_inline)) inline uint16_t extend(uint16_t sum, uint8_t byte) {
  uint8_t top = (sum >> 8) ^ byte;
  top ^= static_cast<uint8_t>(top / 16);
  // One multiplication does both shifts, for which the compiler would write loops.
  const uint16_t shifted = top * SHIFT_BY_5;
  const uint8_t high = sum ^ static_cast<uint8_t>(top * 16) ^ (shifted >> 8);
  const uint8_t low = top ^ shifted;
  return static_cast<uint16_t>(high) << 8 | low;
}

}  // namespace

uint16_t crcWith(uint16_t sum, uint8_t byte) { return extend(sum, byte); }

uint16_t crc(const uint8_t* bytes, uint16_t length) {
  uint16_t sum = CRC_START;
  while (length-- > 0) sum = extend(sum, *bytes++);
  return sum;
}

bool open(const Message& message, Request& request) {
  if (message.length < HEADER_BYTES + CRC_BYTES) return false;
  const uint8_t* data = message.data;
  const uint8_t end = message.length - CRC_BYTES;
  request = {data[1], data[2], data + HEADER_BYTES, static_cast<uint8_t>(end - HEADER_BYTES)};
  return protocol::septets(data + end, CRC_BYTES) == crc(data + 1, end - 1);
}

Writer::Writer(uint8_t kind, uint8_t tag) : sum(CRC_START) {
  uart::write(protocol::START_SYSEX);
  uart::write(protocol::CHECKED);
  byte(kind);
  byte(tag);
}

void Writer::byte(uint8_t value) {
  value &= 0x7F;
  uart::write(value);
  sum = extend(sum, value);
}

void Writer::number(uint32_t value) {
  // Shifts by whole bytes are free on this chip.
  byte(value);
  byte(value << 1 >> 8);
  byte(value << 2 >> 16);
}

void Writer::end() {
  number(sum);
  uart::write(protocol::END_SYSEX);
}

}  // namespace checked
