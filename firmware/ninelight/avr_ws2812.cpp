#include <util/atomic.h>

#include "avr_ports.h"
#include "avr_sampler.h"
#include "avr_uart.h"
#include "ws2812.h"

namespace ws2812 {
namespace {

// A bit lasts 20 cycles (1250 ns; an SK6812 needs 1200). High for 5 (313 ns) is a 0, and for 13
// (813 ns) a 1. The comments count from the rise.
__attribute__((always_inline)) inline void sendFourBits(volatile uint8_t* port, uint8_t high,
                                                        uint8_t low, uint8_t& byte) {
  uint8_t bits = 4;
  asm volatile(
      "1: st %a[port], %[high]\n"  // 0
      "rjmp .+0\n"                 // 2
      "sbrs %[byte], 7\n"          // 4
      "st %a[port], %[low]\n"      // 5, for a 0
      "lsl %[byte]\n"              // 6, for a 1
      "dec %[bits]\n"              // 7
      "nop\n"                      // 8
      "rjmp .+0\n"                 // 9
      "rjmp .+0\n"                 // 11
      "st %a[port], %[low]\n"      // 13
      "breq 2f\n"                  // 15
      "brcs .+0\n"                 // 16, and a 1 spends the cycle that it skipped
      "rjmp 1b\n"                  // 18
      "2:\n"
      : [byte] "+r"(byte), [bits] "+r"(bits)
      : [port] "x"(port), [high] "r"(high), [low] "r"(low));
}

// At its highest speed the serial link brings bytes faster than the LEDs take them, so it is read
// twice for each. Gives the byte to send next, dimmed in the gap that has time to spare.
__attribute__((always_inline)) inline uint8_t send(volatile uint8_t* port, uint8_t high,
                                                   uint8_t low, uint8_t byte, const uint8_t* next,
                                                   uint8_t share) {
  sendFourBits(port, high, low, byte);
  uart::collect();
  uint8_t following = dimmed(*next, share);
  // Keeps the compiler from moving that work to the next gap.
  asm volatile("" : "+r"(following));
  sendFourBits(port, high, low, byte);
  uart::collect();
  return following;
}

// An interrupt would stretch a bit, so the work of the two that cannot wait, the serial link's and
// the key sampler's, is done between bits. Each such gap must stay under 5 microseconds.
__attribute__((noinline)) void sendAll(volatile uint8_t* port, uint8_t high, uint8_t low,
                                       const uint8_t* bytes, uint8_t leds, bool four,
                                       uint8_t share) {
  sampler::Step step;
  uint8_t byte = dimmed(*bytes, share);
  do {
    byte = send(port, high, low, byte, ++bytes, share);
    step.sample();
    byte = send(port, high, low, byte, ++bytes, share);
    step.record();
    if (four) byte = send(port, high, low, byte, ++bytes, share);
    byte = send(port, high, low, byte, ++bytes, share);
    step.advance();
  } while (--leds > 0);
}

}  // namespace

void write(pins::Place pin, const uint8_t* bytes, uint8_t leds, bool four, uint8_t share) {
  volatile uint8_t* port = &outputRegister(pin.port);
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
    const uint8_t low = *port;
    const uint8_t high = low | pin.mask;
    sendAll(port, high, low, bytes, leds, four, share);
    sampler::catchUp();
  }
}

}  // namespace ws2812
