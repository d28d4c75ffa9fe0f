"""The reader: the limits of one message, and the methods that read and validate its primitives.

The position in the message is not part of the reader. Each method, like each generated function,
takes the `offset` to read at, and returns the value together with the offset after it.
"""

from collections.abc import Callable
from functools import cached_property
from math import isnan
from typing import Literal, TypeAlias, TypeVar

from .api import Limits, Pending
from .fault import Fault, bound_exceeded, out_of_memory, pending, unsupported_format
from .floats import F32, F64, f32_nan_of_bits
from .sort_keys import SortKeys

T = TypeVar("T")

# One non-ASCII character can make Python use this many bytes for every character of a string.
MAX_CHAR_SIZE = 4

# What a byte adds to a varint, by its position and then its value. A `u128` takes up to 19 bytes.
_VARINT_PARTS = [[low << 7 * position for low in range(0x80)] * 2 for position in range(19)]


class LimitsWithRemoved(Limits):
    """The limits for input that also has the fields that its format has removed.

    JSON is converted to such input.
    """


class Reader:
    # `format` and `probes` start as attributes of the class, so a short message need not set them.

    # The version number that the message starts with, if it is an envelope (a versioned payload).
    # Until that is read it is 0xFFFF, which counts as newer than every real version.
    format = 0xFFFF
    # The work that colliding keys have caused so far, in probes of a hash table.
    probes = 0

    def __init__(self, data: bytes, limits: Limits, memory_left: int) -> None:
        self.data = data
        # `entries_left` is how many more list, set and map entries the message may declare.
        # Each entry starts at a different byte, so the total cannot exceed the message's
        # length. Without this limit, nested lists could each claim the rest of the input.
        # The generated shortcut for a short list skips this check. A message that fails the
        # check runs out of bytes too, and is then read again with no shortcuts.
        self.end = self.entries_left = len(data)
        self.limits = limits
        self.levels_left = limits.max_depth
        self.memory_left = memory_left

    @property
    def with_removed(self) -> bool:
        return type(self.limits) is LimitsWithRemoved

    @cached_property
    def sort_keys(self) -> SortKeys:
        return {}

    def unexpected_end(self, at: str) -> Fault:
        return Fault("UnexpectedEnd", "unexpected end of input", self.end, at)

    def unknown_variant(self, start: int, name: str, index: int, at: str) -> Fault:
        return Fault("UnknownVariant", f"unknown variant {index} of {name}", start, at)

    def unknown_value(self, start: int, name: str, value: int, at: str) -> Fault:
        return Fault("UnknownValue", f"unknown value {value} of {name}", start, at)

    def pending(self, offset: int, part: str, work: str, at: str) -> Pending:
        raise pending(part, work, offset, at)

    def charge(self, offset: int, size: int, at: str) -> None:
        """Counts `size` bytes against the memory limit."""
        self.memory_left -= size
        if self.memory_left < 0:
            raise out_of_memory(offset, at)

    def version(self, offset: int, oldest: int, current: int, at: str) -> tuple[int, int]:
        """Reads the version number that starts an envelope (a versioned payload).

        The number must be from `oldest` to `current`. The value returned is `current`,
        because a decoded value is always migrated to the current version.
        """
        self.format, offset = self.unsigned(offset, 16, at)
        if not oldest <= self.format <= current:
            raise unsupported_format(self.format, oldest, current, at)
        return current, offset

    def u8(self, offset: int, at: str) -> tuple[int, int]:
        if offset >= self.end:
            raise self.unexpected_end(at)
        return self.data[offset], offset + 1

    def boolean(self, offset: int, at: str) -> tuple[bool, int]:
        if offset >= self.end:
            raise self.unexpected_end(at)
        if (byte := self.data[offset]) > 1:
            raise Fault("BadBool", "invalid bool", offset, at)
        return byte == 1, offset + 1

    def is_some(self, offset: int, at: str) -> bool:
        """Returns whether the option whose one-byte tag is at `offset` has a value."""
        if offset >= self.end:
            raise self.unexpected_end(at)
        if (byte := self.data[offset]) > 1:
            raise Fault("BadOptionTag", "invalid option tag", offset, at)
        return byte == 1

    def is_ok(self, offset: int, at: str) -> tuple[bool, int]:
        index, end = self.unsigned(offset, 32, at)
        if index > 1:
            raise self.unknown_variant(offset, "Result", index, at)
        return index == 0, end

    def unsigned(self, offset: int, bits: int, at: str) -> tuple[int, int]:
        """Reads a varint for an unsigned integer type of `bits` bits."""
        if offset < self.end and (byte := self.data[offset]) < 0x80:
            return byte, offset + 1
        value = 0
        longest = self.data[offset : offset + bits // 7 + 1]
        for position, byte in enumerate(longest):
            value += _VARINT_PARTS[position][byte]
            if byte < 0x80:
                if value >> bits:
                    break
                return value, offset + position + 1
        else:
            # Every byte had its continuation bit set. If the input ran out before the type's
            # longest varint, the varint is truncated. Otherwise it is too large.
            if 7 * len(longest) < bits:
                raise self.unexpected_end(at)
        raise Fault("BadVarint", "varint too large for its type", offset, at)

    def signed(self, offset: int, bits: int, at: str) -> tuple[int, int]:
        zigzag, offset = self.unsigned(offset, bits, at)
        return (zigzag >> 1) ^ -(zigzag & 1), offset

    def fixed(
        self, offset: int, bits: int, signed: bool, order: Literal["little", "big"], at: str
    ) -> tuple[int, int]:
        """Reads a fixed-width integer."""
        end = offset + bits // 8
        if end > self.end:
            raise self.unexpected_end(at)
        return int.from_bytes(self.data[offset:end], order, signed=signed), end

    def nonzero(self, offset: int, read: tuple[int, int], at: str) -> tuple[int, int]:
        """Checks the integer that was `read` at `offset`."""
        if read[0] == 0:
            raise Fault("UnexpectedZero", "zero for a nonzero integer", offset, at)
        return read

    def f32(self, offset: int, at: str) -> tuple[float, int]:
        end = offset + 4
        if end > self.end:
            raise self.unexpected_end(at)
        (value,) = F32.unpack_from(self.data, offset)
        if isnan(value):
            return f32_nan_of_bits(int.from_bytes(self.data[offset:end], "little")), end
        return value, end

    def f64(self, offset: int, at: str) -> tuple[float, int]:
        end = offset + 8
        if end > self.end:
            raise self.unexpected_end(at)
        return F64.unpack_from(self.data, offset)[0], end

    def length(self, offset: int, at: str, bound: int | None, max_length: int) -> tuple[int, int]:
        """Reads a length prefix, and fails if it is too large.

        The length must not exceed `bound` (the contract's maximum, if any),
        `max_length`, or the number of bytes left.
        """
        length, start = self.unsigned(offset, 64, at)
        if bound is not None and length > bound:
            raise bound_exceeded(length, bound, offset, at)
        if length > max_length or start + length > self.end:
            detail = f"length {length} runs past the end of the input"
            raise Fault("LengthTooLong", detail, offset, at)
        return length, start

    def count(self, offset: int, size: int, at: str, bound: int | None = None) -> tuple[int, int]:
        """Reads the number of entries in a list, set or map.

        Counts `size` bytes for each entry against the memory limit.
        """
        count, offset = self.length(offset, at, bound, self.entries_left)
        self.entries_left -= count
        self.charge(offset, count * size, at)
        return count, offset

    def string(self, offset: int, at: str, bound: int | None = None) -> tuple[str, int]:
        length, start = self.length(offset, at, bound, self.end)
        end = start + length
        content = self.data[start:end]
        self.charge(end, length if content.isascii() else MAX_CHAR_SIZE * length, at)
        try:
            return content.decode(), end
        except UnicodeDecodeError as error:
            raise Fault("BadUtf8", "invalid UTF-8", start + error.start, at) from None

    def char(self, offset: int, at: str) -> tuple[str, int]:
        length, start = self.length(offset, at, None, self.end)
        content, end = self.byte_array(start, length, at)
        text = content[:4].decode(errors="ignore")
        if len(text) != 1 or text.encode() != content:
            raise Fault("BadChar", "invalid char", offset, at)
        return text, end

    def byte_list(self, offset: int, at: str, bound: int | None = None) -> tuple[bytes, int]:
        length, start = self.length(offset, at, bound, self.end)
        self.charge(start, length, at)
        return self.data[start : start + length], start + length

    def byte_array(self, offset: int, length: int, at: str) -> tuple[bytes, int]:
        end = offset + length
        if end > self.end:
            raise self.unexpected_end(f"{at}[{self.end - offset}]")
        return self.data[offset:end], end

    def rest(self, at: str) -> tuple[bytes, int]:
        """Reads the whole input, for a payload that is just raw bytes."""
        self.charge(0, self.end, at)
        return self.data, self.end

    def records(self, length: int, size: int, at: str) -> int:
        """Returns the number of records in a payload made of fixed-size records.

        Each record takes `length` bytes of input, and counts as `size` bytes against the
        memory limit.
        """
        count, extra = divmod(self.end, length)
        if extra:
            detail = f"{self.end} bytes are not a whole number of {length}-byte records"
            raise Fault("PartialRecord", detail, self.end - extra, at)
        self.charge(0, count * size, at)
        return count


Read: TypeAlias = Callable[[Reader, bytes, int, str], tuple[T, int]]
"""A generated function that reads a `T`.

It takes the reader, the bytes that its shortcuts read from, an offset and a path.
"""

ReadVariant: TypeAlias = Callable[[Reader, bytes, int], tuple[T, int]]
"""A generated function that reads a variant after its tag. Its enum's function adds the path."""

new = object.__new__
"""Creates an object without calling its `__init__`, which is slower than setting each attribute."""
