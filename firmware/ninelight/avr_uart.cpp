#include "avr_uart.h"

#include <avr/interrupt.h>
#include <util/delay.h>

#include "ticker.h"
#include "uart.h"

// The ATmega328PB has two, and numbers them.
#ifndef USART_RX_vect
#define USART_RX_vect USART0_RX_vect
#define USART_UDRE_vect USART0_UDRE_vect
#endif

namespace uart {

Queue<128> received;

namespace {

constexpr uint8_t ENABLED = _BV(RXEN0) | _BV(TXEN0) | _BV(RXCIE0);
// 58824 baud, as the Arduino core chooses for 57600, to match the USB bridge of an Uno.
constexpr uint8_t SLOW_DIVISOR = 16;
constexpr uint8_t FAST_DIVISOR = 1;
constexpr uint8_t FASTEST_DIVISOR = 0;
constexpr double SLOW_BYTE_US = 180;
constexpr double FAST_BYTE_US = 22;

Queue<64> sending;
Speed current;

}  // namespace

void begin(Speed speed) {
  current = speed;
  UCSR0A = 0;
  UBRR0H = 0;
  UBRR0L = speed == SLOW ? SLOW_DIVISOR : speed == FAST ? FAST_DIVISOR : FASTEST_DIVISOR;
  UCSR0C = _BV(UCSZ01) | _BV(UCSZ00);
  UCSR0B = ENABLED;
}

void setSpeed(Speed speed) {
  if (speed == current) return;
  while (sending.head != sending.tail || !(UCSR0A & _BV(UDRE0))) ticker::update();
  // The last byte is still in the shift register.
  if (current != SLOW) {
    _delay_us(FAST_BYTE_US);
  } else {
    _delay_us(SLOW_BYTE_US);
  }
  begin(speed);
}

bool available() { return received.head != received.tail; }

uint8_t read() {
  const uint8_t tail = received.tail;
  const uint8_t byte = received.bytes[tail];
  received.tail = received.after(tail);
  return byte;
}

uint8_t readData(uint8_t* bytes, uint8_t most) {
  uint8_t tail = received.tail, left = most;
  for (; left > 0 && tail != received.head; left--) {
    const uint8_t byte = received.bytes[tail];
    if (byte & 0x80) break;
    *bytes++ = byte;
    // Each place is freed at once, since more bytes arrive while this runs.
    received.tail = tail = received.after(tail);
  }
  return most - left;
}

bool hasRoomFor(uint16_t bytes) {
  const uint8_t room = (received.tail - received.head - 1) & (sizeof received.bytes - 1);
  return room > bytes || !available();
}

void write(uint8_t byte) {
  const uint8_t head = sending.head;
  // With nothing queued the interrupt is not needed, and it costs half a byte's time.
  if (head == sending.tail && (UCSR0A & _BV(UDRE0))) {
    UDR0 = byte;
    return;
  }
  const uint8_t next = sending.after(head);
  while (next == sending.tail) ticker::update();
  sending.bytes[head] = byte;
  sending.head = next;
  UCSR0B = ENABLED | _BV(UDRIE0);
}

// The same as `collect`. At the highest speed a byte lasts 160 cycles: this takes 47 of them, where
// the compiler's code takes 67.
ISR(USART_RX_vect, ISR_NAKED) {
  asm volatile(
      "push r24\n"
      "in r24, __SREG__\n"
      "push r24\n"
      "push r30\n"
      "push r31\n"
      "lds r24, %[status]\n"
      "bst r24, %[framingError]\n"
      "lds r24, %[data]\n"
      "lds r30, %[head]\n"
      "ldi r31, 0\n"
      "subi r30, lo8(-(%[bytes]))\n"
      "sbci r31, hi8(-(%[bytes]))\n"
      "st Z+, r24\n"
      "subi r30, lo8(%[bytes])\n"
      "andi r30, %[lastPlace]\n"
      "brts 1f\n"
      "lds r24, %[tail]\n"
      "cpse r30, r24\n"
      "sts %[head], r30\n"
      "1: pop r31\n"
      "pop r30\n"
      "pop r24\n"
      "out __SREG__, r24\n"
      "pop r24\n"
      "reti\n" ::[status] "n"(_SFR_MEM_ADDR(UCSR0A)),
      [framingError] "n"(FE0), [data] "n"(_SFR_MEM_ADDR(UDR0)), [bytes] "i"(received.bytes),
      [head] "i"(&received.head), [tail] "i"(&received.tail),
      [lastPlace] "n"(sizeof received.bytes - 1));
}

ISR(USART_UDRE_vect) {
  uint8_t tail = sending.tail;
  if (tail != sending.head) {
    UDR0 = sending.bytes[tail];
    sending.tail = tail = sending.after(tail);
  }
  if (tail == sending.head) UCSR0B = ENABLED;
}

}  // namespace uart
