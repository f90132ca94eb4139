// Cuts a byte stream into Firmata messages. Every byte of 0x80 or more starts afresh, so no damage
// outlasts the message that it struck.
#pragma once

#include <stdint.h>

struct Message {
  // Room for the longest: a set-up with all its extras.
  static constexpr uint8_t CAPACITY = 134;

  uint8_t command;
  uint8_t length;
  // How many bytes of a packed frame's pixels have been acted on.
  mutable uint8_t used;
  uint8_t data[CAPACITY];
};

class Parser {
 public:
  // True if this byte completes a message, which lasts until the next call.
  bool take(uint8_t byte);
  // Takes what has arrived of a sysex message's data, several times faster than `take` would.
  // False outside such a message.
  bool takeWaitingData();
  const Message& message() const { return current; }

 private:
  bool start(uint8_t command);

  Message current;
  // How many more data bytes the current message may have.
  uint8_t room;
  bool inSysex;
};
