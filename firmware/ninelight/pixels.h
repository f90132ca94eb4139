// The picture that the host paints, and how it is laid on the lamps, and on the LEDs within the
// current limit.
#pragma once

#include <stdint.h>

namespace pixels {

constexpr uint16_t DEFAULT_LIMIT_MA = 300;
constexpr uint8_t COLOUR_ORDERS = 6;

struct Colour {
  // Red, green and blue.
  uint8_t channels[3];
};

struct Strip {
  uint8_t pin;
  // GRB, RGB, BRG, RBG, GBR or BGR.
  uint8_t order;
  uint8_t pixels;
  uint8_t leds;
};

// `sources` gives the pixel that each LED shows. Without it, each shows its own. With `white`,
// an LED takes a fourth byte.
void configure(const Strip& strip, const uint8_t* sources, uint16_t limitMa = DEFAULT_LIMIT_MA,
               bool white = false);
// Turns the LEDs off, and lets their pin go.
void reset();
uint8_t pin();
uint8_t count();

void set(uint8_t index, Colour colour);
void fill(Colour colour);
void shift(uint8_t places, bool forward, bool wrap);
void show();

// The chip's own play has at most 18 pixels, and borrows the memory of the others.
constexpr uint8_t SPARE_WORDS = 100;
uint16_t* spare();

// Whether the LEDs have been given the pixels as they now are.
bool isShown();
uint16_t crc();

// Whether a frame waits to be written.
bool isDue();

// Writes the LEDs, if they are due and it is safe to. True if it did.
bool poll();

}  // namespace pixels
