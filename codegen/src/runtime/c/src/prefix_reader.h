// The reader: a cursor over one message, which checks each value that it reads.
//
// The reader keeps its first error and discards the rest of the input. Every later read then gives
// zero, so generated code needs no check after each field.

#ifndef PREFIX_CONTRACT_READER_H
#define PREFIX_CONTRACT_READER_H

#include "prefix_compiler.h"

typedef struct prefix_reader {
    const uint8_t *next;
    const uint8_t *end;
    const uint8_t *start;
    /// Where the value that is being checked starts. After an error, it is where the error is.
    const uint8_t *mark;
    prefix_status_kind error;
    /// How many more entries the message's collections may declare. Each entry starts at a byte of
    /// its own, so they cannot outnumber the message's bytes.
    size_t entries_left;
    /// The arena, or null if the payload needs none.
    prefix_arena *arena;
    /// The arena's `used` before the message, to which it goes back after an error.
    size_t arena_used;
    /// How many values of recursive types the reader is inside.
    unsigned depth;
    /// The envelope's format number, or `UINT16_MAX` outside an envelope.
    uint16_t format;
} prefix_reader;

static inline void prefix_reader_start(prefix_reader *reader, const uint8_t *bytes, size_t length,
                                       prefix_arena *arena) {
    reader->next = bytes;
    reader->end = prefix_bytes_after(bytes, length);
    reader->start = bytes;
    reader->mark = bytes;
    reader->error = PREFIX_OK;
    reader->entries_left = length;
    reader->arena = arena;
    reader->arena_used = arena != NULL ? arena->used : 0;
    reader->depth = 0;
    reader->format = UINT16_MAX;
}

static inline size_t prefix_reader_unread(const prefix_reader *reader) {
    return (size_t)(reader->end - reader->next);
}

/// Keeps the error `kind` at `position`, unless there is an error already.
PREFIX_CONTRACT_OUT_OF_LINE void prefix_reader_fail(prefix_reader *reader, prefix_status_kind kind,
                                                    const uint8_t *position) {
    if (reader->error == PREFIX_OK) {
        reader->error = kind;
        reader->mark = position;
    }
    reader->next = reader->end;
}

/// Notes where the next value starts, for `prefix_reader_require` and `prefix_reader_refuse`.
static inline void prefix_reader_mark(prefix_reader *reader) {
    if (reader->error == PREFIX_OK) reader->mark = reader->next;
}

/// Fails with `kind` at the marked value.
static inline void prefix_reader_refuse(prefix_reader *reader, prefix_status_kind kind) {
    prefix_reader_fail(reader, kind, reader->mark);
}

/// Fails with `kind` at the marked value, unless `condition` holds.
static inline void prefix_reader_require(prefix_reader *reader, bool condition,
                                         prefix_status_kind kind) {
    if (!condition) prefix_reader_refuse(reader, kind);
}

/// Gives back to the arena all that has been taken since the reader started.
static inline void prefix_reader_give_back(const prefix_reader *reader) {
    if (reader->arena != NULL) reader->arena->used = reader->arena_used;
}

/// Returns the reader's result, whether or not bytes remain.
static inline prefix_status prefix_reader_status(const prefix_reader *reader) {
    prefix_status status = {reader->error, 0};
    if (reader->error != PREFIX_OK) {
        status.offset = (size_t)(reader->mark - reader->start);
        prefix_reader_give_back(reader);
    }
    return status;
}

/// Returns the reader's result, in which bytes that remain are an error.
static inline prefix_status prefix_reader_result(prefix_reader *reader) {
    if (reader->next != reader->end) {
        prefix_reader_fail(reader, PREFIX_ERROR_TRAILING_BYTES, reader->next);
    }
    return prefix_reader_status(reader);
}

/// Enters a value of a recursive type. Returns false if the value must not be read, because it is
/// too deep or the reader has failed. Otherwise the caller must call `prefix_reader_leave`.
static inline bool prefix_reader_enter(prefix_reader *reader) {
    if (reader->depth >= PREFIX_CONTRACT_MAX_DEPTH) {
        prefix_reader_fail(reader, PREFIX_ERROR_TOO_DEEP, reader->next);
    }
    if (reader->error != PREFIX_OK) return false;
    reader->depth++;
    return true;
}

static inline void prefix_reader_leave(prefix_reader *reader) {
    reader->depth--;
}

/// A struct whose second member is as strictly aligned as any value of a contract.
typedef struct prefix_alignment {
    char first;
    union {
        uint64_t integer;
        double number;
        const void *pointer;
    } second;
} prefix_alignment;

/// Takes room for `count` values of `size` bytes each from the arena. Returns null if `count` is 0,
/// if there is no room, or if the reader has failed.
static inline void *prefix_reader_allocate(prefix_reader *reader, size_t count, size_t size) {
    if (count == 0 || reader->error != PREFIX_OK) return NULL;
    prefix_arena *arena = reader->arena;
    if (arena != NULL && arena->used < arena->capacity) {
        uint8_t *unused = arena->data + arena->used;
        const size_t room = arena->capacity - arena->used;
        const size_t padding = (0 - (uintptr_t)unused) % offsetof(prefix_alignment, second);
        if (padding <= room && count <= (room - padding) / size) {
            arena->used += padding + count * size;
            return unused + padding;
        }
    }
    prefix_reader_fail(reader, PREFIX_ERROR_TOO_MUCH_MEMORY, reader->next);
    return NULL;
}

#endif
