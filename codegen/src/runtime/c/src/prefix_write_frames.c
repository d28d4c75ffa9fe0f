// Adding the CRC and the framing to a header and body, in the buffer that holds them.

#include "prefix_framing.h"
#include "prefix_write_values.h"

/// The most data bytes in a COBS block.
#define PREFIX_CONTRACT_FULL_BLOCK 254

/// Appends the CRC, and checks `max_frame`. Returns whether the writer is still without an error.
static bool prefix_complete_content(const prefix_frame_format *format, prefix_writer *writer) {
    if (format->crc != NULL && writer->error == PREFIX_OK) {
        uint8_t crc[PREFIX_CONTRACT_MAX_CRC_LEN];
        prefix_compute_crc(format->crc, writer->start, prefix_writer_length(writer), crc);
        prefix_write_byte_array(writer, crc, format->crc->length);
    }
    const size_t length = prefix_writer_length(writer);
    // Content that overflows a buffer of `max_frame` bytes would not be helped by a larger one.
    if (writer->error == PREFIX_ERROR_BUFFER_TOO_SMALL && length >= format->max_frame) {
        writer->error = PREFIX_ERROR_TOO_LONG;
    }
    prefix_writer_require(writer, length <= format->max_frame, PREFIX_ERROR_TOO_LONG);
    return writer->error == PREFIX_OK;
}

/// Moves what is written by `count` bytes, to make room in front. Returns whether that fits.
static bool prefix_make_room_in_front(prefix_writer *writer, size_t count) {
    const size_t length = prefix_writer_length(writer);
    if (!prefix_write_past(writer, count)) return false;
    PREFIX_CONTRACT_MEMMOVE(writer->start + count, writer->start, length);
    return true;
}

prefix_status prefix_seal_packet(const prefix_frame_format *format, prefix_writer *writer,
                                 size_t *written) {
    prefix_complete_content(format, writer);
    return prefix_writer_result(writer, written);
}

/// Returns how many bytes COBS adds to what is written: one, and one more for each full block.
static size_t prefix_cobs_overhead(const prefix_writer *writer) {
    size_t overhead = 1;
    unsigned run = 0;
    for (const uint8_t *byte = writer->start; byte != writer->next; byte++) {
        run = *byte == 0 ? 0 : run + 1;
        if (run == PREFIX_CONTRACT_FULL_BLOCK) {
            overhead++;
            run = 0;
        }
    }
    return overhead;
}

static void prefix_encode_cobs(prefix_writer *writer) {
    const size_t overhead = prefix_cobs_overhead(writer);
    if (!prefix_make_room_in_front(writer, overhead)) return;
    uint8_t *code = writer->start;
    uint8_t *to = code + 1;
    for (const uint8_t *from = writer->start + overhead; from != writer->next; from++) {
        const uint8_t byte = *from;
        if (byte != 0) *to++ = byte;
        if (byte == 0 || to - code > PREFIX_CONTRACT_FULL_BLOCK) {
            *code = (uint8_t)(to - code);
            code = to++;
        }
    }
    *code = (uint8_t)(to - code);
    prefix_write_u8(writer, 0);
}

prefix_status prefix_seal_cobs(const prefix_frame_format *format, prefix_writer *writer,
                               size_t *written) {
    if (prefix_complete_content(format, writer)) prefix_encode_cobs(writer);
    return prefix_writer_result(writer, written);
}

static void prefix_put_length_in_front(const prefix_frame_format *format, prefix_writer *writer) {
    // The length is at most `max_frame`, so it fits 32 bits.
    uint32_t length = (uint32_t)prefix_writer_length(writer);
    const bool is_varint = format->length_width == 0;
    size_t width = is_varint ? 1 : format->length_width;
    for (uint32_t rest = length; is_varint && rest >= 0x80; rest >>= 7) width++;
    if (!prefix_make_room_in_front(writer, width)) return;
    for (size_t i = 0; i < width; i++) {
        const unsigned continuation = is_varint && i + 1 < width ? 0x80 : 0;
        const size_t position = format->is_length_big_endian ? width - 1 - i : i;
        writer->start[position] = (uint8_t)(length | continuation);
        length >>= is_varint ? 7 : 8;
    }
}

prefix_status prefix_seal_with_length(const prefix_frame_format *format, prefix_writer *writer,
                                      size_t *written) {
    if (prefix_complete_content(format, writer)) prefix_put_length_in_front(format, writer);
    return prefix_writer_result(writer, written);
}
