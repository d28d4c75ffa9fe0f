// What every test program shares: an assertion, and output that also works on a simulated AVR.

#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __AVR__
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>

static int put_to_uart(char byte, FILE *stream) {
    (void)stream;
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = (uint8_t)byte;
    return 0;
}

static inline void start_test(void) {
    UCSR0B = 1 << TXEN0;
    fdevopen(put_to_uart, NULL);
}

/// simavr ends when the processor sleeps with interrupts off.
static inline void stop_test(void) {
    cli();
    sleep_mode();
}
#else
static inline void start_test(void) {}

static inline void stop_test(void) {
    fflush(stdout);
}
#endif

static inline void fail_at(int line) {
    printf("the check on line %d failed\n", line);
    stop_test();
    abort();
}

#define CHECK(condition) ((condition) ? (void)0 : fail_at(__LINE__))

/// Returns exactly `size` bytes, so that AddressSanitizer sees any access past them.
static inline void *exactly(size_t size) {
    void *memory = size > 0 ? malloc(size) : NULL;
    CHECK(memory != NULL || size == 0);
    return memory;
}

#endif
