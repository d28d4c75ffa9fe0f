// The writer: a cursor over the caller's buffer.
//
// The writer keeps its first error and then has no more room. Every later write does nothing, so
// generated code needs no check after each field.

#ifndef PREFIX_CONTRACT_WRITER_H
#define PREFIX_CONTRACT_WRITER_H

#include "prefix_compiler.h"

typedef struct prefix_writer {
    /// Where the next byte goes. After an error, it is where the error is.
    uint8_t *next;
    uint8_t *end;
    uint8_t *start;
    prefix_status_kind error;
    /// How many values of recursive types the writer is inside.
    unsigned depth;
    /// The envelope format that is being written, or `UINT16_MAX` for the current one.
    uint16_t format;
} prefix_writer;

static inline void prefix_writer_start(prefix_writer *writer, uint8_t *out, size_t capacity) {
    writer->next = out;
    writer->end = capacity == 0 ? out : out + capacity;
    writer->start = out;
    writer->error = PREFIX_OK;
    writer->depth = 0;
    writer->format = UINT16_MAX;
}

static inline size_t prefix_writer_length(const prefix_writer *writer) {
    return (size_t)(writer->next - writer->start);
}

static inline size_t prefix_writer_room(const prefix_writer *writer) {
    return (size_t)(writer->end - writer->next);
}

/// Keeps the error `kind`, unless there is an error already.
static inline void prefix_writer_fail(prefix_writer *writer, prefix_status_kind kind) {
    if (writer->error == PREFIX_OK) writer->error = kind;
    writer->end = writer->next;
}

/// Fails because the buffer is full. As in Rust, the error's offset is the buffer's length.
PREFIX_CONTRACT_OUT_OF_LINE void prefix_writer_overflow(prefix_writer *writer) {
    writer->next = writer->end;
    prefix_writer_fail(writer, PREFIX_ERROR_BUFFER_TOO_SMALL);
}

/// Fails with `kind` unless `condition` holds. Returns `condition`.
static inline bool prefix_writer_require(prefix_writer *writer, bool condition,
                                         prefix_status_kind kind) {
    if (!condition) prefix_writer_fail(writer, kind);
    return condition;
}

/// Returns the writer's result. Sets `written` to the message's length, or to 0 after an error.
static inline prefix_status prefix_writer_result(const prefix_writer *writer, size_t *written) {
    const size_t length = prefix_writer_length(writer);
    const bool is_ok = writer->error == PREFIX_OK;
    const prefix_status status = {writer->error, is_ok ? 0 : length};
    *written = is_ok ? length : 0;
    return status;
}

/// Makes the writer write an envelope in `format`, which must be from `oldest` to `current`.
static inline void prefix_writer_set_format(prefix_writer *writer, uint16_t format, uint16_t oldest,
                                            uint16_t current) {
    const bool is_supported = format >= oldest && format <= current;
    prefix_writer_require(writer, is_supported, PREFIX_ERROR_UNSUPPORTED_FORMAT);
    writer->format = format;
}

/// Enters a value of a recursive type. Returns false if the value must not be written, because it
/// is too deep or the writer has failed. Otherwise the caller must call `prefix_writer_leave`.
static inline bool prefix_writer_enter(prefix_writer *writer) {
    prefix_writer_require(writer, writer->depth < PREFIX_CONTRACT_MAX_DEPTH, PREFIX_ERROR_TOO_DEEP);
    if (writer->error != PREFIX_OK) return false;
    writer->depth++;
    return true;
}

static inline void prefix_writer_leave(prefix_writer *writer) {
    writer->depth--;
}

/// Returns `count` if `data` points to that many entries. Otherwise fails, and returns 0.
static inline size_t prefix_writer_entries(prefix_writer *writer, const void *data, size_t count) {
    const bool has_data = data != NULL || count == 0;
    return prefix_writer_require(writer, has_data, PREFIX_ERROR_NULL_POINTER) ? count : 0;
}

/// Returns `count` if it is at most `bound`. Otherwise fails, and returns 0.
static inline size_t prefix_writer_bounded(prefix_writer *writer, size_t count, size_t bound) {
    return prefix_writer_require(writer, count <= bound, PREFIX_ERROR_BOUND_EXCEEDED) ? count : 0;
}

/// Returns `value`, and fails if it is past `max`, the greatest value of an older format's shape.
static inline uint64_t prefix_fit_unsigned(prefix_writer *writer, uint64_t value, uint64_t max) {
    prefix_writer_require(writer, value <= max, PREFIX_ERROR_VALUE_NOT_IN_FORMAT);
    return value;
}

/// Returns `value`, and fails if it is outside the range of an older format's shape.
static inline int64_t prefix_fit_signed(prefix_writer *writer, int64_t value, int64_t min,
                                        int64_t max) {
    prefix_writer_require(writer, value >= min && value <= max, PREFIX_ERROR_VALUE_NOT_IN_FORMAT);
    return value;
}

#endif
