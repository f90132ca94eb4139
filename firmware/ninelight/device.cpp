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
// Bytes that make no message end a turn too, or a stream of them would starve the watchdog.
constexpr uint8_t STEPS_IN_A_TURN = 64;
constexpr uint8_t QUIET_AFTER = 2;
constexpr uint8_t SHORT_NAP = 2;
constexpr uint8_t LONG_NAP = ticker::ticksIn(1);

Parser parser;
uint16_t heardAt;

// Stops after one message, a frame's pixels or a press, so that a flood cannot hold up the keys.
void receive() {
  uint8_t messages = 0;
  const bool hasHost = session::hasHost();
  for (uint8_t steps = 0; steps < STEPS_IN_A_TURN && uart::available(); steps++) {
    if (!hasHost) standalone::hearByte();
    if (parser.take(uart::read())) {
      firmata::handle(parser.message());
      if (!firmata::setsPixel(parser.message()) || ++messages == PIXELS_IN_A_TURN) return;
    } else if (hasHost && parser.takeWaitingData()) {
      firmata::setPackedPixels(parser.message());
    }
    if (sampler::isClosing()) return;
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
