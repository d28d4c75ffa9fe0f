// The types that every contract has: statuses, strings, bytes, 128-bit integers and the arena.

#ifndef PREFIX_CONTRACT_BASE_H
#define PREFIX_CONTRACT_BASE_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// How many values of recursive types may be nested in a message that is read or written. Each
/// level takes stack. To change the limit, define this macro when you compile the sources.
#ifndef PREFIX_CONTRACT_MAX_DEPTH
#define PREFIX_CONTRACT_MAX_DEPTH 128
#endif

/// Marks what the contract deprecates. Define it as nothing to turn the warnings off.
#ifndef PREFIX_CONTRACT_DEPRECATED
#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 6)
#define PREFIX_CONTRACT_DEPRECATED(why) __attribute__((__deprecated__(why)))
#else
#define PREFIX_CONTRACT_DEPRECATED(why)
#endif
#endif

// Wraps the part of a default that is for a deprecated field, of which Clang would otherwise warn.
#ifdef __clang__
#define PREFIX_CONTRACT_NO_WARNING(...)                                                   \
    _Pragma("clang diagnostic push")                                                      \
    _Pragma("clang diagnostic ignored \"-Wdeprecated-declarations\"") __VA_ARGS__         \
    _Pragma("clang diagnostic pop")
#else
#define PREFIX_CONTRACT_NO_WARNING(...) __VA_ARGS__
#endif

// The floats that have no literal, for defaults. `math.h` is not a freestanding header.
#ifdef __GNUC__
#define PREFIX_CONTRACT_INFINITY __builtin_inff()
#define PREFIX_CONTRACT_NAN(kind, payload) __builtin_##kind(payload)
#else
#define PREFIX_CONTRACT_INFINITY (1.0f / 0.0f)
#define PREFIX_CONTRACT_NAN(kind, payload) (0.0f / 0.0f)
#endif

/// Why a message or a frame could not be read or written. A later release may add kinds.
typedef enum prefix_status_kind {
    /// Nothing went wrong.
    PREFIX_OK = 0,
    /// The input ends inside a value.
    PREFIX_ERROR_UNEXPECTED_END,
    /// A length is larger than the rest of the input can hold.
    PREFIX_ERROR_LENGTH_TOO_LONG,
    /// A varint is too long, or too large for its type.
    PREFIX_ERROR_BAD_VARINT,
    /// A `bool` is neither 0 nor 1.
    PREFIX_ERROR_BAD_BOOL,
    /// An option's tag is neither 0 nor 1.
    PREFIX_ERROR_BAD_OPTION_TAG,
    /// A string is not UTF-8.
    PREFIX_ERROR_BAD_UTF8,
    /// A `char` is not exactly one Unicode scalar value.
    PREFIX_ERROR_BAD_CHAR,
    /// An index that was read, or a tag that was given to a writer, belongs to no variant.
    PREFIX_ERROR_UNKNOWN_VARIANT,
    /// An enum is encoded as its value, and no variant has the value that was read.
    PREFIX_ERROR_UNKNOWN_VALUE,
    /// A string, list, map or set is longer than its bound.
    PREFIX_ERROR_BOUND_EXCEEDED,
    /// A `nonzero` integer is zero.
    PREFIX_ERROR_UNEXPECTED_ZERO,
    /// A `usize` or `isize` does not fit this target's `size_t` or `ptrdiff_t`.
    PREFIX_ERROR_TOO_LARGE_FOR_TARGET,
    /// Bytes remain after the value.
    PREFIX_ERROR_TRAILING_BYTES,
    /// The message holds a part that the contract does not describe yet.
    PREFIX_ERROR_PENDING,
    /// An envelope's format number is not one that the contract supports.
    PREFIX_ERROR_UNSUPPORTED_FORMAT,
    /// The value holds a variant that the requested format does not have.
    PREFIX_ERROR_VARIANT_NOT_IN_FORMAT,
    /// A value does not fit the narrower shape that its field has in the requested format.
    PREFIX_ERROR_VALUE_NOT_IN_FORMAT,
    /// Recursive values nest deeper than `PREFIX_CONTRACT_MAX_DEPTH`.
    PREFIX_ERROR_TOO_DEEP,
    /// The arena has no room for the value.
    PREFIX_ERROR_TOO_MUCH_MEMORY,
    /// A packed message ends in the middle of a record.
    PREFIX_ERROR_PARTIAL_RECORD,
    /// The caller's buffer cannot hold the message or frame.
    PREFIX_ERROR_BUFFER_TOO_SMALL,
    /// A map or set that was given to a writer has the same key twice.
    PREFIX_ERROR_DUPLICATE_KEY,
    /// A value that was given to a writer has a null pointer where there must be data.
    PREFIX_ERROR_NULL_POINTER,
    /// A frame's header, body and CRC together are longer than `max_frame`.
    PREFIX_ERROR_TOO_LONG,
    /// A COBS block runs past its frame's end, or a frame's varint length does not fit 64 bits.
    PREFIX_ERROR_BAD_FRAMING,
    /// The stream ends in the middle of a frame.
    PREFIX_ERROR_CUT_OFF,
    /// The stream ends in the middle of a frame that was already reported as too long.
    PREFIX_ERROR_SKIPPED,
    /// A frame's CRC is wrong, or the frame is too short to have one.
    PREFIX_ERROR_BAD_CRC,
    /// A frame's header could not be decoded.
    PREFIX_ERROR_BAD_HEADER,
    /// The id in a frame's header belongs to no message.
    PREFIX_ERROR_UNKNOWN_ID,
    /// A frame's payload could not be decoded.
    PREFIX_ERROR_BAD_PAYLOAD,
    /// A frame does not start with a postcard-rpc header.
    PREFIX_ERROR_BAD_RPC_HEADER,
    /// A frame's postcard-rpc key belongs to no call or topic.
    PREFIX_ERROR_UNKNOWN_KEY,
    /// A frame's postcard-rpc key is too short to tell the service's messages apart.
    PREFIX_ERROR_KEY_TOO_SMALL
} prefix_status_kind;

