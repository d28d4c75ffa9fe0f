"""The reader: a cursor over one message, which validates it and enforces the limits."""

from math import isnan
from typing import Literal

from .api import Limits, Pending
from .fault import Fault, bound_exceeded, pending, unsupported_format
from .floats import F32, F64, f32_nan_of_bits
from .sort_keys import SortKeys


class LimitsWithRemoved(Limits):
    """The limits for input that also has the fields that its format has removed.

    JSON is converted to such input.
    """


class Reader:
    __slots__ = (
        "data",
        "end",
        "entries_left",
        "format",
        "levels_left",
        "memory_left",
        "offset",
        "probes",
        "sort_keys",
        "with_removed",
    )

    def __init__(self, data: bytes, limits: Limits) -> None:
        self.data = data
        self.offset = 0
        # `entries_left` is how many more list, set and map entries the message may declare.
        # Each entry starts at a different byte, so the total cannot exceed the message's
        # length. Without this limit, nested lists could each claim the rest of the input.
        self.end = self.entries_left = len(data)
        # The version number that the message starts with, if it is an envelope (a
        # versioned payload). Until that is read it is 0xFFFF, which counts as newer
        # than every real version.
        self.format = 0xFFFF
        self.with_removed = type(limits) is LimitsWithRemoved
        self.levels_left = limits.max_depth
        self.memory_left = limits.max_allocated_bytes
        # The work that colliding keys have caused so far, in probes of a hash table.
        self.probes = 0
        self.sort_keys: SortKeys = {}

    def unexpected_end(self, at: str) -> Fault:
        return Fault("UnexpectedEnd", "unexpected end of input", self.end, at)

    def unknown_variant(self, start: int, name: str, index: int, at: str) -> Fault:
        return Fault("UnknownVariant", f"unknown variant {index} of {name}", start, at)

    def unknown_value(self, start: int, name: str, value: int, at: str) -> Fault:
        return Fault("UnknownValue", f"unknown value {value} of {name}", start, at)

    def out_of_memory(self, at: str) -> Fault:
        detail = "value exceeds the memory limit (max_allocated_bytes)"
        return Fault("TooMuchMemory", detail, self.offset, at)

    def pending(self, part: str, work: str, at: str) -> Pending:
        raise pending(part, work, self.offset, at)

    def charge(self, size: int, at: str) -> None:
        """Counts `size` bytes against the memory limit."""
        self.memory_left -= size
        if self.memory_left < 0:
            raise self.out_of_memory(at)

    def enter(self, at: str) -> None:
        """Enters one level of recursion. The caller adds 1 to `levels_left` when it leaves."""
        self.levels_left -= 1
        if self.levels_left < 0:
            detail = "nesting exceeds the depth limit (max_depth)"
            raise Fault("TooDeep", detail, self.offset, at)

    def version(self, oldest: int, current: int, at: str) -> int:
        """Reads the version number that starts an envelope (a versioned payload).

        The number must be from `oldest` to `current`. Returns `current`, because a
        decoded value is always migrated to the current version.
        """
        self.format = self.unsigned(16, at)
        if not oldest <= self.format <= current:
            raise unsupported_format(self.format, oldest, current, at)
        return current

    def u8(self, at: str) -> int:
        offset = self.offset
        if offset >= self.end:
            raise self.unexpected_end(at)
        self.offset = offset + 1
        return self.data[offset]

    def boolean(self, at: str) -> bool:
        offset = self.offset
        if offset < self.end and (byte := self.data[offset]) < 2:
            self.offset = offset + 1
            return byte == 1
        self.u8(at)
        raise Fault("BadBool", "invalid bool", offset, at)

    def is_some(self, at: str) -> bool:
        offset = self.offset
        if offset < self.end and (byte := self.data[offset]) < 2:
            self.offset = offset + 1
            return byte == 1
        self.u8(at)
        raise Fault("BadOptionTag", "invalid option tag", offset, at)

    def is_ok(self, at: str) -> bool:
        start = self.offset
        index = self.unsigned(32, at)
        if index > 1:
            raise self.unknown_variant(start, "Result", index, at)
        return index == 0

    def unsigned(self, bits: int, at: str) -> int:
        """Reads a varint for an unsigned integer type of `bits` bits."""
        start = self.offset
        if start < self.end and (byte := self.data[start]) < 0x80:
            self.offset = start + 1
            return byte
        value = shift = 0
        for byte in self.data[start : start + bits // 7 + 1]:
            if byte < 0x80:
                value |= byte << shift
                if value >> bits:
                    break
                self.offset = start + shift // 7 + 1
                return value
            value |= (byte - 0x80) << shift
            shift += 7
        else:
            # Every byte had its continuation bit set. If the input ran out before the type's
            # longest varint, the varint is truncated. Otherwise it is too large.
            if shift < bits:
                raise self.unexpected_end(at)
        raise Fault("BadVarint", "varint too large for its type", start, at)

    def signed(self, bits: int, at: str) -> int:
        zigzag = self.unsigned(bits, at)
        return (zigzag >> 1) ^ -(zigzag & 1)

    def fixed(
        self, bits: int, signed: bool, order: Literal["little", "big"], at: str
    ) -> int:
        """Reads a fixed-width integer."""
        start = self.offset
        self.offset = end = start + bits // 8
        if end > self.end:
            raise self.unexpected_end(at)
        return int.from_bytes(self.data[start:end], order, signed=signed)

    def nonzero(self, start: int, value: int, at: str) -> int:
        if value == 0:
            raise Fault("UnexpectedZero", "zero for a nonzero integer", start, at)
        return value

    def f32(self, at: str) -> float:
        start = self.offset
        self.offset = end = start + 4
        if end > self.end:
            raise self.unexpected_end(at)
        value: float = F32.unpack_from(self.data, start)[0]
        if isnan(value):
            return f32_nan_of_bits(int.from_bytes(self.data[start:end], "little"))
        return value

    def f64(self, at: str) -> float:
        start = self.offset
        self.offset = start + 8
        if self.offset > self.end:
            raise self.unexpected_end(at)
        value: float = F64.unpack_from(self.data, start)[0]
        return value

    def length(self, at: str, bound: int | None, max_length: int) -> int:
        """Reads a length prefix, and fails if it is too large.

        The length must not exceed `bound` (the contract's maximum, if any),
        `max_length`, or the number of bytes left.
        """
        start = self.offset
        length = self.unsigned(64, at)
        if bound is not None and length > bound:
            raise bound_exceeded(length, bound, start, at)
        if length > max_length or self.offset + length > self.end:
            detail = f"length {length} runs past the end of the input"
            raise Fault("LengthTooLong", detail, start, at)
        return length

    def count(self, size: int, at: str, bound: int | None = None) -> int:
        """Reads the number of entries in a list, set or map.

        Counts `size` bytes for each entry against the memory limit.
        """
        offset = self.offset
        if offset < self.end and self.data[offset] == 0:
            self.offset = offset + 1
            return 0
        count = self.length(at, bound, self.entries_left)
        self.entries_left -= count
        self.charge(count * size, at)
        return count

    def string(self, at: str, bound: int | None = None) -> str:
        data = self.data
        start = self.offset + 1
        length = data[start - 1] if start <= self.end else 0x80
        if length >= 0x80 or bound is not None or start + length > self.end:
            length = self.length(at, bound, self.end)
            start = self.offset
        self.offset = end = start + length
        content = data[start:end]
        # One non-ASCII character can make Python use up to 4 bytes for every character.
        self.memory_left -= length if content.isascii() else 4 * length
        if self.memory_left < 0:
            raise self.out_of_memory(at)
        try:
            return content.decode()
        except UnicodeDecodeError as error:
            raise Fault("BadUtf8", "invalid UTF-8", start + error.start, at) from None

    def char(self, at: str) -> str:
        start = self.offset
        content = self.byte_array(self.length(at, None, self.end), at)
        text = content[:4].decode(errors="ignore")
        if len(text) != 1 or text.encode() != content:
            raise Fault("BadChar", "invalid char", start, at)
        return text

    def byte_list(self, at: str, bound: int | None = None) -> bytes:
        length = self.length(at, bound, self.end)
        self.charge(length, at)
        return self.byte_array(length, at)

    def byte_array(self, length: int, at: str) -> bytes:
        start = self.offset
        if start + length > self.end:
            raise self.unexpected_end(f"{at}[{self.end - start}]")
        self.offset = start + length
        return self.data[start : self.offset]

    def rest(self, at: str) -> bytes:
        """Returns the whole input, for a payload that is just raw bytes."""
        self.charge(self.end, at)
        return self.byte_array(self.end, at)

    def records(self, length: int, size: int, at: str) -> int:
        """Returns the number of records in a payload made of fixed-size records.

        Each record takes `length` bytes of input, and counts as `size` bytes against the
        memory limit.
        """
        count, extra = divmod(self.end, length)
        if extra:
            detail = f"{self.end} bytes are no whole number of {length}-byte records"
            raise Fault(
                "PartialRecord", f"{detail}: one is cut off", self.end - extra, at
            )
        self.charge(count * size, at)
        return count
