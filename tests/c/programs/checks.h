// Reads one input with a payload, channel or service, and checks what must hold for any input. The replay of
// Rust's verdicts and the fuzzers share this.

#ifndef CHECKS_H
#define CHECKS_H

#include "check.h"
#include "subjects.h"

#ifndef ARENA_SIZE
#define ARENA_SIZE (64ul << 20)
#endif
#ifndef OUTPUT_SIZE
#define OUTPUT_SIZE (16ul << 20)
#endif

/// A message of up to this many bytes is also written to every shorter buffer.
enum { MAX_SWEPT_LEN = 24 };

static uint8_t arena_buffer[ARENA_SIZE];
static uint8_t output[OUTPUT_SIZE];

/// Where verdicts go, or null for nowhere.
static FILE *report;

static void report_text(const char *text) {
    if (report != NULL) fputs(text, report);
}

static void report_hex(const char *label, const uint8_t *bytes, size_t length) {
    static const char digits[] = "0123456789abcdef";
    report_text(label);
    for (size_t i = 0; report != NULL && i < length; i++) {
        fputc(digits[bytes[i] >> 4], report);
        fputc(digits[bytes[i] & 15], report);
    }
}

static void report_kind(any_kind kind) {
    report_text(" ");
    report_text(NAME(status_name)(kind));
}

static void report_number(const char *label, uint64_t number) {
    if (report != NULL) fprintf(report, "%s%lu", label, (unsigned long)number);
}

/// Writes `value` to `output`, and reports the bytes. Checks that a buffer of their length is enough,
/// and that a shorter one is refused. Returns the writer's result.
static any_kind check_writing(encoder *encode, const void *value, long format, size_t longest,
                              size_t *length) {
    const any_kind kind = encode(value, format, output, sizeof output, length).kind;
    if (kind != MACRO(OK)) {
        CHECK(*length == 0);
        report_kind(kind);
        return kind;
    }
    report_hex(" =", output, *length);
    CHECK(*length <= longest);
    for (size_t room = *length > MAX_SWEPT_LEN ? *length - 1 : 0; room <= *length; room++) {
        uint8_t *buffer = exactly(room);
        size_t written = 1;
        const any_status status = encode(value, format, buffer, room, &written);
        if (room < *length) {
            CHECK(status.kind == MACRO(ERROR_BUFFER_TOO_SMALL) && status.offset == room && written == 0);
        } else {
            CHECK(status.kind == MACRO(OK) && written == room);
            CHECK(room == 0 || memcmp(buffer, output, room) == 0);
        }
        free(buffer);
    }
    return kind;
}

/// Checks that a message which took `used` bytes of an aligned arena needs just that many.
static void check_arena_limit(const payload_subject *payload, any_bytes input, size_t used) {
    void *value = exactly(payload->value_size);
    for (size_t room = used - 1; room <= used; room++) {
        any_arena arena = NAME(arena_of)(exactly(room), room);
        const any_kind kind = payload->decode(input.data, input.length, &arena, value).kind;
        CHECK(kind == (room < used ? MACRO(ERROR_TOO_MUCH_MEMORY) : MACRO(OK)));
        CHECK(arena.used == (room < used ? 0 : used));
        free(arena.data);
    }
    free(value);
}

static any_arena empty_arena(void) {
    const size_t padding = (0 - (uintptr_t)arena_buffer) % 16;
    return NAME(arena_of)(arena_buffer + padding, sizeof arena_buffer - padding);
}

/// Decodes `input`, and writes it again in each format and then in the current one, which stays in
/// `output`. Returns whether all that succeeded, and if so sets `length`.
static bool check_payload(const payload_subject *payload, any_bytes input, size_t *length) {
    void *value = exactly(payload->value_size);
    any_arena arena = empty_arena();
    const any_status status = payload->decode(input.data, input.length, &arena, value);
    bool is_written = false;
    if (status.kind == MACRO(OK)) {
        for (long format = payload->oldest_format; format <= payload->current_format; format++) {
            check_writing(payload->encode, value, format, payload->max_encoded_len, length);
        }
        is_written = check_writing(payload->encode, value, -1, payload->max_encoded_len, length) == MACRO(OK);
        if (arena.used > 0) check_arena_limit(payload, input, arena.used);
    } else {
        CHECK(status.offset <= input.length && arena.used == 0);
        report_kind(status.kind);
        report_number("@", status.offset);
    }
    free(value);
    return is_written;
}

/// Feeds `input` to a new reader, `piece` bytes at a time, and writes each good frame again.
static void check_channel(const channel_subject *channel, any_bytes input, size_t piece) {
    void *frame = exactly(channel->frame_size);
    // A reader starts with its stream.
    any_stream *stream = exactly(channel->reader_size);
    if (stream != NULL) memset(stream, 0, channel->reader_size);
    do {
        any_bytes part = {input.data, stream != NULL && piece < input.length ? piece : input.length};
        input.length -= part.length;
        if (input.length > 0) input.data += part.length;
        any_arena arena = empty_arena();
        any_frame_status status;
        for (; channel->feed(stream, &part, &arena, frame, &status); arena.used = 0) {
            size_t length;
            if (status.kind == MACRO(OK)) {
                check_writing(channel->encode, frame, -1, channel->max_encoded_len, &length);
            } else {
                CHECK(arena.used == 0);
                report_kind(status.kind);
            }
            if (stream == NULL) break;
            report_hex("/", stream->content.data, stream->content.length);
        }
        CHECK(stream == NULL || part.length == 0);
    } while (input.length > 0);
    if (stream != NULL) {
        const any_kind end = channel->finish(stream);
        if (end != MACRO(OK)) report_kind(end);
        report_number(" skipped:", stream->skipped);
    }
    free(stream);
    free(frame);
}

/// Feeds `input` to a new dispatcher, and reports the replies that it writes to a buffer of `room` bytes.
static void check_service(const service_subject *service, any_bytes input, size_t room) {
    void *dispatcher = calloc(1, service->dispatcher_size);
    void *request = exactly(service->request_size);
    uint8_t *reply = exactly(room);
    any_arena arena = empty_arena();
    size_t written = 0;
    while (service->dispatch(dispatcher, &input, &arena, request, reply, room, &written)) {
        CHECK(written <= room && written <= service->max_encoded_len);
        report_hex(" =", reply, written);
        arena.used = 0;
    }
    free(reply);
    free(request);
    free(dispatcher);
}

#endif
