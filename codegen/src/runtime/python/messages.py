"""Reading and writing whole messages."""

from collections.abc import Callable
from typing import TypeVar, cast

from .api import DEFAULT_LIMITS, Buffer, Limits
from .errors import DecodeError, DecodeErrorKind, EncodeError, EncodeErrorKind
from .fault import Fault, too_deep_for_the_stack, unsupported_format
from .reader import Reader
from .writer import Writer

T = TypeVar("T")


def as_bytes(data: Buffer, most: int | None = None) -> bytes:
    """The first `most` bytes of `data`. `bytes(data)` would also take a number."""
    view = memoryview(data)
    return view.cast("B")[:most].tobytes() if view.c_contiguous else bytes(view)[:most]


def decode(
    data: Buffer,
    limits: Limits,
    read: Callable[[Reader, str], T],
    ignores_trailing: bool = False,
) -> T:
    most = limits.max_input_bytes
    r = Reader(data if type(data) is bytes else as_bytes(data, most + 1), limits)
    if r.end > most:
        raise _bad_message(Fault("InputTooLarge", "input exceeds the size limit", most, ""))
    try:
        value = read(r, "")
    except Fault as fault:
        raise _bad_message(fault) from None
    except RecursionError:
        raise _bad_message(too_deep_for_the_stack(r.offset)) from None
    except MemoryError:
        raise _bad_message(r.out_of_memory("")) from None
    count = r.end - r.offset
    if count and not ignores_trailing:
        detail = f"{count} trailing byte{'' if count == 1 else 's'}"
        raise _bad_message(Fault("TrailingBytes", detail, r.offset, ""))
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
        raise _bad_value(fault) from None
    except RecursionError:
        raise _bad_value(too_deep_for_the_stack(len(w.out))) from None
    return bytes(w.out)


def checked_format(version: int, oldest: int, current: int) -> int:
    if type(version) is not int or not oldest <= version <= current:
        raise _bad_value(unsupported_format(version, oldest, current, ""))
    return version


def _bad_message(fault: Fault) -> DecodeError:
    hint = "; the sender may be newer" if fault.kind.startswith("Unknown") else ""
    message = fault.describe(f" at byte {fault.offset}{hint}")
    kind = cast("DecodeErrorKind", fault.kind)
    return DecodeError(message, kind, fault.offset, fault.path)


def _bad_value(fault: Fault) -> EncodeError:
    kind = cast("EncodeErrorKind", fault.kind)
    return EncodeError(fault.describe(""), kind, fault.offset, fault.path)
