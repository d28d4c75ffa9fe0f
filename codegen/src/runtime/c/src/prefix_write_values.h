// Writing numbers, tags, lengths and strings.

#ifndef PREFIX_CONTRACT_WRITE_VALUES_H
#define PREFIX_CONTRACT_WRITE_VALUES_H

#include "prefix_utf8.h"
#include "prefix_writer.h"

static inline void prefix_write_unit(const prefix_writer *writer, const prefix_unit *value) {
    (void)writer;
    (void)value;
}

static inline void prefix_write_pending(prefix_writer *writer, const prefix_unit *value) {
    (void)value;
    prefix_writer_fail(writer, PREFIX_ERROR_PENDING);
}

/// Moves past `count` bytes, which must be at least 1, for the caller to fill. Fails and returns
/// false if fewer remain.
static inline bool prefix_write_past(prefix_writer *writer, size_t count) {
    if (prefix_writer_room(writer) < count) {
        prefix_writer_overflow(writer);
        return false;
    }
    writer->next += count;
    return true;
}

static inline void prefix_write_u8(prefix_writer *writer, uint8_t value) {
    if (writer->next != writer->end) {
        *writer->next++ = value;
    } else {
        prefix_writer_overflow(writer);
    }
}

static inline void prefix_write_i8(prefix_writer *writer, int8_t value) {
    prefix_write_u8(writer, (uint8_t)value);
}

static inline void prefix_write_bool(prefix_writer *writer, bool value) {
    prefix_write_u8(writer, value);
}

/// Writes a `u16`, a `u32` or a variant's index.
PREFIX_CONTRACT_OUT_OF_LINE void prefix_write_varint32(prefix_writer *writer, uint32_t value) {
    uint8_t *next = writer->next;
    for (const uint8_t *end = writer->end; next != end; value >>= 7) {
        if (value < 0x80) {
            *next = (uint8_t)value;
            writer->next = next + 1;
            return;
        }
        *next++ = (uint8_t)(value | 0x80);
    }
    prefix_writer_overflow(writer);
}

static inline void prefix_write_u32(prefix_writer *writer, uint32_t value) {
    if (PREFIX_CONTRACT_FAST_PATHS && value < 0x80) {
        prefix_write_u8(writer, (uint8_t)value);
    } else {
        prefix_write_varint32(writer, value);
    }
}

static inline void prefix_write_u16(prefix_writer *writer, uint16_t value) {
    prefix_write_u32(writer, value);
}

static inline void prefix_write_u64(prefix_writer *writer, uint64_t value) {
    for (; value > UINT32_MAX; value >>= 7) prefix_write_u8(writer, (uint8_t)(value | 0x80));
    prefix_write_u32(writer, (uint32_t)value);
}

static inline void prefix_write_i32(prefix_writer *writer, int32_t value) {
    const uint32_t bits = (uint32_t)value;
    prefix_write_u32(writer, bits << 1 ^ (0 - (bits >> 31)));
}

static inline void prefix_write_i16(prefix_writer *writer, int16_t value) {
    prefix_write_i32(writer, value);
}

static inline void prefix_write_i64(prefix_writer *writer, int64_t value) {
    const uint64_t bits = (uint64_t)value;
    prefix_write_u64(writer, bits << 1 ^ (0 - (bits >> 63)));
}

static inline void prefix_write_u16le(prefix_writer *writer, uint16_t value) {
    prefix_write_u8(writer, (uint8_t)value);
    prefix_write_u8(writer, (uint8_t)(value >> 8));
}

static inline void prefix_write_u16be(prefix_writer *writer, uint16_t value) {
    prefix_write_u8(writer, (uint8_t)(value >> 8));
    prefix_write_u8(writer, (uint8_t)value);
}

static inline void prefix_write_u32le(prefix_writer *writer, uint32_t value) {
    uint8_t *bytes = writer->next;
    if (!prefix_write_past(writer, 4)) return;
    bytes[0] = (uint8_t)value;
    bytes[1] = (uint8_t)(value >> 8);
    bytes[2] = (uint8_t)(value >> 16);
    bytes[3] = (uint8_t)(value >> 24);
}

