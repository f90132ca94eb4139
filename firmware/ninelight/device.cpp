#include "device.h"

#include "digital.h"
#include "firmata.h"
#include "idle.h"
#include "keys.h"
#include "parser.h"
#include "pins.h"
#include "pixels.h"
#include "relay.h"
#include "sampler.h"
#include "session.h"
#include "sounder.h"
#include "standalone.h"
#include "ticker.h"
#include "uart.h"

namespace device {
namespace {

constexpr uint8_t PIXELS_IN_A_TURN = 9;
constexpr uint8_t QUIET_AFTER = 2;
constexpr uint8_t SHORT_NAP = 2;
constexpr uint8_t LONG_NAP = ticker::ticksIn(1);

Parser parser;
uint16_t heardAt;

// Stops after one message, or a frame's pixels, so that a flood cannot hold up the keys.
void receive() {
  uint8_t messages = 0;
  const bool hasHost = session::hasHost();
  while (uart::available()) {
    if (!hasHost) standalone::hearByte();
    if (!parser.take(uart::read())) {
      if (!hasHost) continue;
      parser.takeWaitingData();
      firmata::setPackedPixels(parser.message());
      continue;
    }
    firmata::handle(parser.message());
    if (!firmata::setsPixel(parser.message()) || sampler::isClosing()) return;
    if (++messages == PIXELS_IN_A_TURN) return;
  }
}

}  // namespace

void begin() {
  // The old Nano bootloader leaves D13 driven, and a restart by the watchdog leaves any pin so.
  for (uint8_t pin = 0; pin < pins::COUNT; pin++) pins::release(pin);
  ticker::begin();
  uart::begin(uart::SLOW);
  standalone::begin();
  firmata::announce();
}

void poll() {
  ticker::update();
  if (uart::available()) heardAt = ticker::now();
  receive();
  // Writing LEDs takes a while, so a press is reported before it, and keys are looked at after it.
  bool written = !sampler::isClosing() && pixels::poll();
  if (!written) {
    keys::poll(ticker::since(heardAt) < QUIET_AFTER || pixels::isDue());
    written = pixels::poll();
  }
  if (written) keys::poll(false);
  sounder::poll();
  relay::poll();
  session::poll();
  digital::poll();
  standalone::poll();
  if (!uart::available()) idle::nap(pixels::isDue() || keys::anyDown() ? SHORT_NAP : LONG_NAP);
}

}  // namespace device
