// The libFuzzer entry. An input is bytes for the serial link, among which four values that mean
// nothing to Firmata stand for what a fuzzer could not otherwise reach.

#include <stddef.h>

#include <algorithm>
#include <random>

#include "board_setup.h"
#include "checked.h"
#include "device.h"
#include "host_chip.h"
#include "pixels.h"
#include "protocol.h"
#include "relay.h"
#include "standalone.h"
#include "ticker.h"

using namespace host_chip;
using Bytes = std::vector<uint8_t>;

namespace {

// Sends the data bytes that follow as a checked message with a correct CRC.
constexpr uint8_t SEAL = 0xFA;
// Lets time pass, by the next byte.
constexpr uint8_t PAUSE = 0xFB;
// Closes switches, by the next three.
constexpr uint8_t TOUCH = 0xFC;
// As the first byte only: stores the set-up that follows, as `flash --standalone` would.
constexpr uint8_t STORE = 0xFD;

const uint8_t* endOfData(const uint8_t* next, const uint8_t* end) {
  return std::find_if(next, end, [](uint8_t value) { return value >= 0x80; });
}

// The last byte is the piezo's pin. Every switch is a key, and every palette entry is as bright as
// can be.
void store(const Bytes& bytes) {
  if (bytes.size() < 5 || bytes.size() > SETUP_BYTES + 1u) return;
  stored::setOutdated(false);
  flashed.version = STORED_VERSION;
  flashed.wiring.setupLength = bytes.size() - 1;
  std::copy(bytes.begin(), bytes.end() - 1, flashed.wiring.setup);
  flashed.wiring.piezoPin = bytes.back();
  for (uint8_t bit = 0; bit < SWITCHES; bit++) flashed.wiring.keys[bit] = bit % (KEY_COLOUR + 1);
  flashed.settings.litColours = 4;
  flashed.settings.seed[0] = 1;
  for (auto& entry : flashed.settings.palette) std::fill_n(entry, 3, 255);
  const uint16_t crc = checked::crc(&flashed.version, sizeof flashed - sizeof flashed.crc);
  flashed.crc[0] = crc;
  flashed.crc[1] = crc >> 8;
  limitMa = std::max(limitMa, protocol::septets(&bytes[2], 2));
}

// In steps, since the chip's own play counts on frequent turns of the loop.
void wait(uint32_t ticks) {
  constexpr uint32_t STEP = 960;
  for (; ticks > STEP; ticks -= STEP) pass(STEP);
  pass(ticks);
}

Bytes sealed(const Bytes& body) {
  const uint16_t crc = checked::crc(body.data(), body.size());
  Bytes message = {protocol::START_SYSEX, protocol::CHECKED};
  for (uint8_t byte : body) message.push_back(byte);
  for (int shift : {0, 7, 14}) message.push_back(crc >> shift & 0x7F);
  message.push_back(protocol::END_SYSEX);
  return message;
}

void play(const uint8_t* next, const uint8_t* end) {
  while (next < end) {
    const uint8_t byte = *next++;
    if (byte == SEAL) {
      const uint8_t* last = endOfData(next, end);
      const Bytes body(next, last);
      if (body.size() >= 6 && body[0] == protocol::SETUP) {
        limitMa = std::max(limitMa, protocol::septets(&body[4], 2));
      }
      relayAsked |= !body.empty() && body[0] == protocol::RELAY;
      feed(sealed(body));
      REQUIRE(body.size() < 2 || body.size() > 130 || !standalone::isPlaying());
      next = last;
    } else if (byte == PAUSE && next < end) {
      wait(*next++ * 64);
    } else if (byte == TOUCH && end - next >= 3) {
      std::copy_n(next, 3, lowPins);
      next += 3;
    } else {
      feed({byte});
    }
  }
}

// Whatever came before, a host takes over in silence, and the chip plays again once it has gone.
void requireHandover() {
  feed(sealed({protocol::GOODBYE, 0}));
  REQUIRE(!standalone::isPlaying() && !isSounding() && isAtRest());
  const board_setup::Relay own = board_setup::relayIn(flashed.wiring.setup, stored::setupLength());
  const bool isSafe = !stored::isOutdated() && relay::agreesWith(own.pin, own.activeLow);
  wait(ticker::ticksIn(4100));
  REQUIRE(standalone::isPlaying() == isSafe);
  // A script's handshake.
  feed({protocol::START_SYSEX, protocol::FIRMWARE, protocol::END_SYSEX});
  REQUIRE(!standalone::isPlaying());
}

// Whatever came before, the device must give up a silent host, reset, and serve a script.
void requireRecovery() {
  pass(ticker::ticksIn(700));
  REQUIRE(!relay::isOn());
  feed({protocol::SYSTEM_RESET});
  REQUIRE(isAtRest());
  relay::assign(protocol::NONE, false);
  sent.clear();
  feed({protocol::VERSION});
  REQUIRE(sent == Bytes({protocol::VERSION, 2, 5}));
  feed({0xF0, 0x51, 1, 6, 1, 0, 0xF7, 0xF0, 0x51, 4, 5, 0, 0, 0, 0xF7, 0xF0, 0x51, 2, 0xF7});
  pass(ticker::ticksIn(1));
  REQUIRE(ledBytes == Bytes({0, 0, 5}));
  feed({protocol::SYSTEM_RESET});
  REQUIRE(ledBytes == Bytes({0, 0, 0}));
}

}  // namespace

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t longest);

// libFuzzer's own mutations mostly break a message. Half of these keep it whole, with other
// numbers.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t longest,
                                          unsigned seed) {
  std::minstd_rand random(seed);
  if (size == 0 || random() % 2) return LLVMFuzzerMutate(data, size, longest);
  for (int changes = 1 + random() % 3; changes > 0; changes--) {
    uint8_t& byte = data[random() % size];
    if (byte < 0x80) byte = random() % (random() % 2 ? 0x80 : 0x14);
  }
  return size;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  limitMa = pixels::DEFAULT_LIMIT_MA;
  relayAsked = false;
  std::fill_n(lowPins, 3, 0);
  const uint8_t* end = data + size;
  flashed = {};
  if (size > 0 && *data == STORE) {
    const uint8_t* first = data + 1;
    data = endOfData(first, end);
    store(Bytes(first, data));
  }
  device::begin();
  play(data, end);
  if (stored::state() == stored::WHOLE) requireHandover();
  requireRecovery();
  return 0;
}
