// Reading, writing and converting 128-bit integers, for which C99 has no type.

#ifndef PREFIX_CONTRACT_INT128_H
#define PREFIX_CONTRACT_INT128_H

#include "prefix_read_values.h"
#include "prefix_write_values.h"

static inline prefix_u128 prefix_u128_of_u64(uint64_t value) {
    const prefix_u128 wide = {value, 0};
    return wide;
}

static inline prefix_i128 prefix_i128_of_i64(int64_t value) {
    const prefix_i128 wide = {(uint64_t)value, value < 0 ? -1 : 0};
    return wide;
}

/// Returns the signed integer that has the bits of `value`.
static inline prefix_i128 prefix_i128_of_u128(prefix_u128 value) {
    const prefix_i128 same = {value.low, (int64_t)value.high};
    return same;
}

/// Returns the unsigned integer that has the bits of `value`.
static inline prefix_u128 prefix_u128_of_i128(prefix_i128 value) {
    const prefix_u128 same = {value.low, (uint64_t)value.high};
    return same;
}

/// Narrows `value` for an older format, and fails if it does not fit 64 bits.
static inline uint64_t prefix_fit_u128(prefix_writer *writer, prefix_u128 value) {
    prefix_writer_require(writer, value.high == 0, PREFIX_ERROR_VALUE_NOT_IN_FORMAT);
    return value.low;
}

/// Narrows `value` for an older format, and fails if it does not fit 64 bits.
static inline int64_t prefix_fit_i128(prefix_writer *writer, prefix_i128 value) {
    const int64_t narrow = (int64_t)value.low;
    const bool fits = value.high == (narrow < 0 ? -1 : 0);
    prefix_writer_require(writer, fits, PREFIX_ERROR_VALUE_NOT_IN_FORMAT);
    return narrow;
}

static inline prefix_u128 prefix_read_u128(prefix_reader *reader) {
    const uint8_t *start = reader->next;
    prefix_u128 value = {0, 0};
    for (unsigned shift = 0;; shift += 7) {
        const uint8_t byte = prefix_read_u8(reader);
        const uint64_t bits = byte & 0x7fu;
        if (shift == 126 && byte > 3) {
            prefix_reader_fail(reader, PREFIX_ERROR_BAD_VARINT, start);
            return value;
        }
        if (shift < 64) value.low |= bits << shift;
        if (shift >= 63) value.high |= shift == 63 ? bits >> 1 : bits << (shift - 64);
        if (byte < 0x80) return value;
    }
}

static inline prefix_i128 prefix_read_i128(prefix_reader *reader) {
    const prefix_u128 zigzag = prefix_read_u128(reader);
    const uint64_t sign = 0 - (zigzag.low & 1);
    const prefix_u128 bits = {(zigzag.high << 63 | zigzag.low >> 1) ^ sign, zigzag.high >> 1 ^ sign};
    return prefix_i128_of_u128(bits);
}

static inline prefix_u128 prefix_read_u128le(prefix_reader *reader) {
    prefix_u128 value;
    value.low = prefix_read_u64le(reader);
    value.high = prefix_read_u64le(reader);
    return value;
}

static inline prefix_u128 prefix_read_u128be(prefix_reader *reader) {
    prefix_u128 value;
    value.high = prefix_read_u64be(reader);
    value.low = prefix_read_u64be(reader);
    return value;
}

static inline void prefix_write_u128(prefix_writer *writer, prefix_u128 value) {
    while (value.high != 0) {
        prefix_write_u8(writer, (uint8_t)(value.low | 0x80));
        value.low = value.high << 57 | value.low >> 7;
        value.high >>= 7;
    }
    prefix_write_u64(writer, value.low);
}

static inline void prefix_write_i128(prefix_writer *writer, prefix_i128 value) {
    const prefix_u128 bits = prefix_u128_of_i128(value);
    const uint64_t sign = 0 - (bits.high >> 63);
    const prefix_u128 zigzag = {bits.low << 1 ^ sign, (bits.high << 1 | bits.low >> 63) ^ sign};
    prefix_write_u128(writer, zigzag);
}

static inline void prefix_write_u128le(prefix_writer *writer, prefix_u128 value) {
    prefix_write_u64le(writer, value.low);
    prefix_write_u64le(writer, value.high);
}

static inline void prefix_write_u128be(prefix_writer *writer, prefix_u128 value) {
    prefix_write_u64be(writer, value.high);
    prefix_write_u64be(writer, value.low);
}

#endif
