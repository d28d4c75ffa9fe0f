// A libFuzzer target for any contract. An input's first byte selects a payload, or with `FUZZ_FRAMES`
// a channel or service. The second then says how the stream is cut.

// For `open_memstream`.
#define _POSIX_C_SOURCE 200809L

#include "checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/// Checks that what a writer makes of a decoded message decodes, and is then written the same.
static void fuzz_payload(const payload_subject *payload, any_bytes input) {
    size_t length;
    if (!check_payload(payload, input, &length)) return;
    uint8_t *first = exactly(length);
    if (length > 0) memcpy(first, output, length);
    const any_bytes written = {first, length};
    CHECK(check_payload(payload, written, &length));
    CHECK(length == written.length && (length == 0 || memcmp(first, output, length) == 0));
    free(first);
}

static char *verdict_on_stream(const channel_subject *channel, any_bytes input, size_t piece) {
    char *text;
    size_t length;
    report = open_memstream(&text, &length);
    check_channel(channel, input, piece);
    fclose(report);
    report = NULL;
    return text;
}

/// Checks that a stream gives the same frames and errors in pieces as it does whole.
static void fuzz_channel(const channel_subject *channel, any_bytes input, size_t piece) {
    char *whole = verdict_on_stream(channel, input, SIZE_MAX);
    char *in_pieces = verdict_on_stream(channel, input, piece);
    CHECK(strcmp(whole, in_pieces) == 0);
    free(whole);
    free(in_pieces);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2) return 0;
    const any_bytes input = {data + 2, size - 2};
    const int subject = data[0] % (FUZZ_FRAMES ? CHANNEL_COUNT + SERVICE_COUNT : PAYLOAD_COUNT);
    if (!FUZZ_FRAMES) {
        fuzz_payload(&payloads[subject], input);
    } else if (subject < CHANNEL_COUNT) {
        fuzz_channel(&channels[subject], input, data[1] + 1u);
    } else {
        check_service(&services[subject - CHANNEL_COUNT], input, data[1]);
    }
    return 0;
}
