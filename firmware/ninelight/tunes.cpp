#include "tunes.h"

#include "protocol.h"
#include "sounder.h"

namespace tunes {
namespace {

uint8_t piezoPin;
bool muted;
const Note* next;
const Note* following;
bool begun;
uint16_t msLeft;

}  // namespace

void begin(uint8_t pin) {
  piezoPin = pin;
  next = nullptr;
}

void mute(bool wanted) {
  muted = wanted;
  if (muted) stop();
}

void stop() {
  next = nullptr;
  sounder::stop();
}

bool isMuted() { return muted; }

void play(const Note* tune) { playFor(tune, rom(tune->ms)); }

void playFor(const Note* tune, uint16_t ms) {
  if (muted || piezoPin == protocol::NONE) return;
  next = tune;
  following = nullptr;
  begun = false;
  msLeft = ms;
}

void add(const Note* tune) {
  if (!next || begun) return play(tune);
  following = tune;
}

void pass(uint8_t ms) {
  if (!next) return;
  if (begun && msLeft > ms) {
    msLeft -= ms;
    return;
  }
  if (begun) {
    if (rom((++next)->ms) == 0) {
      next = following;
      following = nullptr;
      if (!next) return;
    }
    msLeft = rom(next->ms);
  }
  begun = true;
  sounder::play(piezoPin, rom(next->halfPeriodUs), msLeft);
}

}  // namespace tunes
