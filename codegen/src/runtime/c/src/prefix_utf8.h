// Checking UTF-8.

#ifndef PREFIX_CONTRACT_UTF8_H
#define PREFIX_CONTRACT_UTF8_H

#include "prefix_compiler.h"

/// Whether `code` is a Unicode scalar value: a code point that is not a surrogate.
static inline bool prefix_is_scalar_value(uint32_t code) {
    return code < 0xd800 || (code >= 0xe000 && code <= 0x10ffff);
}

/// Returns how many bytes UTF-8 takes for the code point `code`.
static inline unsigned prefix_utf8_width(uint32_t code) {
    return 1u + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
}

/// Decodes the first character of `text` into `code`, and returns its length in bytes. Returns 0 if
/// that character is not valid. `length` must be at least 1.
PREFIX_CONTRACT_OUT_OF_LINE size_t prefix_utf8_first_char(const uint8_t *text, size_t length,
                                                          uint32_t *code) {
    const unsigned first = text[0];
    *code = first;
    if (first < 0x80) return 1;
    const unsigned width = 2u + (first >= 0xe0) + (first >= 0xf0);
    if (first < 0xc0 || first >= 0xf8 || width > length) return 0;
    *code = first & (0x7fu >> width);
    for (unsigned i = 1; i < width; i++) {
        if ((text[i] & 0xc0) != 0x80) return 0;
        *code = *code << 6 | (text[i] & 0x3fu);
    }
    // A character must be in its shortest form.
    return prefix_is_scalar_value(*code) && prefix_utf8_width(*code) == width ? width : 0;
}

/// Whether all of `text` is ASCII. It looks at several bytes at a time, and its last look may
/// overlap the one before.
static inline bool prefix_is_ascii(const uint8_t *text, size_t length) {
    if (length < sizeof(uint32_t)) {
        return length == 0 || (text[0] | text[length / 2] | text[length - 1]) < 0x80;
    }
    const size_t last = length - sizeof(uint32_t);
    uint32_t all_bits;
    PREFIX_CONTRACT_MEMCPY(&all_bits, text + last, sizeof all_bits);
    for (size_t i = 0; i < last; i += sizeof(uint32_t)) {
        uint32_t word;
        PREFIX_CONTRACT_MEMCPY(&word, text + i, sizeof word);
        all_bits |= word;
    }
    return (all_bits & 0x80808080u) == 0;
}

/// Returns the offset of the first character of `text` that is not valid UTF-8, or else `length`.
static inline size_t prefix_utf8_valid_length(const uint8_t *text, size_t length) {
    if (PREFIX_CONTRACT_FAST_PATHS && prefix_is_ascii(text, length)) return length;
    size_t valid = 0;
    while (valid < length) {
        uint32_t code;
        const size_t width =
            text[valid] < 0x80 ? 1 : prefix_utf8_first_char(text + valid, length - valid, &code);
        if (width == 0) break;
        valid += width;
    }
    return valid;
}

#endif
