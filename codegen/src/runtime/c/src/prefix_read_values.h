// Reading numbers, tags, lengths and strings.

#ifndef PREFIX_CONTRACT_READ_VALUES_H
#define PREFIX_CONTRACT_READ_VALUES_H

#include "prefix_reader.h"
#include "prefix_utf8.h"

static inline prefix_unit prefix_read_unit(const prefix_reader *reader) {
    (void)reader;
    return 0;
}

static inline prefix_unit prefix_read_pending(prefix_reader *reader) {
    prefix_reader_fail(reader, PREFIX_ERROR_PENDING, reader->next);
    return 0;
}

/// Consumes `count` bytes, which must be at least 1. Fails and returns false if fewer remain.
static inline bool prefix_read_past(prefix_reader *reader, size_t count) {
    if (prefix_reader_unread(reader) < count) {
        prefix_reader_fail(reader, PREFIX_ERROR_UNEXPECTED_END, reader->end);
        return false;
    }
    reader->next += count;
    return true;
}

static inline uint8_t prefix_read_u8(prefix_reader *reader) {
    if (reader->next != reader->end) return *reader->next++;
    prefix_reader_fail(reader, PREFIX_ERROR_UNEXPECTED_END, reader->end);
    return 0;
}

static inline int8_t prefix_read_i8(prefix_reader *reader) {
    return (int8_t)prefix_read_u8(reader);
}

/// Reads a byte that must be 0 or 1. Any other byte is an error of `kind`.
static inline bool prefix_read_zero_or_one(prefix_reader *reader, prefix_status_kind kind) {
    const uint8_t byte = prefix_read_u8(reader);
    if (byte > 1) prefix_reader_fail(reader, kind, reader->next - 1);
    return byte == 1;
}

static inline bool prefix_read_bool(prefix_reader *reader) {
    return prefix_read_zero_or_one(reader, PREFIX_ERROR_BAD_BOOL);
}

static inline bool prefix_read_is_some(prefix_reader *reader) {
    return prefix_read_zero_or_one(reader, PREFIX_ERROR_BAD_OPTION_TAG);
}

/// Whether the shortcut for a varint of one byte applies.
static inline bool prefix_has_short_varint(const prefix_reader *reader) {
    return PREFIX_CONTRACT_FAST_PATHS && reader->next != reader->end && *reader->next < 0x80;
}

/// Reads a varint of at most `bits` bits, which must be 16 or 32.
PREFIX_CONTRACT_OUT_OF_LINE uint32_t prefix_read_varint32(prefix_reader *reader, unsigned bits) {
    uint32_t value = 0;
    unsigned shift = 0;
    for (const uint8_t *next = reader->next; next != reader->end; shift += 7) {
        const uint32_t byte = *next++;
        // The type's last byte may have neither a continuation bit nor a bit past the type's width.
        if (bits - shift < 7 && byte >> (bits - shift) != 0) {
            prefix_reader_fail(reader, PREFIX_ERROR_BAD_VARINT, reader->next);
            return 0;
        }
        value |= (byte & 0x7f) << shift;
        if (byte < 0x80) {
            reader->next = next;
            return value;
        }
    }
    prefix_reader_fail(reader, PREFIX_ERROR_UNEXPECTED_END, reader->end);
    return 0;
}

PREFIX_CONTRACT_OUT_OF_LINE uint64_t prefix_read_varint64(prefix_reader *reader) {
    uint64_t value = 0;
    unsigned shift = 0;
    for (const uint8_t *next = reader->next; next != reader->end; shift += 7) {
        const unsigned byte = *next++;
        if (shift == 63 && byte > 1) {
            prefix_reader_fail(reader, PREFIX_ERROR_BAD_VARINT, reader->next);
            return 0;
        }
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            reader->next = next;
            return value;
        }
    }
    prefix_reader_fail(reader, PREFIX_ERROR_UNEXPECTED_END, reader->end);
    return 0;
}

static inline uint16_t prefix_read_u16(prefix_reader *reader) {
    if (prefix_has_short_varint(reader)) return *reader->next++;
    return (uint16_t)prefix_read_varint32(reader, 16);
}

static inline uint32_t prefix_read_u32(prefix_reader *reader) {
    if (prefix_has_short_varint(reader)) return *reader->next++;
    return prefix_read_varint32(reader, 32);
}

