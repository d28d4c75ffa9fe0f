// The server's side of postcard-rpc: its header, its keys and its error replies.

#ifndef PREFIX_CONTRACT_RPC_H
#define PREFIX_CONTRACT_RPC_H

#include "prefix_framing.h"

/// A hash of a message's path and shape, which identifies the message. It has the bytes of the wire.
typedef struct prefix_rpc_key {
    uint8_t bytes[8];
} prefix_rpc_key;

typedef struct prefix_rpc_server {
    prefix_frame_format format;
    /// Whether frames in a stream are COBS. If not, each has its length in front.
    bool uses_cobs;
    /// The key of each call's request, and then of each topic to the server.
    const prefix_rpc_key *keys;
    size_t key_count;
    size_t call_count;
    /// The keys differ from each other if they are folded to no fewer than `1 << shortest_key` bytes.
    uint8_t shortest_key;
} prefix_rpc_server;

/// Reads the header at the front of `content`, fills `caller`, and leaves the body in `content`. If
/// there is no error, it sets `route` to the position of the frame's key in `service->keys`.
prefix_status_kind prefix_rpc_route(const prefix_rpc_server *service, prefix_bytes *content,
                                    prefix_caller *caller, size_t *route);

/// Writes the reply to a frame that gave the error `kind`, if postcard-rpc has a reply for it.
void prefix_rpc_reply_to_error(const prefix_rpc_server *service, const prefix_caller *caller,
                               size_t route, prefix_status_kind kind, uint8_t *out, size_t capacity,
                               size_t *written);

/// Returns what stands for the caller in a topic's frame, which has a whole key.
prefix_caller prefix_rpc_topic_caller(bool is_packet);

/// Writes the header of a frame to `caller`.
void prefix_rpc_write_header(prefix_writer *writer, const prefix_caller *caller,
                             const prefix_rpc_key *key);

/// Completes the frame in `writer`, with the framing that `caller` expects.
prefix_status prefix_rpc_seal(const prefix_rpc_server *service, const prefix_caller *caller,
                              prefix_writer *writer, size_t *written);

/// Completes the reply in `writer`, whose buffer has `capacity` bytes. If the response could not be
/// written, this writes the reply that tells the client so, and still returns the error.
prefix_status prefix_rpc_seal_reply(const prefix_rpc_server *service, const prefix_caller *caller,
                                    prefix_writer *writer, size_t capacity, size_t *written);

#endif
