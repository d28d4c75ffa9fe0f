// Gives the payloads, channels and services of any contract the same signatures. `subjects.py`
// writes `contract.h` and `subjects.inc`.

#ifndef SUBJECTS_H
#define SUBJECTS_H

#include "contract.h"

typedef NAME(arena) any_arena;
typedef NAME(bytes) any_bytes;
typedef NAME(status) any_status;
typedef NAME(status_kind) any_kind;

#if HAS_FRAMES
typedef NAME(frame_status) any_frame_status;
typedef NAME(stream) any_stream;
#else
typedef struct {
    any_kind kind;
} any_frame_status;

typedef struct {
    any_bytes content;
    uint64_t skipped;
} any_stream;
#endif

#define OUTPUT out, capacity, written
#define OUTPUT_PARAMETERS uint8_t *out, size_t capacity, size_t *written

typedef any_status decoder(const uint8_t *bytes, size_t length, any_arena *arena, void *value);
/// A negative `format` means the current one.
typedef any_status encoder(const void *value, long format, OUTPUT_PARAMETERS);
typedef bool feeder(void *reader, any_bytes *input, any_arena *arena, void *frame,
                    any_frame_status *status);
typedef any_kind finisher(void *reader);
typedef bool dispatch_function(void *dispatcher, any_bytes *input, any_arena *arena, void *request,
                               OUTPUT_PARAMETERS);

#define DECODER(name) \
    static any_status name(const uint8_t *bytes, size_t length, any_arena *arena, void *value)
#define ENCODER(name) static any_status name(const void *value, long format, OUTPUT_PARAMETERS)
#define FEEDER(name)                                                              \
    static bool name(void *reader, any_bytes *input, any_arena *arena, void *frame, \
                     any_frame_status *status)
#define FINISHER(name) static any_kind name(void *reader)
#define DISPATCHER(name)                                                                  \
    static bool name(void *dispatcher, any_bytes *input, any_arena *arena, void *request, \
                     OUTPUT_PARAMETERS)

typedef struct {
    size_t value_size;
    decoder *decode;
    encoder *encode;
    size_t max_encoded_len;
    /// The formats of an envelope. For another payload the range is empty.
    long oldest_format;
    long current_format;
} payload_subject;

typedef struct {
    size_t frame_size;
    feeder *feed;
    encoder *encode;
    size_t max_encoded_len;
    /// These are 0 and null if the channel has no framing, and `feed` then reads one whole frame.
    size_t reader_size;
    finisher *finish;
} channel_subject;

typedef struct {
    size_t request_size;
    size_t dispatcher_size;
    dispatch_function *dispatch;
    size_t max_encoded_len;
} service_subject;

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include "subjects.inc"
#pragma GCC diagnostic pop

#endif
