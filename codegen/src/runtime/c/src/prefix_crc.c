// Computing any CRC of up to 96 bits, four bits at a time, so that its table has only 16 rows.

#include "prefix_framing.h"

static unsigned prefix_reverse_byte(unsigned byte) {
    static const uint8_t reversed[16] = {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15};
    return (unsigned)reversed[byte & 15] << 4 | reversed[byte >> 4];
}

void prefix_compute_crc(const prefix_crc *crc, const uint8_t *bytes, size_t length,
                        uint8_t result[PREFIX_CONTRACT_MAX_CRC_LEN]) {
    const unsigned word_count = 1u + (crc->width > 32) + (crc->width > 64);
    // The fourth word stays zero, and is what the shifts bring in.
    uint32_t words[4] = {crc->initial[0], crc->initial[1], crc->initial[2], 0};
    for (size_t i = 0; i < length; i++) {
        words[0] ^= crc->reverses_input ? prefix_reverse_byte(bytes[i]) : bytes[i];
        for (unsigned half = 0; half < 2; half++) {
            const uint32_t *row = crc->table + (size_t)(words[0] & 15) * word_count;
            for (unsigned j = 0; j < word_count; j++) {
                words[j] = (words[j + 1] << 28 | words[j] >> 4) ^ row[j];
            }
        }
    }

    for (unsigned i = 0; i < crc->length; i++) result[i] = 0;
    for (unsigned bit = 0; bit < crc->width; bit++) {
        const unsigned from = crc->reverses_result ? crc->width - 1u - bit : bit;
        const uint32_t value = words[from / 32] >> from % 32 ^ crc->final_xor[bit / 32] >> bit % 32;
        result[bit / 8] = (uint8_t)(result[bit / 8] | (value & 1) << bit % 8);
    }
}
