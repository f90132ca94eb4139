// The serial link.
#pragma once

#include <stdint.h>

namespace uart {

// 57600, 500000 and 1000000 baud.
enum Speed : uint8_t { SLOW = 0, FAST = 1, FASTEST = 2 };

void begin(Speed speed);

// Sends what is queued at the old speed first.
void setSpeed(Speed speed);

bool available();
uint8_t read();
// Reads up to the next byte of 0x80 or more, which it leaves. Gives how many it read.
uint8_t readData(uint8_t* bytes, uint8_t most);
// Whether so many more bytes could wait unread. An empty queue counts as room for any number.
bool hasRoomFor(uint16_t bytes);

// Waits if the queue is full.
void write(uint8_t byte);

}  // namespace uart
