#include "parser.h"

#include "protocol.h"
#include "uart.h"

using namespace protocol;

namespace {

uint8_t dataBytesOf(uint8_t command) {
  switch (command < START_SYSEX ? command & 0xF0 : command) {
    case DIGITAL_PORT:
    case ANALOG_WRITE:
    case PIN_MODE:
    case DIGITAL_PIN: return 2;
    case REPORT_ANALOG:
    case REPORT_DIGITAL: return 1;
    default: return 0;
  }
}

}  // namespace

bool Parser::start(uint8_t command) {
  current.command = command;
  current.length = current.used = 0;
  inSysex = command == START_SYSEX;
  room = inSysex ? Message::CAPACITY : dataBytesOf(command);
  return command == VERSION || command == SYSTEM_RESET;
}

bool Parser::takeWaitingData() {
  if (!inSysex) return false;
  const uint8_t count = uart::readData(current.data + current.length, room);
  current.length += count;
  room -= count;
  return true;
}

bool Parser::take(uint8_t byte) {
  if (byte == END_SYSEX) {
    const bool complete = inSysex && current.length > 0;
    inSysex = false;
    room = 0;
    return complete;
  }
  if (byte & 0x80) return start(byte);
  if (room == 0) {
    inSysex = false;
    return false;
  }
  current.data[current.length++] = byte;
  return --room == 0 && !inSysex;
}
