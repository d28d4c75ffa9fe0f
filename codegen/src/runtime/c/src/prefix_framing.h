// Frames: the CRC and the framing around a header and a payload.
//
// Each kind of framing has functions of its own, so that a program links only the kind that it uses.

#ifndef PREFIX_CONTRACT_FRAMING_H
#define PREFIX_CONTRACT_FRAMING_H

#include "prefix_compiler.h"
#include "prefix_contract/frames.h"
#include "prefix_writer.h"

/// The most bytes that a CRC takes in a frame.
#define PREFIX_CONTRACT_MAX_CRC_LEN 16

/// A CRC algorithm. Its register always shifts right, and is held in 32-bit words, lowest first. An
/// algorithm that is defined as shifting left gets the bits of its input and result reversed.
typedef struct prefix_crc {
    /// For each value of the register's lowest four bits, the words to XOR into the register once
    /// those bits are shifted out.
    const uint32_t *table;
    uint32_t initial[3];
    /// What is XORed into the result.
    uint32_t final_xor[3];
    /// The width in bits.
    uint8_t width;
    /// The bytes that the CRC takes in a frame.
    uint8_t length;
    bool reverses_input;
    bool reverses_result;
} prefix_crc;

/// How a channel's frames are checked, and how their length is written.
typedef struct prefix_frame_format {
    /// The most bytes of a header, body and CRC together.
    uint32_t max_frame;
    /// The CRC, or null if there is none.
    const prefix_crc *crc;
    /// If frames have their length in front: the bytes that it takes, or 0 for a varint.
    uint8_t length_width;
    bool is_length_big_endian;
} prefix_frame_format;

/// Computes the CRC of `bytes`, and stores it in `result` as it lies in a frame.
void prefix_compute_crc(const prefix_crc *crc, const uint8_t *bytes, size_t length,
                        uint8_t result[PREFIX_CONTRACT_MAX_CRC_LEN]);

/// Checks the length and CRC of `content`, a frame without its framing. Then shortens `content` to
/// the header and body, or to nothing after an error.
prefix_status_kind prefix_check_content(const prefix_frame_format *format, prefix_bytes *content);

/// These consume bytes from the front of `input`, up to the byte that completes a frame or shows it
/// to be invalid. They return false if `input` runs out first. Otherwise they set `kind`, and
/// `stream->content`, which then points into `buffer`.
bool prefix_feed_cobs(const prefix_frame_format *format, prefix_stream *stream, uint8_t *buffer,
                      prefix_bytes *input, prefix_status_kind *kind);
bool prefix_feed_with_length(const prefix_frame_format *format, prefix_stream *stream,
                             uint8_t *buffer, prefix_bytes *input, prefix_status_kind *kind);

/// Makes the next byte start a frame. Returns an error if the last frame has not ended.
prefix_status_kind prefix_finish_stream(prefix_stream *stream);

/// These add the CRC and the framing to the header and body that `writer` has written, in place.
/// They return the result as `prefix_writer_result` does.
prefix_status prefix_seal_packet(const prefix_frame_format *format, prefix_writer *writer,
                                 size_t *written);
prefix_status prefix_seal_cobs(const prefix_frame_format *format, prefix_writer *writer,
                               size_t *written);
prefix_status prefix_seal_with_length(const prefix_frame_format *format, prefix_writer *writer,
                                      size_t *written);

static inline prefix_frame_status prefix_frame_status_of(prefix_status_kind kind) {
    const prefix_frame_status status = {kind, {PREFIX_OK, 0}};
    return status;
}

/// Returns the status of a frame whose header or payload gave `cause`. `kind` says which it was.
static inline prefix_frame_status prefix_frame_status_from(prefix_status_kind kind,
                                                           prefix_status cause) {
    const prefix_frame_status status = {cause.kind == PREFIX_OK ? PREFIX_OK : kind, cause};
    return status;
}

#endif
