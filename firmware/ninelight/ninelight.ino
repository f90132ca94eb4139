// Ninelight's firmware, for an Uno or a Nano (ATmega328P, 16 MHz). It needs no library.
//
// It is a small Firmata device that scans keys, drives LEDs, lamps and a relay, and plays tones.
// The host tells it which pin is which. With a wiring stored by `ninelight flash --standalone`, it
// also plays four games while it has no host. See docs/firmware-protocol.md.

#include "device.h"
#include "watchdog.h"

#if !(defined(__AVR_ATmega328P__) || defined(__AVR_ATmega328PB__)) || F_CPU != 16000000L
#error "Ninelight needs an ATmega328P at 16 MHz. Choose Arduino Uno or Arduino Nano as the board."
#endif

void setup() {
  watchdog::begin();
  device::begin();
}

void loop() {
  watchdog::feed();
  device::poll();
}
