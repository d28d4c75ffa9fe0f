// Prints a line with the verdict on each input. An input is the number of its payload, channel or
// service and its length, each in four little-endian bytes, and then its bytes.

#include "checks.h"

#ifdef __AVR__
#include <avr/pgmspace.h>

// The simulated chip has no input, so the inputs are in its flash.
static const uint8_t inputs[] PROGMEM = {
#include "inputs.inc"
};

static int next_byte(void) {
    static size_t position;
    return position < sizeof inputs ? pgm_read_byte(&inputs[position++]) : EOF;
}
#else
#define next_byte getchar
#endif

static bool read_number(size_t *number) {
    uint32_t bits = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        const int byte = next_byte();
        if (byte == EOF) return false;
        bits |= (uint32_t)byte << shift;
    }
    *number = (size_t)bits;
    return true;
}

int main(void) {
    static const size_t pieces[] = {1, 5, SIZE_MAX};
    start_test();
    report = stdout;
    size_t subject;
    size_t length;
    while (read_number(&subject) && read_number(&length)) {
        uint8_t *bytes = exactly(length);
        for (size_t i = 0; i < length; i++) bytes[i] = (uint8_t)next_byte();
        const any_bytes input = {bytes, length};
        if ((long)subject < PAYLOAD_COUNT) {
            check_payload(&payloads[subject], input, &length);
        } else if ((long)subject >= PAYLOAD_COUNT + CHANNEL_COUNT) {
            check_service(&services[subject - PAYLOAD_COUNT - CHANNEL_COUNT], input, 255);
        } else {
            for (size_t i = 0; i < sizeof pieces / sizeof *pieces; i++) {
                check_channel(&channels[subject - PAYLOAD_COUNT], input, pieces[i]);
            }
        }
        report_text(";\n");
        free(bytes);
    }
    stop_test();
    return 0;
}
