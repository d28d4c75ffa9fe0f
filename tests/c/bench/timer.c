// Prints the best times, in seconds, to decode and to encode all the messages of one workload.
// The arguments are a payload's name, and a file that has a message in hex on each line.

// For `getline` and `clock_gettime`.
#define _POSIX_C_SOURCE 200809L

#include <time.h>

#include "check.h"
#include "subjects.h"

enum { MAX_MESSAGES = 10000 };

static const char *const names[] = {
#include "names.inc"
};

static const payload_subject *payload;
static any_bytes messages[MAX_MESSAGES];
static void *values[MAX_MESSAGES];
static size_t count;

static uint8_t values_memory[64 << 20];
static uint8_t scratch_memory[16 << 20];
static uint8_t output[16 << 20];

static void decode_all(void) {
    for (size_t i = 0; i < count; i++) {
        any_arena arena = NAME(arena_of)(scratch_memory, sizeof scratch_memory);
        CHECK(payload->decode(messages[i].data, messages[i].length, &arena, values[count]).kind == MACRO(OK));
    }
}

static void encode_all(void) {
    size_t written;
    for (size_t i = 0; i < count; i++) {
        CHECK(payload->encode(values[i], -1, output, sizeof output, &written).kind == MACRO(OK));
    }
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/// Runs `lap` for 50 ms, in samples of at least half a millisecond, and returns its best time.
static double best_time(void (*lap)(void)) {
    double best = 1;
    for (const double end = now() + 0.05; now() < end;) {
        const double start = now();
        double elapsed = 0;
        unsigned laps = 0;
        while (elapsed < 0.0005) {
            lap();
            laps++;
            elapsed = now() - start;
        }
        if (elapsed / laps < best) best = elapsed / laps;
    }
    return best;
}

/// Decodes a message for `encode_all`, and checks that it is written back as it was.
static void add_message(const char *hex, any_arena *arena) {
    const size_t length = strlen(hex) / 2;
    uint8_t *bytes = exactly(length);
    for (size_t i = 0; i < length; i++) {
        bytes[i] = (uint8_t)strtoul((char[]){hex[2 * i], hex[2 * i + 1], '\0'}, NULL, 16);
    }
    CHECK(count + 1 < MAX_MESSAGES);
    void *value = values[count];
    size_t written;
    CHECK(payload->decode(bytes, length, arena, value).kind == MACRO(OK));
    CHECK(payload->encode(value, -1, output, sizeof output, &written).kind == MACRO(OK));
    CHECK(written == length && memcmp(output, bytes, length) == 0);
    messages[count++] = (any_bytes){bytes, length};
    values[count] = exactly(payload->value_size);
}

int main(int argument_count, char **arguments) {
    CHECK(argument_count == 3);
    for (size_t i = 0; i < PAYLOAD_COUNT; i++) {
        if (strcmp(names[i], arguments[1]) == 0) payload = &payloads[i];
    }
    FILE *file = fopen(arguments[2], "r");
    CHECK(payload != NULL && file != NULL);
    values[0] = exactly(payload->value_size);
    any_arena arena = NAME(arena_of)(values_memory, sizeof values_memory);
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, file) > 0;) add_message(line, &arena);
    printf("%g %g\n", best_time(decode_all), best_time(encode_all));
    (void)channels;
    (void)services;
    return 0;
}
