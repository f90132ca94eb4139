// The numbers of the protocol, which docs/firmware-protocol.md describes. They never change.
#pragma once

#include <stdint.h>

namespace protocol {

// A host works with any firmware of its major version. Additions raise the minor one.
constexpr uint8_t MAJOR = 1;
constexpr uint8_t MINOR = 2;

enum Command : uint8_t {
  DIGITAL_PORT = 0x90,
  ANALOG_WRITE = 0xE0,
  REPORT_ANALOG = 0xC0,
  REPORT_DIGITAL = 0xD0,
  START_SYSEX = 0xF0,
  PIN_MODE = 0xF4,
  DIGITAL_PIN = 0xF5,
  END_SYSEX = 0xF7,
  VERSION = 0xF9,
  SYSTEM_RESET = 0xFF,
};

enum Sysex : uint8_t {
  CHECKED = 0x09,
  PIXEL = 0x51,
  ANALOG_MAP_QUERY = 0x69,
  ANALOG_MAP = 0x6A,
  CAPABILITY_QUERY = 0x6B,
  CAPABILITIES = 0x6C,
  PIN_STATE_QUERY = 0x6D,
  PIN_STATE = 0x6E,
  FIRMWARE = 0x79,
};

enum PixelCommand : uint8_t {
  PIXEL_CONFIGURE = 1,
  PIXEL_SHOW = 2,
  PIXEL_SET = 3,
  PIXEL_FILL = 4,
  PIXEL_SHIFT = 5,
  // Ninelight's own.
  PIXEL_PACKED = 0x10,
};

// The kinds of checked message.
enum Kind : uint8_t {
  HEARTBEAT = 0x01,
  SETUP = 0x02,
  SPEED = 0x03,
  TONE = 0x04,
  SCAN = 0x05,
  GOODBYE = 0x06,
  RELAY = 0x07,
  DRIVE = 0x08,
  RECALL = 0x09,
  STATUS = 0x41,
  KEYS = 0x42,
  CONTACTS = 0x43,
  STORED = 0x44,
};

enum StatusFlag : uint8_t {
  IS_SET_UP = 1,
  IS_SHOWN = 2,
  RELAY_IS_ON = 4,
  WRONG_TIMING = 8,
  TAKES_PACKED = 16,
};

// Stands for no pin, or no pixel.
constexpr uint8_t NONE = 0x7F;

constexpr uint8_t CELLS = 9;
constexpr uint8_t MAX_LINES = 4;
constexpr uint8_t MAX_LEDS = 64;
// The bytes of as many RGBW LEDs, in threes.
constexpr uint8_t MAX_TRIPLES = 86;
// The bootloader blinks it.
constexpr uint8_t BUILT_IN_LED = 13;

// A number sent as `count` bytes of seven bits, the lowest first.
inline uint32_t septets(const uint8_t* bytes, uint8_t count) {
  uint32_t value = 0;
  while (count-- > 0) value = value << 7 | bytes[count];
  return value;
}

}  // namespace protocol
