"""The writer: encodes values, and checks that each fits its type in the contract."""

from collections.abc import Callable, Iterator, Mapping, Sized
from collections.abc import Set as AbstractSet
from contextlib import contextmanager
from functools import cached_property
from math import isnan
from numbers import Integral, Real
from typing import Any, Literal, TypeAlias, TypeVar

from .api import Err, Ok, Some
from .errors import EncodeErrorKind
from .fault import Fault, bound_exceeded, pending
from .floats import F32, F64, f32_nan_to_bytes
from .sort_keys import SortKeys

T = TypeVar("T")

# The top bit of each of the first `count` bytes of an integer, by `count`.
_CONTINUATION_BITS = [int.from_bytes(b"\x80" * count, "little") for count in range(10)]

Write: TypeAlias = Callable[["Writer", bytearray, T, str], None]
"""A generated function that writes a `T`. It takes the writer, its `out`, the value and a path."""

VariantWriters: TypeAlias = dict[type, Write[Any]]


class Writer:
    # Whether to write the fields that the format has removed too, as JSON needs.
    with_removed = False

    def __init__(self, version: int) -> None:
        self.out = bytearray()
        # Which version of an envelope (a versioned payload) is being written.
        self.format = version

    @cached_property
    def sort_keys(self) -> SortKeys:
        return {}

    def fault(self, kind: EncodeErrorKind, detail: str, at: str) -> Fault:
        return Fault(kind, detail, len(self.out), at)

    def wrong_type(self, expected: str, value: object, at: str) -> Fault:
        found = "None" if value is None else type(value).__name__
        return self.fault("WrongType", f"expected {expected}, found {found}", at)

    def located(self, error: Fault | AttributeError, at: str, variant: str = "") -> Fault:
        """Returns `error` as a `Fault`, with `at` and `variant` prepended to its path.

        An `AttributeError` means that the value being encoded lacks one of its fields, and
        becomes a `MissingField` fault.
        """
        if not isinstance(error, Fault):
            # The missing attribute's name is the last word of the `AttributeError` message.
            # Before Python 3.11, the message for a `__slots__` attribute is only that name,
            # without quotes.
            field = str(error).split()[-1].strip("'")
            error = self.fault("MissingField", "missing", field)
        error.within(variant)
        error.within(at)
        return error

    def pending(self, _value: object, part: str, work: str, at: str) -> None:
        raise pending(part, work, len(self.out), at)

    def inherited(self, writers: VariantWriters, value: object, name: str, at: str) -> Write[Any]:
        """Returns the function in `writers` for the nearest base class of `value`.

        This lets a user's subclass of an enum variant be encoded as that variant.
        """
        for base in type(value).__mro__:
            if base in writers:
                return writers[base]
        raise self.wrong_type(f"a variant of {name}", value, at)

    def since(self, first: int, variant: str, at: str) -> None:
        """Fails if the payload version being written is too old to have `variant`.

        `first` is the version that added the variant.
        """
        if self.format < first:
            detail = f"format {self.format} has no variant {variant}"
            raise self.fault("VariantNotInFormat", detail, at)

    @contextmanager
    def earlier(self, at: str) -> Iterator[None]:
        """A context for writing a field as the type it had in an older payload version.

        A value that does not fit that narrower type, such as 300 in a former `u8`, is
        reported as `ValueNotInFormat`, at the path `at`.
        """
        start = len(self.out)
        try:
            yield
        except Fault as fault:
            if fault.kind not in ("OutOfRange", "BoundExceeded", "UnexpectedZero"):
                raise
            detail = f"format {self.format} cannot hold the value"
            raise Fault("ValueNotInFormat", detail, start, at) from None

    def present(self, value: T | None, at: str) -> T:
        """Returns `value`, or fails if it is `None`.

        Used for an optional field that is required in the older version of the payload
        that is being written.
        """
        if value is None:
            raise self.fault("OutOfRange", "absent", at)
        return value

    def unwrapped(self, value: Some[T], at: str) -> T:
        if not isinstance(value, Some):
            raise self.wrong_type("Some or None", value, at)
        return value.value

    def result(self, value: object, at: str) -> None:
        """Checks that `value` is an `Ok` or an `Err`, and writes its tag: 0 or 1."""
        if not isinstance(value, (Ok, Err)):
            raise self.wrong_type("Ok or Err", value, at)
        self.out.append(isinstance(value, Err))

    def unit(self, value: object, at: str) -> None:
        if value is not None:
            raise self.wrong_type("None", value, at)

    def boolean(self, value: object, at: str) -> None:
        if not isinstance(value, bool):
            raise self.wrong_type("bool", value, at)
        self.out.append(value)

    def varint(self, value: int) -> None:
        out = self.out
        if 1 << 35 <= value < 1 << 64:
            # Each step of a loop is slow on a large integer, so spread its bits over the bytes in
            # three steps: into groups of 28 bits, then of 14, and then of 7.
            length = (value.bit_length() + 6) // 7
            value = value & 0xFFFFFFF | (value >> 28 & 0xFFFFFFF) << 32 | value >> 56 << 64
            value += 3 * (value & 0x0FFFC000_0FFFC000)
            value += value & 0x3F80_3F80_3F80_3F80_3F80
            out += (value | _CONTINUATION_BITS[length - 1]).to_bytes(length, "little")
            return
        while value >= 0x80:
            out.append(value & 0x7F | 0x80)
            value >>= 7
        out.append(value)

    def integer(self, value: object, bits: int, signed: bool, at: str) -> int:
        if type(value) is int:
            number = value
        elif isinstance(value, Integral) and not isinstance(value, bool):
            number = int(value)
        else:
            raise self.wrong_type("int", value, at)
        if (number + (1 << bits - 1) if signed else number) >> bits:
            # Python raises an error when it converts a very large integer to a string.
            shown = number if number.bit_length() <= 256 else "the number"
            detail = f"{shown} is out of the range of {'i' if signed else 'u'}{bits}"
            raise self.fault("OutOfRange", detail, at)
        return number

    def u8(self, value: object, at: str) -> None:
        if type(value) is not int or value >> 8:
            value = self.integer(value, 8, False, at)
        self.out.append(value)

    def unsigned(self, value: object, bits: int, at: str) -> None:
        if type(value) is not int or value >> bits:
            value = self.integer(value, bits, False, at)
        self.varint(value)

    def signed(self, value: object, bits: int, at: str) -> None:
        number = self.integer(value, bits, True, at)
        self.varint(2 * number if number >= 0 else -2 * number - 1)

    def fixed(
        self,
        value: object,
        bits: int,
        signed: bool,
        order: Literal["little", "big"],
        at: str,
    ) -> None:
        """Writes a fixed-width integer."""
        number = self.integer(value, bits, signed, at)
        self.out += number.to_bytes(bits // 8, order, signed=signed)

    def nonzero(self, value: object, at: str) -> object:
        if isinstance(value, Integral) and int(value) == 0:
            raise self.fault("UnexpectedZero", "zero for a nonzero integer", at)
        return value

    def real(self, value: object, at: str) -> float:
        if not isinstance(value, Real) or isinstance(value, bool):
            raise self.wrong_type("float", value, at)
        return float(value)

    def f32(self, value: object, at: str) -> None:
        try:
            number = value if type(value) is float else self.real(value, at)
            self.out += f32_nan_to_bytes(number) if isnan(number) else F32.pack(number)
        except OverflowError:
            raise self.fault("OutOfRange", "out of the range of f32", at) from None

    def f64(self, value: object, at: str) -> None:
        try:
            self.out += F64.pack(value if type(value) is float else self.real(value, at))
        except OverflowError:
            raise self.fault("OutOfRange", "out of the range of f64", at) from None

    def length(self, length: int, at: str, bound: int | None = None) -> None:
        if bound is not None and length > bound:
            raise bound_exceeded(length, bound, len(self.out), at)
        if length < 0x80:
            self.out.append(length)
        else:
            self.varint(length)

    def string(self, value: object, at: str, bound: int | None = None) -> None:
        if not isinstance(value, str):
            raise self.wrong_type("str", value, at)
        try:
            content = value.encode()
        except UnicodeEncodeError:
            raise self.fault("BadUtf8", "a lone surrogate has no UTF-8", at) from None
        out = self.out
        if bound is None and (length := len(content)) < 0x80:
            out.append(length)
        else:
            self.length(len(content), at, bound)
        out += content

    def char(self, value: object, at: str) -> None:
        if isinstance(value, str) and len(value) != 1:
            detail = f"expected one character, found {len(value)}"
            raise self.fault("BadChar", detail, at)
        self.string(value, at)

    def as_bytes(self, value: object, at: str) -> bytes:
        if isinstance(value, (bytes, bytearray)):
            return bytes(value)
        if isinstance(value, memoryview) and value.format == "B":
            return bytes(value)
        raise self.wrong_type("bytes", value, at)

    def byte_list(self, value: object, at: str, bound: int | None = None) -> None:
        content = self.as_bytes(value, at)
        self.length(len(content), at, bound)
        self.out += content

    def byte_array(self, value: object, length: int, at: str) -> None:
        content = self.as_bytes(value, at)
        self.exactly(content, length, at)
        self.out += content

    def exactly(self, value: Sized, length: int, at: str) -> None:
        if len(value) != length:
            detail = f"expected a length of {length}, found {len(value)}"
            raise self.fault("WrongLength", detail, at)

    def row(self, value: object, length: int, at: str) -> None:
        """Checks that `value` is a tuple or list with exactly `length` elements."""
        if not isinstance(value, (tuple, list)):
            raise self.wrong_type("tuple", value, at)
        self.exactly(value, length, at)

    def sequence(self, value: object, at: str) -> int:
        """Checks that `value` is a list or tuple, and returns its length."""
        if not isinstance(value, (list, tuple)):
            raise self.wrong_type("list", value, at)
        return len(value)

    def members(self, value: object, at: str) -> int:
        """Checks that `value` is a set, and returns its length."""
        if not isinstance(value, AbstractSet):
            raise self.wrong_type("set", value, at)
        return len(value)

    def mapping(self, value: object, at: str) -> int:
        """Checks that `value` is a mapping, and returns its length."""
        if not isinstance(value, (dict, Mapping)):
            raise self.wrong_type("dict", value, at)
        return len(value)
