// Answers the standard Firmata messages, and hands the others to their owners.
#pragma once

#include "parser.h"

namespace firmata {

// Sends the version and the name, as every Firmata device does when it starts.
void announce();

// Sets the pixels that have arrived of a packed frame, so that little is left to do at its end.
void setPackedPixels(const Message& message);
void handle(const Message& message);
bool setsPixel(const Message& message);

}  // namespace firmata
