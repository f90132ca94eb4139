// Ninelight's own messages: F0 09 kind tag payload crc F7.
#pragma once

#include <stdint.h>

#include "parser.h"

namespace checked {

// CRC-16/CCITT-FALSE.
uint16_t crc(const uint8_t* bytes, uint16_t length);
// The same, a byte at a time.
constexpr uint16_t CRC_START = 0xFFFF;
uint16_t crcWith(uint16_t sum, uint8_t byte);

struct Request {
  uint8_t kind;
  uint8_t tag;
  const uint8_t* payload;
  uint8_t length;
};

// False if the message is damaged.
bool open(const Message& message, Request& request);

// Sends one message, as it is built.
class Writer {
 public:
  Writer(uint8_t kind, uint8_t tag);
  void byte(uint8_t value);
  // Sends up to 21 bits as three bytes.
  void number(uint32_t value);
  void end();

 private:
  uint16_t sum;
};

}  // namespace checked
