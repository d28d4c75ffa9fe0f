// Finding and checking the frames of a byte stream that arrives in pieces of any size.

#include "prefix_framing.h"

enum {
    /// The reader is between frames, inside a frame's length, or inside a COBS frame.
    PREFIX_STREAM_AT_START = 0,
    /// The reader has a frame's length, and collects the bytes after it.
    PREFIX_STREAM_IN_CONTENT,
    /// The reader discards the rest of a frame that it reported as too long.
    PREFIX_STREAM_SKIPPING
};

static void prefix_restart_stream(prefix_stream *stream) {
    stream->length = 0;
    stream->taken = 0;
    stream->state = PREFIX_STREAM_AT_START;
}

/// Removes up to `count` bytes from the front of `input`, and returns how many it removed.
static size_t prefix_consume_input(prefix_bytes *input, uint64_t count) {
    const size_t consumed = count < input->length ? (size_t)count : input->length;
    input->data = prefix_bytes_after(input->data, consumed);
    input->length -= consumed;
    return consumed;
}

/// Removes the first byte of `input`, which must have one, and returns it.
static uint8_t prefix_next_input_byte(prefix_bytes *input) {
    input->length--;
    return *input->data++;
}

prefix_status_kind prefix_check_content(const prefix_frame_format *format, prefix_bytes *content) {
    const size_t length = content->length;
    const size_t crc_length = format->crc != NULL ? format->crc->length : 0;
    content->length = 0;
    if (length > format->max_frame) return PREFIX_ERROR_TOO_LONG;
    if (length < crc_length) return PREFIX_ERROR_BAD_CRC;
    const size_t checked = length - crc_length;
    if (crc_length > 0) {
        uint8_t expected[PREFIX_CONTRACT_MAX_CRC_LEN];
        prefix_compute_crc(format->crc, content->data, checked, expected);
        if (PREFIX_CONTRACT_MEMCMP(expected, content->data + checked, crc_length) != 0) {
            return PREFIX_ERROR_BAD_CRC;
        }
    }
    content->length = checked;
    return PREFIX_OK;
}

/// Decodes the `length` bytes of COBS in `buffer` in place, and checks the frame that they hold.
static prefix_status_kind prefix_open_cobs(const prefix_frame_format *format, prefix_stream *stream,
                                           uint8_t *buffer, size_t length) {
    size_t decoded = 0;
    for (size_t next = 0; next < length;) {
        // A block is a code, and then one byte fewer than that code.
        const size_t code = buffer[next];
        if (code > length - next) return PREFIX_ERROR_BAD_FRAMING;
        PREFIX_CONTRACT_MEMMOVE(buffer + decoded, buffer + next + 1, code - 1);
        decoded += code - 1;
        next += code;
        if (code != 0xff && next < length) buffer[decoded++] = 0;
    }
    if (decoded > format->max_frame) stream->skipped += length;
    stream->content.length = decoded;
    return prefix_check_content(format, &stream->content);
}

bool prefix_feed_cobs(const prefix_frame_format *format, prefix_stream *stream, uint8_t *buffer,
                      prefix_bytes *input, prefix_status_kind *kind) {
    const uint32_t capacity = format->max_frame + format->max_frame / 254 + 1;
    stream->content.data = buffer;
    stream->content.length = 0;
    while (input->length > 0) {
        const uint8_t byte = prefix_next_input_byte(input);
        const size_t taken = stream->taken;
        if (byte == 0) {
            prefix_restart_stream(stream);
            if (taken == 0) continue;
            *kind = prefix_open_cobs(format, stream, buffer, taken);
            return true;
        }
        if (stream->state == PREFIX_STREAM_SKIPPING) {
            stream->skipped++;
        } else if (taken < capacity) {
            buffer[stream->taken++] = byte;
        } else {
            stream->skipped += (uint64_t)taken + 1;
            stream->taken = 0;
            stream->state = PREFIX_STREAM_SKIPPING;
            *kind = PREFIX_ERROR_TOO_LONG;
            return true;
        }
    }
    return false;
}

/// Adds `byte` to the frame's length. Returns whether it is the length's last byte.
static bool prefix_add_length_byte(const prefix_frame_format *format, prefix_stream *stream,
                                   uint8_t byte) {
    const size_t position = stream->taken++;
    if (format->length_width == 0) {
        stream->length |= (uint64_t)(byte & 0x7fu) << 7 * position;
        return byte < 0x80;
    }
    const size_t place =
        format->is_length_big_endian ? format->length_width - 1u - position : position;
    stream->length |= (uint32_t)byte << 8 * place;
    return stream->taken == format->length_width;
}

bool prefix_feed_with_length(const prefix_frame_format *format, prefix_stream *stream,
                             uint8_t *buffer, prefix_bytes *input, prefix_status_kind *kind) {
    stream->content.data = buffer;
    stream->content.length = 0;
    if (stream->state == PREFIX_STREAM_SKIPPING) {
        const size_t skipped = prefix_consume_input(input, stream->length);
        stream->skipped += skipped;
        stream->length -= skipped;
        if (stream->length > 0) return false;
        prefix_restart_stream(stream);
    }
    while (stream->state == PREFIX_STREAM_AT_START) {
        if (input->length == 0) return false;
        const uint8_t byte = prefix_next_input_byte(input);
        // The tenth byte of a 64-bit varint may hold only one bit.
        if (stream->taken == 9 && byte > 1) {
            prefix_restart_stream(stream);
            *kind = PREFIX_ERROR_BAD_FRAMING;
            return true;
        }
        if (!prefix_add_length_byte(format, stream, byte)) continue;
        stream->taken = 0;
        if (stream->length > format->max_frame) {
            stream->state = PREFIX_STREAM_SKIPPING;
            *kind = PREFIX_ERROR_TOO_LONG;
            return true;
        }
        stream->state = PREFIX_STREAM_IN_CONTENT;
    }

    const uint8_t *piece = input->data;
    const size_t count = prefix_consume_input(input, stream->length - stream->taken);
    if (count > 0) PREFIX_CONTRACT_MEMCPY(buffer + stream->taken, piece, count);
    stream->taken += count;
    if (stream->taken < stream->length) return false;
    stream->content.length = stream->taken;
    prefix_restart_stream(stream);
    *kind = prefix_check_content(format, &stream->content);
    return true;
}

prefix_status_kind prefix_finish_stream(prefix_stream *stream) {
    prefix_status_kind kind = PREFIX_OK;
    if (stream->state == PREFIX_STREAM_SKIPPING) {
        kind = PREFIX_ERROR_SKIPPED;
    } else if (stream->state == PREFIX_STREAM_IN_CONTENT || stream->taken > 0) {
        kind = PREFIX_ERROR_CUT_OFF;
    }
    stream->content.length = 0;
    prefix_restart_stream(stream);
    return kind;
}
