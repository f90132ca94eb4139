#include "session.h"

#include "board_setup.h"
#include "checked.h"
#include "digital.h"
#include "keys.h"
#include "lamps.h"
#include "pixels.h"
#include "protocol.h"
#include "relay.h"
#include "sampler.h"
#include "sounder.h"
#include "standalone.h"
#include "stored.h"
#include "ticker.h"
#include "uart.h"

using namespace protocol;
using checked::Request;

namespace session {
namespace {

constexpr uint16_t HOST_TIMEOUT = ticker::ticksIn(700);
constexpr uint16_t WAITING_STEP = ticker::ticksIn(500);
constexpr pixels::Colour WAITING_COLOUR = {{12, 6, 0}};

// Each pulls up for 30 microseconds.
constexpr uint8_t CHARGING_ROUNDS = 64;
constexpr uint8_t NO_TAG = 0xFF;

enum class State : uint8_t { PLAIN, WATCHING, WAITING };

State state;
// When the host was last heard, or the waiting pattern last moved.
uint16_t lastEvent;
uint8_t waitingPixel;
bool isSetUp;
uint16_t setupCrc;
// Of the latest request, if that was for the relay.
uint8_t relayTag = NO_TAG;

void sendStatus(uint8_t tag) {
  checked::Writer message(STATUS, tag);
  message.number(keys::down());
  message.byte(keys::sequence());
  message.byte((isSetUp ? IS_SET_UP : 0) | (pixels::isShown() ? IS_SHOWN : 0) |
               (relay::isOn() ? RELAY_IS_ON : 0) |
               (ticker::instructionsKeepTime() ? 0 : WRONG_TIMING) | TAKES_PACKED);
  message.number(setupCrc);
  message.number(pixels::crc());
  message.end();
}

void clear() {
  sounder::stop();
  board_setup::reset();
  digital::reset();
  isSetUp = false;
  setupCrc = 0;
}

// The set-up that is already in force changes nothing, so sending it again is harmless.
void setUp(const Request& request) {
  const uint16_t crc = checked::crc(request.payload, request.length);
  if (isSetUp && crc == setupCrc) return;
  clear();
  if (!board_setup::isValid(request.payload, request.length)) return;
  board_setup::apply(request.payload, request.length);
  isSetUp = true;
  setupCrc = crc;
}

void playTone(const uint8_t* payload) {
  const uint8_t pin = payload[0];
  if (!pins::usable(pin) || board_setup::uses(pin)) return;
  lamps::letGo(pin);
  sounder::play(pin, septets(payload + 1, 3), septets(payload + 4, 3));
}

// A request that is sent again, because its reply was lost, must not make a second pulse.
void switchRelay(const Request& request) {
  if (isSetUp && request.tag != relayTag) relay::switchOn(septets(request.payload, 3));
}

void drive(const uint8_t* payload) {
  uint32_t free = 0;
  for (uint8_t pin = pins::COUNT; pin-- > 0;) {
    free = free << 1 | (pins::usable(pin) && !board_setup::uses(pin));
  }
  sounder::stop();
  lamps::tryOut(septets(payload, 3) & free, septets(payload + 3, 3) & free);
}

// Bit n stands for pin n.
uint32_t lowPins(uint8_t pulledLow, const pins::Set& among) {
  const pins::Set low = sampler::sense(pins::placeOf(pulledLow), among);
  return static_cast<uint32_t>(low.ports[1] & among.ports[1]) << pins::FIRST_ANALOG |
         static_cast<uint16_t>(low.ports[0] & among.ports[0]) << 8 |
         (low.ports[2] & among.ports[2]);
}

void scan(const Request& request) {
  // A sounding pin is high by turns, and so could be shorted.
  sounder::stop();
  const uint32_t wanted = septets(request.payload, 3);
  pins::Set asked = {}, among = {};
  for (uint8_t pin = 0; pin < pins::COUNT; pin++) {
    if (!(wanted >> pin & 1)) continue;
    asked.add(pins::placeOf(pin));
    if (!relay::has(pin)) among.add(pins::placeOf(pin));
  }
  // A piezo is a capacitor, and reads as ground until the pull-ups have charged it.
  for (uint8_t round = 0; round < CHARGING_ROUNDS; round++) lowPins(NONE, among);
  checked::Writer message(CONTACTS, request.tag);
  message.number(lowPins(NONE, among));
  for (uint8_t pin = 0; pin < pins::COUNT; pin++) {
    if (asked.has(pins::placeOf(pin))) message.number(lowPins(relay::has(pin) ? NONE : pin, among));
  }
  message.end();
}

void stepWaitingPattern() {
  lastEvent = ticker::now();
  if (++waitingPixel >= pixels::count()) waitingPixel = 0;
  pixels::fill({});
  pixels::set(waitingPixel, WAITING_COLOUR);
  pixels::show();
}

}  // namespace

void handle(const Message& message) {
  Request request;
  if (!checked::open(message, request)) return;
  standalone::yieldToHost();
  // What a script or the chip's own play set up must not linger under a host.
  if (state == State::PLAIN) clear();
  state = State::WATCHING;
  lastEvent = ticker::now();

  if (request.kind == TONE) {
    if (request.length == 7) playTone(request.payload);
    return;
  }
  if (request.kind == RELAY && request.length == 3) switchRelay(request);
  relayTag = request.kind == RELAY ? request.tag : NO_TAG;
  if (request.kind == DRIVE && request.length == 6) drive(request.payload);
  if (request.kind == SCAN && request.length == 3) return scan(request);
  if (request.kind == RECALL) {
    if (request.length == 3) stored::compareWiring(septets(request.payload, 3));
    return stored::report(request.tag);
  }
  if (request.kind == SETUP) setUp(request);
  if (request.kind == GOODBYE) reset();
  sendStatus(request.tag);
  if (request.kind == GOODBYE) uart::setSpeed(uart::SLOW);
  if (request.kind == SPEED && request.length == 1 && request.payload[0] <= uart::FASTEST) {
    uart::setSpeed(static_cast<uart::Speed>(request.payload[0]));
  }
}

bool hasHost() { return state == State::WATCHING; }

bool yieldToScript() {
  if (hasHost() || !standalone::yieldToScript()) return false;
  if (state == State::WAITING) reset();
  return true;
}

void reset() {
  clear();
  state = State::PLAIN;
}

void poll() {
  if (state == State::WATCHING && ticker::since(lastEvent) >= HOST_TIMEOUT) {
    state = State::WAITING;
    sounder::stop();
    relay::switchOff();
    lamps::tryOut(0, 0);
    uart::setSpeed(uart::SLOW);
    stepWaitingPattern();
  } else if (state == State::WAITING && ticker::since(lastEvent) >= WAITING_STEP) {
    stepWaitingPattern();
  }
}

}  // namespace session
