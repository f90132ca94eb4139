// Lays pictures on the pixels, and holds each cell to three flashes a second.
#pragma once

#include "picture.h"

namespace lights {

// How often `age` is to be called.
constexpr uint8_t FRAME_MS = 8;

// The pixels must be dark.
void begin();
void age();

// A change that would be one too many waits for a later call, unless it is caused `byPress`.
void show(const Picture& picture, bool dim, bool byPress);

}  // namespace lights
