// The wiring and settings that `ninelight flash --standalone` writes into the image.
#pragma once

#include "tables.h"

namespace stored {

struct __attribute__((packed)) Wiring {
  uint8_t setupLength;
  // The payload of a set-up message.
  uint8_t setup[SETUP_BYTES];
  // The key of each switch, by its bit in keys::down().
  uint8_t keys[SWITCHES];
  uint8_t piezoPin;
};

struct __attribute__((packed)) Settings {
  uint8_t effects;
  uint8_t muted;
  uint8_t lockMute;
  uint8_t litColours;
  uint8_t abandonAfterMs[4];
  uint8_t dimAfterMs[4];
  uint8_t seed[2];
  uint8_t palette[PALETTE_SIZE][3];
};

struct __attribute__((packed)) Block {
  uint8_t version;
  Wiring wiring;
  Settings settings;
  uint8_t crc[2];
};

// The host finds the block by what comes before it.
struct __attribute__((packed)) Area {
  char marker[MARKER_BYTES];
  uint16_t size;
  Block block;
};

// In flash, so every byte is read with rom().
extern const Block& block;

enum State : uint8_t { ABSENT, WHOLE, DAMAGED };

// Checks the block, once.
void begin();
State state();

// Copies it into the pixels' spare memory, so no host may be using them.
const uint8_t* loadSetup();
inline uint8_t setupLength() { return rom(block.wiring.setupLength); }
// A number of the block, lowest byte first.
uint32_t number(const uint8_t* bytes, uint8_t count);

// Whether the latest host had another wiring, so that the stored one may drive the wrong pins.
// It outlasts the power.
bool isOutdated();
void setOutdated(bool outdated);
void compareWiring(uint16_t hostsCrc);

// Tells a host what is stored.
void report(uint8_t tag);

}  // namespace stored
