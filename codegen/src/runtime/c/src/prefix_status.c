// The names of statuses. They have a file of their own, so that a program links them only if it
// uses them.

#include "prefix_contract/base.h"

const char *prefix_status_name(prefix_status_kind kind) {
    switch (kind) {
    case PREFIX_OK: return "Ok";
    case PREFIX_ERROR_UNEXPECTED_END: return "UnexpectedEnd";
    case PREFIX_ERROR_LENGTH_TOO_LONG: return "LengthTooLong";
    case PREFIX_ERROR_BAD_VARINT: return "BadVarint";
    case PREFIX_ERROR_BAD_BOOL: return "BadBool";
    case PREFIX_ERROR_BAD_OPTION_TAG: return "BadOptionTag";
    case PREFIX_ERROR_BAD_UTF8: return "BadUtf8";
    case PREFIX_ERROR_BAD_CHAR: return "BadChar";
    case PREFIX_ERROR_UNKNOWN_VARIANT: return "UnknownVariant";
    case PREFIX_ERROR_UNKNOWN_VALUE: return "UnknownValue";
    case PREFIX_ERROR_BOUND_EXCEEDED: return "BoundExceeded";
    case PREFIX_ERROR_UNEXPECTED_ZERO: return "UnexpectedZero";
    case PREFIX_ERROR_TOO_LARGE_FOR_TARGET: return "TooLargeForTarget";
    case PREFIX_ERROR_TRAILING_BYTES: return "TrailingBytes";
    case PREFIX_ERROR_PENDING: return "Pending";
    case PREFIX_ERROR_UNSUPPORTED_FORMAT: return "UnsupportedFormat";
    case PREFIX_ERROR_VARIANT_NOT_IN_FORMAT: return "VariantNotInFormat";
    case PREFIX_ERROR_VALUE_NOT_IN_FORMAT: return "ValueNotInFormat";
    case PREFIX_ERROR_TOO_DEEP: return "TooDeep";
    case PREFIX_ERROR_TOO_MUCH_MEMORY: return "TooMuchMemory";
    case PREFIX_ERROR_PARTIAL_RECORD: return "PartialRecord";
    case PREFIX_ERROR_BUFFER_TOO_SMALL: return "BufferTooSmall";
    case PREFIX_ERROR_DUPLICATE_KEY: return "DuplicateKey";
    case PREFIX_ERROR_NULL_POINTER: return "NullPointer";
    case PREFIX_ERROR_TOO_LONG: return "TooLong";
    case PREFIX_ERROR_BAD_FRAMING: return "BadFraming";
    case PREFIX_ERROR_CUT_OFF: return "CutOff";
    case PREFIX_ERROR_SKIPPED: return "Skipped";
    case PREFIX_ERROR_BAD_CRC: return "BadCrc";
    case PREFIX_ERROR_BAD_HEADER: return "BadHeader";
    case PREFIX_ERROR_UNKNOWN_ID: return "UnknownId";
    case PREFIX_ERROR_BAD_PAYLOAD: return "BadPayload";
    case PREFIX_ERROR_BAD_RPC_HEADER: return "BadRpcHeader";
    case PREFIX_ERROR_UNKNOWN_KEY: return "UnknownKey";
    case PREFIX_ERROR_KEY_TOO_SMALL: return "KeyTooSmall";
    }
    return "Unknown";
}
