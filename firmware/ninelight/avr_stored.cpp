#include "stored.h"

namespace stored {
namespace {

// It is part of the image, so writing a plain image over it takes the settings away.
const Area area PROGMEM = {MARKER_LETTERS, sizeof(Block), {}};

}  // namespace

const Block& block = area.block;

}  // namespace stored
