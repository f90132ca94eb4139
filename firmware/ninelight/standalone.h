// Decides when the chip plays by itself, and gives its arcade the keys and the time.
#pragma once

namespace standalone {

void begin();
bool isPlaying();

// For each byte that arrives.
void hearByte();
// For a query of Firmata's handshake. Only a script asks for the capabilities.
void hearQuery(bool fromScript);
// For each checked message. The caller clears the pins.
void yieldToHost();
// Asked before an unchecked message may touch a pin. With games stored, that needs a handshake
// first, since noise can forge such a message.
bool yieldToScript();

void poll();

}  // namespace standalone
