"""Reading and writing whole messages."""

import gc
import struct
from traceback import walk_tb
from typing import TypeVar, cast

from .api import DEFAULT_LIMITS, Buffer, Limits
from .errors import DecodeError, DecodeErrorKind, EncodeError, EncodeErrorKind
from .fault import Fault, out_of_memory, too_deep_for_the_stack, unsupported_format
from .reader import MAX_CHAR_SIZE, Read, Reader
from .writer import Write, Writer

T = TypeVar("T")

# The length in bytes above which the garbage collector is paused while a message is read.
# It would scan the new objects again and again, although they hold no cycles.
_LONG_MESSAGE = 1 << 16

# What a generated function may raise on a bad message, if its shortcuts are on.
_SHORTCUT_ERRORS = (Fault, IndexError, UnicodeDecodeError, struct.error, RecursionError, MemoryError)
# The most bytes that a shortcut looks at before it decides whether it applies.
_LONGEST_SHORTCUT = 8


def as_bytes(data: Buffer, max_length: int | None = None) -> bytes:
    """Copies `data` to `bytes`, up to `max_length` bytes if that is given.

    Unlike `bytes(data)`, this function rejects an integer.
    """
    view = memoryview(data)
    if view.c_contiguous:
        return view.cast("B")[:max_length].tobytes()
    return bytes(view)[:max_length]


def decode(data: Buffer, limits: Limits, read: Read[T], ignores_trailing: bool = False) -> T:
    """Reads a message with the generated function `read`.

    The first attempt uses that function's shortcuts, which read common cases inline. They skip
    some checks that a valid message cannot fail, so the attempt's error may be the wrong one. A
    message that fails is therefore read again with no shortcuts. So is a valid message that comes
    close to the memory limit, because the shortcuts do not count the memory of each string.
    """
    message = data if type(data) is bytes else as_bytes(data, limits.max_input_bytes + 1)
    length = len(message)
    if length > limits.max_input_bytes:
        detail = "input exceeds the size limit (max_input_bytes)"
        raise _to_decode_error(Fault("InputTooLarge", detail, limits.max_input_bytes, ""))
    if length > _LONG_MESSAGE and gc.isenabled():
        gc.disable()
        try:
            return decode(message, limits, read, ignores_trailing)
        finally:
            gc.enable()
    # Set aside the most memory that the message's strings can take.
    memory_left = limits.max_allocated_bytes - MAX_CHAR_SIZE * length
    if memory_left >= 0:
        try:
            value, end = read(Reader(message, limits, memory_left), message, 0, "")
            if end == length or (ignores_trailing and end < length):
                return value
            del value
        except _SHORTCUT_ERRORS:
            pass
    value, end = _read_with_no_shortcuts(message, limits, read)
    if end < length and not ignores_trailing:
        count = length - end
        detail = f"{count} trailing byte{'' if count == 1 else 's'}"
        raise _to_decode_error(Fault("TrailingBytes", detail, end, ""))
    return value


def _read_with_no_shortcuts(message: bytes, limits: Limits, read: Read[T]) -> tuple[T, int]:
    # No shortcut applies to the byte 0xFF. The generated code gets a buffer filled with 0xFF as
    # its `data`, and so leaves every part of the message to the reader's methods.
    try:
        data = b"\xff" * (len(message) + _LONGEST_SHORTCUT)
        return read(Reader(message, limits, limits.max_allocated_bytes), data, 0, "")
    except Fault as fault:
        raise _to_decode_error(fault) from None
    except RecursionError as error:
        raise _to_decode_error(too_deep_for_the_stack(_offset_of(error))) from None
    except MemoryError as error:
        raise _to_decode_error(out_of_memory(_offset_of(error), "")) from None


def _offset_of(error: BaseException) -> int:
    """Returns the offset that was being read when Python raised `error`."""
    offset = 0
    for frame, _ in walk_tb(error.__traceback__):
        offset = frame.f_locals.get("offset", offset)
    return offset


def peek_version(data: Buffer) -> int:
    def read(r: Reader, _data: bytes, offset: int, at: str) -> tuple[int, int]:
        return r.unsigned(offset, 16, at)

    return decode(as_bytes(data, 3), DEFAULT_LIMITS, read, True)


def encode(value: T, write: Write[T], version: int = 0xFFFF) -> bytes:
    w = Writer(version)
    try:
        write(w, w.out, value, "")
    except Fault as fault:
        raise to_encode_error(fault) from None
    except RecursionError:
        raise to_encode_error(too_deep_for_the_stack(len(w.out))) from None
    # Adding the buffer to `bytes` copies it faster than calling `bytes` does.
    return b"" + w.out


def checked_format(version: int, oldest: int, current: int) -> int:
    if type(version) is not int or not oldest <= version <= current:
        raise to_encode_error(unsupported_format(version, oldest, current, ""))
    return version


def _to_decode_error(fault: Fault) -> DecodeError:
    hint = "; the sender may be newer" if fault.kind.startswith("Unknown") else ""
    message = fault.describe(f" at byte {fault.offset}{hint}")
    kind = cast("DecodeErrorKind", fault.kind)
    return DecodeError(message, kind, fault.offset, fault.path)


def to_encode_error(fault: Fault) -> EncodeError:
    kind = cast("EncodeErrorKind", fault.kind)
    return EncodeError(fault.describe(""), kind, fault.offset, fault.path)