static inline uint64_t prefix_read_u64(prefix_reader *reader) {
    if (prefix_has_short_varint(reader)) return *reader->next++;
    return prefix_read_varint64(reader);
}

static inline int32_t prefix_from_zigzag32(uint32_t zigzag) {
    return (int32_t)(zigzag >> 1) ^ -(int32_t)(zigzag & 1);
}

static inline int16_t prefix_read_i16(prefix_reader *reader) {
    return (int16_t)prefix_from_zigzag32(prefix_read_u16(reader));
}

static inline int32_t prefix_read_i32(prefix_reader *reader) {
    return prefix_from_zigzag32(prefix_read_u32(reader));
}

static inline int64_t prefix_read_i64(prefix_reader *reader) {
    const uint64_t zigzag = prefix_read_u64(reader);
    return (int64_t)(zigzag >> 1) ^ -(int64_t)(zigzag & 1);
}

/// Converts the marked value to a `usize`.
static inline size_t prefix_narrow_usize(prefix_reader *reader, uint64_t value) {
    const size_t narrow = (size_t)value;
    prefix_reader_require(reader, narrow == value, PREFIX_ERROR_TOO_LARGE_FOR_TARGET);
    return narrow;
}

/// Converts the marked value to an `isize`.
static inline ptrdiff_t prefix_narrow_isize(prefix_reader *reader, int64_t value) {
    const ptrdiff_t narrow = (ptrdiff_t)value;
    prefix_reader_require(reader, narrow == value, PREFIX_ERROR_TOO_LARGE_FOR_TARGET);
    return narrow;
}

static inline uint16_t prefix_read_u16le(prefix_reader *reader) {
    const uint8_t *bytes = reader->next;
    if (!prefix_read_past(reader, 2)) return 0;
    return (uint16_t)((unsigned)bytes[1] << 8 | bytes[0]);
}

static inline uint16_t prefix_read_u16be(prefix_reader *reader) {
    const uint8_t *bytes = reader->next;
    if (!prefix_read_past(reader, 2)) return 0;
    return (uint16_t)((unsigned)bytes[0] << 8 | bytes[1]);
}

static inline uint32_t prefix_read_u32le(prefix_reader *reader) {
    const uint8_t *bytes = reader->next;
    if (!prefix_read_past(reader, 4)) return 0;
    return (uint32_t)bytes[3] << 24 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[1] << 8 | bytes[0];
}

