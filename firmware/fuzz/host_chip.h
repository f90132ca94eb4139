// Stands in for the avr_*.cpp files on a computer, and aborts if the logic above them misbehaves.
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <vector>

#include "stored.h"

#define REQUIRE(condition)                                                      \
  do {                                                                          \
    if (!(condition)) {                                                         \
      fprintf(stderr, "%s:%d: not true: %s\n", __FILE__, __LINE__, #condition); \
      abort();                                                                  \
    }                                                                           \
  } while (false)

namespace host_chip {

// Gives the device these bytes, and runs it until it has read them all.
void feed(const std::vector<uint8_t>& bytes);
void pass(uint16_t ticks);

// What the pins of ports B, C and D read as low.
extern uint8_t lowPins[3];
extern std::vector<uint8_t> sent;
extern std::vector<uint8_t> ledBytes;
// The highest current limit that the input may have set.
extern uint32_t limitMa;
// Whether the input has had a checked message for the relay.
extern bool relayAsked;
extern stored::Block flashed;

bool isSounding();
// Whether every pin floats but the relay's, which is off, and the link is at its starting speed.
bool isAtRest();

}  // namespace host_chip
