// The generator of src/kit/random.ts, so that a seed deals here what it deals there.
#pragma once

#include "cells.h"

namespace dice {

// `label` is the generator's state after the game's id and a slash.
void begin(uint32_t label, uint16_t seed);
uint16_t below(uint16_t bound);
uint8_t pick(Cells cells);

}  // namespace dice
