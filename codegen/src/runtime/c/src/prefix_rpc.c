// The server's side of postcard-rpc: its header, its keys and its error replies.
//
// A header's first byte has three parts. From the top, they are two bits for the key's length, two
// bits for the sequence number's length, and a version of 0. A length of `n` means `1 << n` bytes.

#include "prefix_rpc.h"

#include "prefix_write_values.h"

enum {
    PREFIX_RPC_KEY_SHIFT = 6,
    PREFIX_RPC_SEQUENCE_SHIFT = 4,
    PREFIX_RPC_VERSION_MASK = 0x0f,
    PREFIX_RPC_FOUR_BYTES = 2,
    PREFIX_RPC_EIGHT_BYTES = 3
};

/// The indexes of the variants of postcard-rpc's `WireError` that this server sends.
enum {
    PREFIX_RPC_DESER_FAILED = 2,
    PREFIX_RPC_SER_FAILED = 3,
    PREFIX_RPC_UNKNOWN_KEY = 4,
    PREFIX_RPC_KEY_TOO_SMALL = 6
};

static uint8_t prefix_rpc_lengths(unsigned key_length, unsigned sequence_length) {
    return (uint8_t)(key_length << PREFIX_RPC_KEY_SHIFT |
                     sequence_length << PREFIX_RPC_SEQUENCE_SHIFT);
}

/// Returns byte `position` of `key` when it is folded to `1 << length` bytes, which is the XOR of
/// neighbouring bytes.
static uint8_t prefix_rpc_folded_byte(const prefix_rpc_key *key, unsigned length,
                                      unsigned position) {
    const unsigned merged = 8u >> length;
    uint8_t byte = 0;
    for (unsigned i = 0; i < merged; i++) byte ^= key->bytes[position * merged + i];
    return byte;
}

static bool prefix_rpc_key_matches(const prefix_rpc_key *key, const uint8_t *received,
                                   unsigned length) {
    for (unsigned i = 0; i < 1u << length; i++) {
        if (prefix_rpc_folded_byte(key, length, i) != received[i]) return false;
    }
    return true;
}

prefix_status_kind prefix_rpc_route(const prefix_rpc_server *service, prefix_bytes *content,
                                    prefix_caller *caller, size_t *route) {
    if (content->length == 0) return PREFIX_ERROR_BAD_RPC_HEADER;
    const unsigned first = content->data[0];
    const unsigned key_length = first >> PREFIX_RPC_KEY_SHIFT;
    const unsigned sequence_length = first >> PREFIX_RPC_SEQUENCE_SHIFT & 3;
    const size_t sequence_start = 1 + ((size_t)1 << key_length);
    const size_t body_start = sequence_start + ((size_t)1 << sequence_length);
    if ((first & PREFIX_RPC_VERSION_MASK) != 0 || sequence_length == PREFIX_RPC_EIGHT_BYTES ||
        content->length < body_start) {
        return PREFIX_ERROR_BAD_RPC_HEADER;
    }

    const uint8_t *header = content->data;
    content->data += body_start;
    content->length -= body_start;
    caller->sequence = 0;
    for (size_t i = body_start; i-- > sequence_start;) {
        caller->sequence = caller->sequence << 8 | header[i];
    }
    if (key_length < service->shortest_key) {
        // The reply gets a longer key, so that the client cannot take it for a response.
        caller->rpc_lengths = prefix_rpc_lengths(service->shortest_key, sequence_length);
        return PREFIX_ERROR_KEY_TOO_SMALL;
    }
    caller->rpc_lengths = header[0];
    for (size_t i = 0; i < service->key_count; i++) {
        if (prefix_rpc_key_matches(&service->keys[i], header + 1, key_length)) {
            *route = i;
            return PREFIX_OK;
        }
    }
    return PREFIX_ERROR_UNKNOWN_KEY;
}

prefix_caller prefix_rpc_topic_caller(bool is_packet) {
    const uint8_t lengths = prefix_rpc_lengths(PREFIX_RPC_EIGHT_BYTES, PREFIX_RPC_FOUR_BYTES);
    const prefix_caller caller = {0, lengths, is_packet};
    return caller;
}

void prefix_rpc_write_header(prefix_writer *writer, const prefix_caller *caller,
                             const prefix_rpc_key *key) {
    const unsigned first = caller->rpc_lengths;
    const unsigned key_length = first >> PREFIX_RPC_KEY_SHIFT;
    const unsigned sequence_length = first >> PREFIX_RPC_SEQUENCE_SHIFT & 3;
    prefix_write_u8(writer, caller->rpc_lengths);
    for (unsigned i = 0; i < 1u << key_length; i++) {
        prefix_write_u8(writer, prefix_rpc_folded_byte(key, key_length, i));
    }
    uint32_t sequence = (uint32_t)caller->sequence;
    for (unsigned i = 0; i < 1u << sequence_length; i++, sequence >>= 8) {
        prefix_write_u8(writer, (uint8_t)sequence);
    }
}

prefix_status prefix_rpc_seal(const prefix_rpc_server *service, const prefix_caller *caller,
                              prefix_writer *writer, size_t *written) {
    if (caller->is_packet) return prefix_seal_packet(&service->format, writer, written);
    if (service->uses_cobs) return prefix_seal_cobs(&service->format, writer, written);
    return prefix_seal_with_length(&service->format, writer, written);
}

static void prefix_rpc_write_error(const prefix_rpc_server *service, const prefix_caller *caller,
                                   uint8_t error, uint8_t *out, size_t capacity, size_t *written) {
    static const prefix_rpc_key key = {{0x35, 0xb3, 0x33, 0xd5, 0x68, 0xaf, 0x65, 0x9b}};
    prefix_writer writer;
    prefix_writer_start(&writer, out, capacity);
    prefix_rpc_write_header(&writer, caller, &key);
    prefix_write_u8(&writer, error);
    prefix_rpc_seal(service, caller, &writer, written);
}

void prefix_rpc_reply_to_error(const prefix_rpc_server *service, const prefix_caller *caller,
                               size_t route, prefix_status_kind kind, uint8_t *out, size_t capacity,
                               size_t *written) {
    uint8_t error = PREFIX_RPC_DESER_FAILED;
    if (kind == PREFIX_ERROR_UNKNOWN_KEY) {
        error = PREFIX_RPC_UNKNOWN_KEY;
    } else if (kind == PREFIX_ERROR_KEY_TOO_SMALL) {
        error = PREFIX_RPC_KEY_TOO_SMALL;
    } else if (kind != PREFIX_ERROR_BAD_PAYLOAD || route >= service->call_count) {
        return;
    }
    prefix_rpc_write_error(service, caller, error, out, capacity, written);
}

prefix_status prefix_rpc_seal_reply(const prefix_rpc_server *service, const prefix_caller *caller,
                                    prefix_writer *writer, size_t capacity, size_t *written) {
    const prefix_status status = prefix_rpc_seal(service, caller, writer, written);
    if (status.kind != PREFIX_OK) {
        prefix_rpc_write_error(service, caller, PREFIX_RPC_SER_FAILED, writer->start, capacity,
                               written);
    }
    return status;
}
