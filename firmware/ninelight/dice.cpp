#include "dice.h"

namespace dice {
namespace {

uint32_t state;

uint32_t scramble(uint32_t value) {
  value = (value ^ value >> 16) * 0x85EBCA6B;
  value = (value ^ value >> 13) * 0xC2B2AE35;
  return value ^ value >> 16;
}

}  // namespace

void begin(uint32_t label, uint16_t seed) {
  state = label;
  uint16_t place = 10000;
  while (place > seed && place > 1) place /= 10;
  for (; place > 0; place /= 10) state = scramble(state + '0' + seed / place % 10);
}

uint16_t below(uint16_t bound) {
  state += 0x9E3779B9;
  const uint32_t drawn = scramble(state);
  // The top third of a 48-bit product.
  return ((drawn >> 16) * bound + ((drawn & 0xFFFF) * bound >> 16)) >> 16;
}

uint8_t pick(Cells cells) {
  for (uint8_t skipped = below(countOf(cells)); skipped > 0; skipped--) cells &= cells - 1;
  uint8_t cell = 0;
  while (!(cells & only(cell))) cell++;
  return cell;
}

}  // namespace dice
