#include "lights.h"

#include <string.h>

#include "lamps.h"
#include "pixels.h"
#include "protocol.h"

namespace lights {
namespace {

// A face is a palette index with these two flags.
constexpr uint8_t LAMP = 0x80;
constexpr uint8_t DIM = 0x40;
static_assert(PALETTE_SIZE <= DIM, "A palette index must leave room for the flags.");

// Any change of a face counts as a transition, and a flash is two.
constexpr uint8_t MOST_CHANGES = 6;
constexpr uint8_t FRAMES_REMEMBERED = 1000 / FRAME_MS + 3;

struct Cell {
  uint8_t asked;
  uint8_t shown;
  uint8_t oldest;
  // For each of the latest changes, the frames until it stops counting.
  uint8_t framesLeft[MOST_CHANGES];
};

Cell cells[CELL_COUNT];
// The bits of a face that this board can show.
uint8_t visible;

// Rounded up, so that no light goes out.
uint8_t dimmed(uint8_t channel) { return (channel * uint16_t{DIMMED_SHARE} + 255) >> 8; }

pixels::Colour colourOf(uint8_t face) {
  const uint8_t* entry = stored::block.settings.palette[face & (DIM - 1)];
  const uint8_t red = rom(entry[0]), green = rom(entry[1]), blue = rom(entry[2]);
  if (face & DIM) return {{dimmed(red), dimmed(green), dimmed(blue)}};
  return {{red, green, blue}};
}

void put(uint8_t index, uint8_t face) {
  if (visible & DIM) pixels::set(index, colourOf(face));
  if (visible & LAMP)
    pixels::set(pixels::count() - CELL_COUNT + index, {{uint8_t(face & LAMP), 0, 0}});
}

}  // namespace

void begin() {
  memset(cells, 0, sizeof cells);
  visible = (lamps::areFitted() ? LAMP : 0) | (pixels::pin() == protocol::NONE ? 0 : LAMP - 1);
  // The LEDs may have kept their colours through a reset.
  pixels::show();
}

void age() {
  for (Cell& cell : cells) {
    for (uint8_t& left : cell.framesLeft) {
      if (left > 0) left--;
    }
  }
}

void show(const Picture& picture, bool dim, bool byPress) {
  bool changed = false;
  Cells lamps = picture.lamps;
  Cell* cell = cells;
  const uint8_t mask = visible;
  for (uint8_t index = 0; index < CELL_COUNT; index++, cell++, lamps >>= 1) {
    uint8_t face = picture.indices[index];
    if (dim && face != PALETTE_DARK) face |= DIM;
    if (lamps & 1) face |= LAMP;
    face &= mask;
    const bool isResponse = byPress && face != cell->asked;
    cell->asked = face;
    if (face == cell->shown) continue;
    uint8_t& left = cell->framesLeft[cell->oldest];
    if (left > 0 && !isResponse) continue;
    left = FRAMES_REMEMBERED;
    if (++cell->oldest == MOST_CHANGES) cell->oldest = 0;
    cell->shown = face;
    put(index, face);
    changed = true;
  }
  if (changed) pixels::show();
}

}  // namespace lights
