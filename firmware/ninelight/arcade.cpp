#include "arcade.h"

#include "lights.h"
#include "round.h"
#include "scene.h"
#include "tunes.h"

namespace arcade {
namespace {

using rounds::current;
using stored::block;

constexpr uint8_t NO_PAGE = 0xFF;
constexpr uint16_t LONG_AGO = 0xFFFF;

uint8_t page;
uint32_t idleMs, abandonAfterMs, dimAfterMs;
uint8_t frameMs;
// Not those that were down from the start, which may be jammed.
uint8_t keysDown;
// The key that last changed the page, and whether it is still down.
uint8_t menuKey;
bool menuKeyIsDown;
uint16_t sinceMenuKey;
uint8_t refusedCell;
uint16_t sinceRefusal;

bool isAttracting() { return page == NO_PAGE && !current.game; }

bool isIdleFor(uint32_t ms) { return ms > 0 && idleMs >= ms; }

void resetForNextVisitor() {
  page = NO_PAGE;
  rounds::leave();
  current.litIndex = PALETTE_LIT_0;
  tunes::mute(rom(block.settings.muted));
}

void draw(bool byPress) {
  Picture picture = {};
  if (page != NO_PAGE) {
    scene::drawMenu(picture, MENUS[page], current.litIndex, idleMs);
    if (page == PAGE_ROUND) {
      if (current.game != &SQUARES) picture.darken(COLOUR_CELL);
      if (rom(block.settings.lockMute)) picture.darken(MUTE_CELL);
    }
  } else if (!current.game) {
    scene::drawAttract(picture, idleMs);
  } else if (rounds::countdownMs() > 0) {
    scene::drawCountdown(picture, INTRO_MS - rounds::countdownMs());
  } else {
    scene::drawRound(picture, current);
  }
  if (rounds::isLive()) scene::drawTimeWarning(picture, current);
  if (sinceRefusal < ALL_OFF_MS) scene::drawRefusal(picture, refusedCell, sinceRefusal);
  const bool dimmed = isIdleFor(dimAfterMs);
  if (dimmed && isIdleFor(2 * dimAfterMs)) picture = {};
  lights::show(picture, dimmed, byPress);
}

void refuse(uint8_t cell) {
  refusedCell = cell;
  sinceRefusal = 0;
  tunes::play(REFUSAL_TUNE);
}

void start(const Game* game, uint8_t opponent, bool byKeys) {
  page = NO_PAGE;
  rounds::start(game, opponent, byKeys);
}

void changeColour() {
  if (!rounds::isLive()) return;
  page = NO_PAGE;
  if (current.game != &SQUARES) return;
  if (++current.litIndex >= PALETTE_LIT_0 + rom(block.settings.litColours)) {
    current.litIndex = PALETTE_LIT_0;
  }
}

void choose(uint8_t cell, uint32_t pauseMs) {
  const uint8_t action = rom(MENUS[page][cell].action);
  if (action == DO_NOTHING && !current.game) return refuse(cell);
  // What loses a round needs a pause first.
  const bool isHasty = pauseMs < DOUBLE_TAP_MS || (menuKeyIsDown && sinceMenuKey < JAM_MS);
  if ((action == DO_RESTART || action == DO_LEAVE) && isHasty) return refuse(cell);
  if (action != DO_NOTHING) tunes::play(KEY_TUNES[cell]);
  page = NO_PAGE;
  switch (action) {
    case DO_SQUARES: return start(&SQUARES, OPPONENT_HUMAN, true);
    case DO_ECHO: return start(&ECHO, OPPONENT_HUMAN, true);
    case DO_MOLES: return start(&MOLES, OPPONENT_HUMAN, true);
    case DO_KINGS: page = PAGE_OPPONENTS; return;
    case DO_HUMAN:
    case DO_EASY:
    case DO_MEDIUM:
    case DO_PERFECT: return start(&KINGS, action - DO_HUMAN, true);
    case DO_COLOUR: return changeColour();
    case DO_MUTE:
      if (!rom(block.settings.lockMute)) tunes::mute(!tunes::isMuted());
      return;
    case DO_ASK_RESTART: page = PAGE_RESTART; return;
    case DO_ASK_LEAVE: page = PAGE_LEAVE; return;
    case DO_RESTART: return start(current.game, current.opponent, true);
    case DO_LEAVE:
    case DO_BACK:
      rounds::leave();
      page = PAGE_GAMES;
      return;
  }
}

void pressStart() {
  if (isAttracting()) return start(&SQUARES, OPPONENT_HUMAN, false);
  if (!current.game) return refuse(NO_CELL);
  if (rounds::countdownMs() > 0) return;
  if (rounds::isLive() && page != PAGE_RESTART && current.game->hasProgress()) {
    page = PAGE_RESTART;
  } else {
    start(current.game, current.opponent, false);
  }
}

// A player who was racing the clock may tap on past the end, and would never see the ending.
bool isTappingOn(uint32_t pauseMs) {
  const Game& game = *current.game;
  const bool wasRace = game.realTime || (game.limitMs && current.clock >= game.limitMs);
  return wasRace && pauseMs < ENDING_MS;
}

// Any press but a move. False if it came too soon to count.
bool navigate(uint8_t key, uint32_t pauseMs) {
  if (key == KEY_START) {
    pressStart();
  } else if (page != NO_PAGE) {
    choose(key, pauseMs);
  } else if (!current.game) {
    tunes::play(KEY_TUNES[key]);
    page = PAGE_GAMES;
  } else if (current.ending && current.sinceEnd >= ENDING_MS && !isTappingOn(pauseMs)) {
    start(current.game, current.opponent, true);
  } else {
    return false;
  }
  return true;
}

void markMenuKey(uint8_t key) {
  menuKey = key;
  menuKeyIsDown = true;
  sinceMenuKey = 0;
}

// A double tap or a palm is one choice, and must not act on the page that it opened.
bool isAccidental(uint8_t key) {
  return key == menuKey ? sinceMenuKey < DOUBLE_TAP_MS : menuKeyIsDown && sinceMenuKey < PALM_MS;
}

// The end of a round closes its menu.
void closeMenuIfOver() {
  if (current.game && current.ending) page = NO_PAGE;
}

}  // namespace

void begin() {
  abandonAfterMs = stored::number(block.settings.abandonAfterMs, 4);
  dimAfterMs = stored::number(block.settings.dimAfterMs, 4);
  idleMs = keysDown = 0;
  sinceMenuKey = sinceRefusal = LONG_AGO;
  rounds::begin();
  lights::begin();
  resetForNextVisitor();
}

void keyDown(uint8_t key) {
  const uint32_t pauseMs = idleMs;
  idleMs = 0;
  const bool alone = keysDown++ == 0;
  if (isAccidental(key)) return;
  sinceRefusal = LONG_AGO;
  rounds::endHold();
  closeMenuIfOver();
  if (key == KEY_COLOUR) {
    changeColour();
  } else if (key != KEY_START && page == NO_PAGE && rounds::isLive()) {
    if (!rounds::press(key, alone)) refuse(key);
  } else if (navigate(key, pauseMs)) {
    markMenuKey(key);
  }
  draw(true);
}

void keyUp(uint8_t key) {
  if (keysDown > 0) keysDown--;
  if (key == menuKey) menuKeyIsDown = false;
  if (key == rounds::heldCell() && rounds::endHold()) draw(true);
}

void pass(uint8_t ms) {
  // It stops short of wrapping, which would wake the board after 49 days.
  if (idleMs < 0xF0000000) idleMs += ms;
  rounds::lengthen(sinceMenuKey, ms);
  rounds::lengthen(sinceRefusal, ms);
  const uint8_t held = rounds::heldCell();
  if (rounds::pass(ms, page != NO_PAGE)) {
    page = PAGE_ROUND;
    idleMs = 0;
    sinceRefusal = LONG_AGO;
    markMenuKey(held);
  }
  closeMenuIfOver();
  frameMs += ms;
  if (frameMs < lights::FRAME_MS) return;
  frameMs %= lights::FRAME_MS;
  // So that a jammed key cannot leave it open for good.
  if (current.game && isIdleFor(ROUND_MENU_MS)) page = NO_PAGE;
  if (!isAttracting() && isIdleFor(abandonAfterMs) && rounds::mayBeAbandoned(idleMs))
    resetForNextVisitor();
  lights::age();
  draw(false);
}

}  // namespace arcade
