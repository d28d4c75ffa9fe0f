// The emulated Cortex-M3 board. Real firmware would get this from its vendor's library.

#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>
#include <stdint.h>

/// Waits for a byte from the first UART.
uint8_t uart_read(void);

void uart_write(const uint8_t *bytes, size_t length);

/// Runs once memory is ready. When it returns, the emulator exits.
int main(void);

#endif