/// The result of reading or writing a message.
typedef struct prefix_status {
    prefix_status_kind kind;
    /// Where the error is, in bytes from the start of the message. It is 0 with `PREFIX_OK`.
    size_t offset;
} prefix_status;

/// Returns the name of `kind` for a log, such as "BadUtf8". Rust's `ErrorKind` has the same names.
const char *prefix_status_name(prefix_status_kind kind);

/// The shape `unit`, which takes no bytes in a message. A reader sets it to 0.
typedef uint8_t prefix_unit;

/// UTF-8 text that is stored elsewhere, such as in the decoded message. It is not zero-terminated.
typedef struct prefix_string {
    const char *data;
    size_t length;
} prefix_string;

/// An initializer for a string, with or without a bound, from a string literal.
#define PREFIX_STRING_OF(literal) {literal, sizeof("" literal) - 1}

/// Bytes that are stored elsewhere, such as in the decoded message.
typedef struct prefix_bytes {
    const uint8_t *data;
    size_t length;
} prefix_bytes;

/// The number `high * 2^64 + low`.
typedef struct prefix_u128 {
    uint64_t low;
    uint64_t high;
} prefix_u128;

/// The number `high * 2^64 + low`.
typedef struct prefix_i128 {
    uint64_t low;
    int64_t high;
} prefix_i128;

/// The caller's memory, from which a reader takes recursive values and unbounded collections.
typedef struct prefix_arena {
    uint8_t *data;
    size_t capacity;
    /// The bytes that decoded values take. Set it to 0 once those values are no longer needed.
    size_t used;
} prefix_arena;

/// Returns an empty arena that uses the `capacity` bytes at `buffer`, which need no alignment.
static inline prefix_arena prefix_arena_of(void *buffer, size_t capacity) {
    prefix_arena arena = {(uint8_t *)buffer, capacity, 0};
    return arena;
}

#ifdef __cplusplus
}
#endif

#endif
