#include "relay.h"

#include "pins.h"
#include "protocol.h"
#include "ticker.h"

namespace relay {
namespace {

// These outlast a restart, after which the chip obeys plain Firmata, which noise can forge. At
// power-up they hold anything, and then do not agree.
__attribute__((section(".noinit"))) uint8_t keptPin;
__attribute__((section(".noinit"))) uint16_t seal;

bool assigned;
bool offLevel;
bool on;
bool held;
uint32_t ticksLeft;
uint16_t countedAt;

uint16_t sealOf(uint8_t pin) { return 0x5AC3 ^ pin; }

}  // namespace

void assign(uint8_t pin, bool activeLow) {
  if (!agreesWith(pin, activeLow)) pins::release(keptPin);
  keptPin = pin;
  seal = sealOf(pin);
  assigned = pin != protocol::NONE;
  offLevel = activeLow;
  switchOff();
}

bool has(uint8_t pin) { return pin == keptPin && seal == sealOf(pin); }

bool agreesWith(uint8_t pin, bool activeLow) {
  return !assigned || (pin == keptPin && activeLow == offLevel);
}

void switchOn(uint32_t milliseconds) {
  on = assigned && milliseconds > 0;
  held = milliseconds == HOLD;
  ticksLeft = ticker::ticksIn(milliseconds);
  countedAt = ticker::now();
  if (assigned) pins::set(keptPin, true, on != offLevel);
}

bool isOn() { return on; }

void poll() {
  if (!on || held) return;
  const uint16_t passed = ticker::since(countedAt);
  if (passed >= ticksLeft) return switchOff();
  countedAt += passed;
  ticksLeft -= passed;
}

}  // namespace relay
