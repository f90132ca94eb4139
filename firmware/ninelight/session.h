// The conversation with a host that sends checked messages, and the watch for its loss.
#pragma once

#include "parser.h"

namespace session {

// Takes a checked message.
void handle(const Message& message);

// Whether a host is being watched.
bool hasHost();

// Asked before an unchecked message may touch a pin. False while a host is being watched, since the
// message can then only be noise. What a lost host left behind is cleared first.
bool yieldToScript();

// Dark, silent, and every pin floating.
void reset();

void poll();

}  // namespace session
