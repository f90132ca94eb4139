// Draws what is not a game's own: attract mode, menus, the countdown, warnings and endings.
#pragma once

#include "game.h"

namespace scene {

void drawAttract(Picture& picture, uint32_t ms);
void drawMenu(Picture& picture, const MenuKey* keys, uint8_t litIndex, uint16_t sinceInput);
void drawCountdown(Picture& picture, uint16_t ms);
void drawRound(Picture& picture, const Round& round);
void drawTimeWarning(Picture& picture, const Round& round);
void drawRefusal(Picture& picture, uint8_t cell, uint16_t ms);

}  // namespace scene
