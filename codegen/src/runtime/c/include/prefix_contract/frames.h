// The types that every channel and service has.

#ifndef PREFIX_CONTRACT_FRAMES_H
#define PREFIX_CONTRACT_FRAMES_H

#include "base.h"

/// The result of reading one frame.
typedef struct prefix_frame_status {
    prefix_status_kind kind;
    /// With `PREFIX_ERROR_BAD_HEADER` or `PREFIX_ERROR_BAD_PAYLOAD`, the error in that part of the
    /// frame. Its offset is from the part's first byte.
    prefix_status cause;
} prefix_frame_status;

/// The state of a reader of frames. All zeros is a reader that expects the start of a frame.
typedef struct prefix_stream {
    /// The header and body of the frame that was just returned, even if they did not decode. It
    /// is empty unless that frame's framing, length and CRC were valid.
    prefix_bytes content;
    /// The bytes discarded so far from all frames that were too long.
    uint64_t skipped;

    // The other members are private.

    /// The frame's length, as far as it has been read. While a frame is being discarded, the number
    /// of its bytes that are still to come.
    uint64_t length;
    /// The bytes received so far of the frame's length, or of the frame itself.
    size_t taken;
    uint8_t state;
} prefix_stream;

/// Identifies the call that a reply answers. Keep a copy to answer the call later.
typedef struct prefix_caller {
    /// The call's sequence number, or 0 if the service has none.
    uint64_t sequence;

    // The other members are private.

    /// The first byte of a postcard-rpc reply, which has the lengths of its key and sequence number.
    uint8_t rpc_lengths;
    /// Whether a postcard-rpc call came in a packet, so that its reply gets no framing.
    bool is_packet;
} prefix_caller;

#endif
