"""Reading and writing whole messages."""

import gc
from collections.abc import Callable
from typing import TypeVar, cast

from .api import DEFAULT_LIMITS, Buffer, Limits
from .errors import DecodeError, DecodeErrorKind, EncodeError, EncodeErrorKind
from .fault import Fault, too_deep_for_the_stack, unsupported_format
from .reader import Reader
from .writer import Writer

T = TypeVar("T")

# The length in bytes above which the garbage collector is paused while a message is read.
# It would scan the new objects again and again, although they hold no cycles.
_LONG_MESSAGE = 1 << 16


def as_bytes(data: Buffer, max_length: int | None = None) -> bytes:
    """Copies `data` to `bytes`, up to `max_length` bytes if that is given.

    Unlike `bytes(data)`, this function rejects an integer.
    """
    view = memoryview(data)
    if view.c_contiguous:
        return view.cast("B")[:max_length].tobytes()
    return bytes(view)[:max_length]


def decode(
    data: Buffer,
    limits: Limits,
    read: Callable[[Reader, str], T],
    ignores_trailing: bool = False,
) -> T:
    max_length = limits.max_input_bytes
    r = Reader(data if type(data) is bytes else as_bytes(data, max_length + 1), limits)
    if r.end > max_length:
        detail = "input exceeds the size limit (max_input_bytes)"
        raise _to_decode_error(Fault("InputTooLarge", detail, max_length, ""))
    if is_paused := r.end > _LONG_MESSAGE and gc.isenabled():
        gc.disable()
    try:
        value = read(r, "")
    except Fault as fault:
        raise _to_decode_error(fault) from None
    except RecursionError:
        raise _to_decode_error(too_deep_for_the_stack(r.offset)) from None
    except MemoryError:
        raise _to_decode_error(r.out_of_memory("")) from None
    finally:
        if is_paused:
            gc.enable()
    count = r.end - r.offset
    if count and not ignores_trailing:
        detail = f"{count} trailing byte{'' if count == 1 else 's'}"
        raise _to_decode_error(Fault("TrailingBytes", detail, r.offset, ""))
    return value


def peek_version(data: Buffer) -> int:
    return decode(as_bytes(data, 3), DEFAULT_LIMITS, lambda r, at: r.unsigned(16, at), True)


def encode(
    value: T, write: Callable[[Writer, T, str], None], version: int = 0xFFFF
) -> bytes:
    w = Writer(version)
    try:
        write(w, value, "")
    except Fault as fault:
        raise to_encode_error(fault) from None
    except RecursionError:
        raise to_encode_error(too_deep_for_the_stack(len(w.out))) from None
    return bytes(w.out)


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