static inline void prefix_write_u32be(prefix_writer *writer, uint32_t value) {
    prefix_write_u16be(writer, (uint16_t)(value >> 16));
    prefix_write_u16be(writer, (uint16_t)value);
}

static inline void prefix_write_u64le(prefix_writer *writer, uint64_t value) {
    prefix_write_u32le(writer, (uint32_t)value);
    prefix_write_u32le(writer, (uint32_t)(value >> 32));
}

static inline void prefix_write_u64be(prefix_writer *writer, uint64_t value) {
    prefix_write_u32be(writer, (uint32_t)(value >> 32));
    prefix_write_u32be(writer, (uint32_t)value);
}

static inline void prefix_write_f32(prefix_writer *writer, const float *value) {
    uint32_t bits;
    PREFIX_CONTRACT_MEMCPY(&bits, value, sizeof bits);
    prefix_write_u32le(writer, bits);
}

#if DBL_MANT_DIG == 53
static inline void prefix_write_f64(prefix_writer *writer, const double *value) {
    uint64_t bits;
    PREFIX_CONTRACT_MEMCPY(&bits, value, sizeof bits);
    prefix_write_u64le(writer, bits);
}
#endif

/// Writes a variant's index, which must be less than `count`.
static inline void prefix_write_index(prefix_writer *writer, uint32_t index, uint32_t count) {
    prefix_writer_require(writer, index < count, PREFIX_ERROR_UNKNOWN_VARIANT);
    prefix_write_u32(writer, index);
}

/// Writes the format number that starts an envelope.
static inline void prefix_write_format(prefix_writer *writer, uint16_t current) {
    prefix_write_u16(writer, writer->format < current ? writer->format : current);
}

/// Writes the length of a string or collection. `bound` is the bound that it has in the format that
/// is being written. Returns `count`, or 0 after an error.
static inline size_t prefix_write_count(prefix_writer *writer, size_t count, size_t bound) {
    prefix_writer_require(writer, count <= bound, PREFIX_ERROR_VALUE_NOT_IN_FORMAT);
#if SIZE_MAX > UINT32_MAX
    prefix_write_u64(writer, count);
#else
    prefix_write_u32(writer, count);
#endif
    return writer->error == PREFIX_OK ? count : 0;
}

/// Writes `count` bytes with no length in front. They may lie later in the writer's buffer.
static inline void prefix_write_byte_array(prefix_writer *writer, const uint8_t *data,
                                           size_t count) {
    if (PREFIX_CONTRACT_FAST_PATHS) {
        uint8_t *bytes = writer->next;
        if (count == 0 || !prefix_write_past(writer, count)) return;
        PREFIX_CONTRACT_MEMMOVE(bytes, data, count);
    } else {
        // A C library's `memmove` may take more flash than the whole writer.
        for (size_t i = 0; i < count; i++) prefix_write_u8(writer, data[i]);
    }
}

static inline void prefix_write_byte_list(prefix_writer *writer, const uint8_t *data, size_t length,
                                          size_t bound) {
    prefix_write_byte_array(writer, data, prefix_write_count(writer, length, bound));
}

static inline void prefix_write_utf8(prefix_writer *writer, const char *data, size_t length,
                                     size_t bound) {
    const uint8_t *bytes = (const uint8_t *)data;
    const bool is_utf8 = prefix_utf8_valid_length(bytes, length) == length;
    prefix_writer_require(writer, is_utf8, PREFIX_ERROR_BAD_UTF8);
    prefix_write_byte_list(writer, bytes, length, bound);
}

static inline void prefix_write_char(prefix_writer *writer, uint32_t code) {
    prefix_writer_require(writer, prefix_is_scalar_value(code), PREFIX_ERROR_BAD_CHAR);
    const unsigned width = prefix_utf8_width(code);
    // The first of several bytes starts with as many set bits as there are bytes.
    unsigned marker = width == 1 ? 0 : 0xff00u >> width;
    prefix_write_u8(writer, (uint8_t)width);
    for (unsigned left = width; left-- > 0; marker = 0x80) {
        const uint32_t bits = code >> 6 * left;
        prefix_write_u8(writer, (uint8_t)(marker | (marker == 0x80 ? bits & 0x3f : bits)));
    }
}

#endif
