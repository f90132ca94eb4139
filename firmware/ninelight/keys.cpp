#include "keys.h"

#include "checked.h"
#include "sampler.h"
#include "ticker.h"

using protocol::MAX_LINES;

namespace keys {
namespace {

// Covers the time between samples, so that a release never comes early.
constexpr uint16_t RELEASE_MARGIN = 4;
// How often the keys that are down are looked at. Presses do not wait for this.
constexpr uint16_t HELD_CHECK = 4;
constexpr uint16_t BUSY_HELD_CHECK = 12;
// Each report is sent twice, so that one damaged byte loses no press.
constexpr uint16_t REPEAT_AFTER = ticker::ticksIn(5);
// The buttons are debounced as a fifth row, from the samples of the fourth.
constexpr uint8_t BUTTON_ROW = MAX_LINES;
constexpr uint8_t ALL_ROWS = (1 << MAX_LINES) - 1;

struct Row {
  // Where each of its switches is read.
  pins::Place places[MAX_LINES];
  uint8_t down;
  uint16_t closedAt[MAX_LINES];
};

bool configured;
pins::Place rowPlaces[MAX_LINES];
pins::Set inputs;
uint16_t releaseTicks;
Row rows[MAX_LINES + 1];
// The sampler's rows, one a bit, that have a key down.
uint8_t heldRows;
uint16_t checkedAt;
uint8_t changes;
bool repeatDue;
uint16_t reportedAt;
void (*diverted)();

uint8_t linesIn(const pins::Set& low, const pins::Place* places) {
  uint8_t lines = 0;
  for (uint8_t line = 0, mask = 1; line < MAX_LINES; line++, mask <<= 1) {
    if (low.has(places[line])) lines |= mask;
  }
  return lines;
}

// A ghost's path runs through another key of its row, and then through another row, which it pulls
// low. Diodes block that path, so with them every chord is accepted.
uint8_t withoutGhosts(uint8_t row, uint8_t pressed, uint8_t seen) {
  if ((seen & (seen - 1)) == 0) return pressed;
  const pins::Set low = sampler::sense(rowPlaces[row], inputs);
  return linesIn(low, rowPlaces) ? 0 : pressed & linesIn(low, rows[row].places);
}

// True if a key changed.
bool debounce(uint8_t index, const sampler::Reading& reading) {
  Row& row = rows[index];
  const uint8_t seen = linesIn(reading.seen, row.places);
  const uint8_t before = row.down;
  if ((seen | before) == 0) return false;
  uint8_t pressed = linesIn(reading.steady, row.places) & ~before;
  const bool inMatrix = index != BUTTON_ROW && rowPlaces[index].mask;
  if (pressed && inMatrix) pressed = withoutGhosts(index, pressed, seen);
  row.down |= pressed;
  for (uint8_t line = 0, mask = 1; line < MAX_LINES; line++, mask <<= 1) {
    if (seen & mask) {
      row.closedAt[line] = ticker::now();
    } else if (ticker::since(row.closedAt[line]) >= releaseTicks) {
      row.down &= ~mask;
    }
  }
  return row.down != before;
}

void addOpen(pins::Set& open, const Row& row) {
  for (uint8_t line = 0, mask = 1; line < MAX_LINES; line++, mask <<= 1) {
    if (!(row.down & mask)) open.add(row.places[line]);
  }
}

// Only keys that are up are watched, so one that is held costs next to nothing.
void rewatch(uint8_t wanted) {
  for (uint8_t row = 0, mask = 1; row < MAX_LINES; row++, mask <<= 1) {
    if (!(wanted & mask)) continue;
    const bool hasButtons = row + 1 == BUTTON_ROW;
    pins::Set open = {};
    addOpen(open, rows[row]);
    if (hasButtons) addOpen(open, rows[BUTTON_ROW]);
    sampler::watch(row, open);
    const bool held = rows[row].down || (hasButtons && rows[BUTTON_ROW].down);
    heldRows = held ? heldRows | mask : heldRows & ~mask;
  }
}

// True if a key changed.
bool update(uint8_t wanted) {
  bool changed = false;
  for (uint8_t row = 0; wanted; row++, wanted >>= 1) {
    if (!(wanted & 1)) continue;
    const sampler::Reading reading = sampler::read(row);
    ticker::update();
    changed |= debounce(row, reading);
    if (row + 1 == BUTTON_ROW) changed |= debounce(BUTTON_ROW, reading);
  }
  return changed;
}

void report() {
  checked::Writer message(protocol::KEYS, changes);
  message.number(down());
  message.end();
  reportedAt = ticker::now();
}

pins::Place pullUp(uint8_t pin) {
  pins::set(pin, false, true);
  inputs.add(pins::placeOf(pin));
  return pins::placeOf(pin);
}

}  // namespace

void configure(const Layout& layout, const uint8_t* cellButtons, uint16_t releaseMs) {
  releaseTicks = ticker::ticksIn(releaseMs) + RELEASE_MARGIN;
  for (uint8_t line = 0; line < MAX_LINES; line++) {
    rowPlaces[line] = pins::placeOf(layout.rows[line]);
    const pins::Place column = pullUp(layout.columns[line]);
    for (uint8_t row = 0; row < MAX_LINES; row++) {
      rows[row].places[line] = pins::usable(layout.rows[row]) ? column : pins::Place{0, 0};
    }
    rows[BUTTON_ROW].places[line] = pullUp(layout.buttons[line]);
  }
  for (uint8_t cell = 0; cell < protocol::CELLS; cell++) {
    if (!pins::usable(cellButtons[cell])) continue;
    rows[cell / MAX_LINES].places[cell % MAX_LINES] = pullUp(cellButtons[cell]);
  }
  configured = inputs.ports[0] | inputs.ports[1] | inputs.ports[2];
  if (!configured) return;
  sampler::start(rowPlaces);
  ticker::waitOneMillisecond();
  update(ALL_ROWS);
  rewatch(ALL_ROWS);
}

void reset() {
  diverted = nullptr;
  if (!configured) return;
  sampler::stop();
  for (uint8_t pin = 0; pin < pins::COUNT; pin++) {
    if (inputs.has(pins::placeOf(pin))) pins::release(pin);
  }
  for (Row& row : rows) row.down = 0;
  sampler::takeClosingRows();
  heldRows = 0;
  inputs = {};
  configured = repeatDue = false;
}

uint32_t down() {
  const uint8_t first = rows[0].down | rows[1].down << 4;
  const uint16_t second = rows[2].down | rows[3].down << 4;
  return static_cast<uint32_t>(rows[BUTTON_ROW].down) << 16 | second << 8 | first;
}

bool anyDown() { return heldRows; }

uint8_t sequence() { return changes; }

void divert(void (*listener)()) { diverted = listener; }

void poll(bool busy) {
  uint8_t wanted = sampler::takeClosingRows();
  if (heldRows && ticker::since(checkedAt) >= (busy ? BUSY_HELD_CHECK : HELD_CHECK)) {
    checkedAt = ticker::now();
    wanted |= heldRows;
  }
  if (update(wanted)) {
    if (diverted) {
      diverted();
    } else {
      changes++;
      repeatDue = true;
      report();
    }
    rewatch(wanted);
  } else if (repeatDue && ticker::since(reportedAt) >= REPEAT_AFTER) {
    repeatDue = false;
    report();
  }
}

}  // namespace keys
