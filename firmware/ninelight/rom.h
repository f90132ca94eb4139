// Constants that stay in flash, since the chip has little RAM.
#pragma once

#ifdef __AVR__
#include <avr/pgmspace.h>
#else
#define PROGMEM
#define pgm_read_byte(address) (*(address))
#define pgm_read_word(address) (*(address))
#define pgm_read_dword(address) (*(address))
#endif
#include <stdint.h>

inline uint8_t rom(const uint8_t& value) { return pgm_read_byte(&value); }
inline uint16_t rom(const uint16_t& value) { return pgm_read_word(&value); }
inline uint32_t rom(const uint32_t& value) { return pgm_read_dword(&value); }
