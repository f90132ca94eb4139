#include "firmata.h"

#include "digital.h"
#include "pins.h"
#include "pixels.h"
#include "protocol.h"
#include "relay.h"
#include "session.h"
#include "standalone.h"
#include "uart.h"

using namespace protocol;

namespace firmata {
namespace {

constexpr uint8_t FIRMATA_MAJOR = 2;
constexpr uint8_t FIRMATA_MINOR = 5;

void sendPair(uint8_t first, uint8_t second) {
  uart::write(first);
  uart::write(second);
}

void sendVersion() {
  uart::write(VERSION);
  sendPair(FIRMATA_MAJOR, FIRMATA_MINOR);
}

void sendName() {
  sendPair(START_SYSEX, FIRMWARE);
  sendPair(MAJOR, MINOR);
  for (const char* letter = "Ninelight"; *letter; letter++) sendPair(*letter, 0);
  uart::write(END_SYSEX);
}

void sendCapabilities() {
  sendPair(START_SYSEX, CAPABILITIES);
  for (uint8_t pin = 0; pin < pins::COUNT; pin++) {
    if (pins::usable(pin)) {
      sendPair(digital::FLOATING, 1);
      sendPair(digital::DRIVEN, 1);
      sendPair(digital::PULLED_UP, 1);
    }
    uart::write(NONE);
  }
  uart::write(END_SYSEX);
}

// Nothing analogue is offered, but johnny-five learns the names A0 to A5 from this.
void sendAnalogMap() {
  sendPair(START_SYSEX, ANALOG_MAP);
  for (uint8_t pin = 0; pin < pins::COUNT; pin++) {
    uart::write(pin < pins::FIRST_ANALOG ? NONE : pin - pins::FIRST_ANALOG);
  }
  uart::write(END_SYSEX);
}

void sendPinState(uint8_t pin) {
  if (pin >= pins::COUNT) return;
  sendPair(START_SYSEX, PIN_STATE);
  uart::write(pin);
  sendPair(digital::modeOf(pin), digital::stateOf(pin));
  uart::write(END_SYSEX);
}

// Of several strips, the first is driven.
void configureStrip(const uint8_t* data) {
  const uint8_t pin = data[0] & 0x1F;
  const uint16_t length = septets(data + 1, 2);
  if (!pins::usable(pin) || relay::has(pin) || !session::yieldToScript()) return;
  const uint8_t count = length < MAX_LEDS ? length : MAX_LEDS;
  digital::forget(pin);
  pixels::configure({pin, static_cast<uint8_t>(data[0] >> 5), count, count}, nullptr);
}

// Four septets, blue's first. This chip multiplies faster than it shifts.
pixels::Colour colourAt(const uint8_t* data) {
  const uint16_t second = data[1] * 128u, third = data[2] * 64u;
  const uint8_t fourth = data[3] * 32u;
  return {{static_cast<uint8_t>(third >> 8 | fourth), static_cast<uint8_t>(second >> 8 | third),
           static_cast<uint8_t>(data[0] | second)}};
}

void handlePixels(uint8_t command, const uint8_t* data, uint8_t length) {
  if (command == PIXEL_PACKED && length % 4 == 0) {
    pixels::show();
  } else if (command == PIXEL_SET && length == 6 && data[1] == 0) {
    pixels::set(data[0], colourAt(data + 2));
  } else if (command == PIXEL_SHOW && length == 0) {
    pixels::show();
  } else if (command == PIXEL_FILL && length == 4) {
    pixels::fill(colourAt(data));
  } else if (command == PIXEL_SHIFT && length == 1) {
    pixels::shift(data[0] & 0x1F, data[0] & 0x20, data[0] & 0x40);
  } else if (command == PIXEL_CONFIGURE && length >= 3 && length % 3 == 0) {
    configureStrip(data);
  }
}

void handleSysex(const Message& message) {
  const uint8_t* data = message.data;
  switch (data[0]) {
    case CHECKED: return session::handle(message);
    case FIRMWARE: standalone::hearQuery(false); return sendName();
    case CAPABILITY_QUERY: standalone::hearQuery(true); return sendCapabilities();
    case ANALOG_MAP_QUERY: return sendAnalogMap();
    case PIN_STATE_QUERY:
      if (message.length == 2) sendPinState(data[1]);
      return;
    case PIXEL:
      if (message.length < 2 || standalone::isPlaying()) return;
      setPackedPixels(message);
      handlePixels(data[1], data + 2, message.length - 2);
      return;
  }
}

void handlePins(uint8_t command, const uint8_t* data) {
  const uint8_t port = command & 0x0F;
  if (command == SYSTEM_RESET) {
    session::reset();
  } else if (command == PIN_MODE) {
    digital::setMode(data[0], data[1]);
  } else if (command == DIGITAL_PIN) {
    digital::write(data[0], data[1]);
  } else if (command - port == DIGITAL_PORT) {
    digital::writePort(port, data[0] | data[1] << 7);
  } else if (command - port == REPORT_DIGITAL) {
    digital::report(port, data[0]);
  }
}

}  // namespace

void announce() {
  sendVersion();
  sendName();
}

bool setsPixel(const Message& message) {
  return message.command == START_SYSEX && message.data[0] == PIXEL && message.data[1] == PIXEL_SET;
}

void setPackedPixels(const Message& message) {
  if (message.command != START_SYSEX) return;
  if (message.data[0] != PIXEL || message.data[1] != PIXEL_PACKED) return;
  while (static_cast<uint8_t>(2 + message.used + 4) <= message.length) {
    const uint8_t* data = message.data + 2 + message.used;
    message.used += 4;
    // A colour leaves four bits of its septets free, and they hold the pixel's index.
    pixels::set(data[3] / 8, colourAt(data));
  }
}

void handle(const Message& message) {
  if (message.command == START_SYSEX) {
    handleSysex(message);
  } else if (message.command == VERSION) {
    sendVersion();
  } else if (session::yieldToScript()) {
    handlePins(message.command, message.data);
  }
}

}  // namespace firmata