static inline uint32_t prefix_read_u32be(prefix_reader *reader) {
    const uint8_t *bytes = reader->next;
    if (!prefix_read_past(reader, 4)) return 0;
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static inline uint64_t prefix_read_u64le(prefix_reader *reader) {
    const uint64_t low = prefix_read_u32le(reader);
    return (uint64_t)prefix_read_u32le(reader) << 32 | low;
}

static inline uint64_t prefix_read_u64be(prefix_reader *reader) {
    const uint64_t high = prefix_read_u32be(reader);
    return high << 32 | prefix_read_u32be(reader);
}

// Floats are copied as bits and never returned, since an x87 register would change a signalling NaN.
static inline void prefix_read_f32(prefix_reader *reader, float *value) {
    const uint32_t bits = prefix_read_u32le(reader);
    PREFIX_CONTRACT_MEMCPY(value, &bits, sizeof bits);
}

#if DBL_MANT_DIG == 53
static inline void prefix_read_f64(prefix_reader *reader, double *value) {
    const uint64_t bits = prefix_read_u64le(reader);
    PREFIX_CONTRACT_MEMCPY(value, &bits, sizeof bits);
}
#endif

/// Reads a variant's index, which must be less than `count`. Returns 0 after an error.
static inline uint32_t prefix_read_index(prefix_reader *reader, uint32_t count) {
    const uint8_t *start = reader->next;
    const uint32_t index = prefix_read_u32(reader);
    if (index < count) return index;
    prefix_reader_fail(reader, PREFIX_ERROR_UNKNOWN_VARIANT, start);
    return 0;
}

/// Reads the format number that starts an envelope, and returns `current`, which is the format that
/// every decoded value is in.
static inline uint16_t prefix_read_format(prefix_reader *reader, uint16_t oldest,
                                          uint16_t current) {
    const uint8_t *start = reader->next;
    reader->format = prefix_read_u16(reader);
    if (reader->format < oldest || reader->format > current) {
        prefix_reader_fail(reader, PREFIX_ERROR_UNSUPPORTED_FORMAT, start);
    }
    return current;
}

/// Reads a length that may exceed neither `bound`, nor `limit`, nor the number of bytes after it.
/// Returns 0 after an error.
static inline size_t prefix_read_length(prefix_reader *reader, size_t bound, size_t limit) {
    const uint8_t *start = reader->next;
    // A length has 64 bits on every target, so that all peers refuse the same messages.
    const uint64_t length = prefix_read_u64(reader);
    if (length > bound && bound != PREFIX_CONTRACT_NO_BOUND) {
        prefix_reader_fail(reader, PREFIX_ERROR_BOUND_EXCEEDED, start);
    } else if (length > prefix_reader_unread(reader) || length > limit) {
        prefix_reader_fail(reader, PREFIX_ERROR_LENGTH_TOO_LONG, start);
    } else {
        return (size_t)length;
    }
    return 0;
}

/// Reads the number of entries of a list, set or map.
static inline size_t prefix_read_count(prefix_reader *reader, size_t bound) {
    const size_t count = prefix_read_length(reader, bound, reader->entries_left);
    reader->entries_left -= count;
    return count;
}

/// Reads an array of `count` bytes into `data`. `count` must be at least 1.
static inline void prefix_read_byte_array(prefix_reader *reader, uint8_t *data, size_t count) {
    const uint8_t *bytes = reader->next;
    if (prefix_read_past(reader, count)) PREFIX_CONTRACT_MEMCPY(data, bytes, count);
}

static inline prefix_bytes prefix_read_bytes(prefix_reader *reader, size_t bound) {
    prefix_bytes bytes;
    bytes.length = prefix_read_length(reader, bound, SIZE_MAX);
    bytes.data = reader->next;
    reader->next = prefix_bytes_after(bytes.data, bytes.length);
    return bytes;
}

/// Reads at most `bound` bytes into `data`, and returns their number.
static inline size_t prefix_read_bytes_into(prefix_reader *reader, uint8_t *data, size_t bound) {
    const prefix_bytes bytes = prefix_read_bytes(reader, bound);
    if (bytes.length > 0) PREFIX_CONTRACT_MEMCPY(data, bytes.data, bytes.length);
    return bytes.length;
}

static inline prefix_string prefix_read_string(prefix_reader *reader, size_t bound) {
    const prefix_bytes bytes = prefix_read_bytes(reader, bound);
    const size_t valid = prefix_utf8_valid_length(bytes.data, bytes.length);
    if (valid != bytes.length) prefix_reader_fail(reader, PREFIX_ERROR_BAD_UTF8, bytes.data + valid);
    const prefix_string string = {(const char *)bytes.data, valid};
    return string;
}

/// Reads a string of at most `bound` bytes into `data`, with a zero byte after it. Returns the
/// string's length.
static inline size_t prefix_read_string_into(prefix_reader *reader, char *data, size_t bound) {
    const prefix_string string = prefix_read_string(reader, bound);
    // The reader has checked the bound, but not every compiler sees that, and some would warn.
    const size_t length = string.length < bound ? string.length : bound;
    if (length > 0) PREFIX_CONTRACT_MEMCPY(data, string.data, length);
    data[length] = '\0';
    return length;
}

static inline uint32_t prefix_read_char(prefix_reader *reader) {
    const uint8_t *start = reader->next;
    const prefix_bytes bytes = prefix_read_bytes(reader, PREFIX_CONTRACT_NO_BOUND);
    uint32_t code = 0;
    if (bytes.length == 0 ||
        prefix_utf8_first_char(bytes.data, bytes.length, &code) != bytes.length) {
        prefix_reader_fail(reader, PREFIX_ERROR_BAD_CHAR, start);
    }
    return code;
}

/// Returns how many records of `size` bytes a packed message has. It must have no bytes after them.
static inline size_t prefix_read_record_count(prefix_reader *reader, uint32_t size) {
    const size_t extra = (size_t)(prefix_reader_unread(reader) % size);
    if (extra > 0) prefix_reader_fail(reader, PREFIX_ERROR_PARTIAL_RECORD, reader->end - extra);
    return (size_t)(prefix_reader_unread(reader) / size);
}

#endif
