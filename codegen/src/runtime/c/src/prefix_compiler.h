// What the sources need from the compiler and the C library.

#ifndef PREFIX_CONTRACT_COMPILER_H
#define PREFIX_CONTRACT_COMPILER_H

// The sources must read and write what the contract deprecates, without a warning.
#undef PREFIX_CONTRACT_DEPRECATED
#define PREFIX_CONTRACT_DEPRECATED(why)

#include "prefix_contract/base.h"

// `string.h` is not a freestanding header. The builtins need no header, and a short copy stays
// inline even with `-ffreestanding`.
#ifdef __GNUC__
#define PREFIX_CONTRACT_MEMCMP __builtin_memcmp
#define PREFIX_CONTRACT_MEMCPY __builtin_memcpy
#define PREFIX_CONTRACT_MEMMOVE __builtin_memmove
#else
#include <string.h>
#define PREFIX_CONTRACT_MEMCMP memcmp
#define PREFIX_CONTRACT_MEMCPY memcpy
#define PREFIX_CONTRACT_MEMMOVE memmove
#endif

// Starts a function in a header that is never inlined, and is left out where nothing calls it.
#ifdef __GNUC__
#define PREFIX_CONTRACT_OUT_OF_LINE __attribute__((__noinline__, __unused__)) static
#else
#define PREFIX_CONTRACT_OUT_OF_LINE static inline
#endif

// Whether to spend code on shortcuts for common values. A build with `-Os` does not.
#ifdef __OPTIMIZE_SIZE__
#define PREFIX_CONTRACT_FAST_PATHS 0
#else
#define PREFIX_CONTRACT_FAST_PATHS 1
#endif

/// The bound of a string or collection that has none.
#define PREFIX_CONTRACT_NO_BOUND SIZE_MAX

/// Returns `bytes + count`. Unlike that expression, it allows a null pointer to no bytes.
static inline const uint8_t *prefix_bytes_after(const uint8_t *bytes, size_t count) {
    return count == 0 ? bytes : bytes + count;
}

/// Does not compile unless a `float` has the 32 bits of an `f32`.
typedef char prefix_float_must_have_32_bits[sizeof(float) == 4 && FLT_MANT_DIG == 24 ? 1 : -1];

#endif
