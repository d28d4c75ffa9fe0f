// Start-up code and the UART of QEMU's lm3s6965evb, where the UART needs no clock or baud rate.

#include "board.h"

#define UART_DATA (*(volatile uint32_t *)0x4000c000u)
#define UART_FLAGS (*(volatile uint32_t *)0x4000c018u)
#define NOTHING_RECEIVED 0x10u
#define NO_ROOM_TO_SEND 0x20u

uint8_t uart_read(void) {
    while ((UART_FLAGS & NOTHING_RECEIVED) != 0) {}
    return (uint8_t)UART_DATA;
}

void uart_write(const uint8_t *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        while ((UART_FLAGS & NO_ROOM_TO_SEND) != 0) {}
        UART_DATA = bytes[i];
    }
}

// The linker script defines these.
extern volatile uint32_t bss_start[];
extern volatile uint32_t bss_end[];

void reset(void);

void reset(void) {
    // The writes are volatile, so that this loop does not link `memset` into an empty program.
    for (volatile uint32_t *word = bss_start; word != bss_end; word++) *word = 0;
    main();
    // The semihosting call SYS_EXIT, with the reason "application exit".
    __asm__ volatile("movs r0, #0x18\n ldr r1, =0x20026\n bkpt 0xab");
}
