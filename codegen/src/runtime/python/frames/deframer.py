"""Finding frames in a stream that comes in any pieces."""

from typing import Literal, TypeAlias

from . import cobs
from .layout import FIXED_LENGTHS, Layout

Found: TypeAlias = bytes | Literal["TooLong", "BadFraming"]


class Deframer:
    def __init__(self, layout: Layout) -> None:
        self._framing = layout.framing
        # The most bytes of one frame that are kept.
        self._most = layout.max_frame
        if layout.framing == "cobs":
            self._most = cobs.longest(layout.max_frame)
        self._stage: Literal["start", "content", "skipping"] = "start"
        # What has come of this stage. A length that a sender claims allocates nothing.
        self._taken = bytearray()
        # How much of the content is still to come.
        self._left = 0

    def reset(self) -> bool:
        """Starts again, and says whether that drops part of a frame that was not reported."""
        was_in_a_frame = self._stage == "content" or bool(self._taken)
        self._stage = "start"
        self._taken.clear()
        return was_in_a_frame

    def feed(self, data: bytes) -> list[Found]:
        found: list[Found] = []
        at = 0
        while at < len(data):
            if self._framing == "cobs":
                at = self._up_to_a_zero(data, at, found)
            elif self._stage == "start":
                self._length_byte(data[at], found)
                at += 1
            else:
                at = self._by_length(data, at, found)
        return found

    def _up_to_a_zero(self, data: bytes, at: int, found: list[Found]) -> int:
        zero = data.find(0, at)
        end = len(data) if zero < 0 else zero
        if self._stage != "skipping" and len(self._taken) + end - at > self._most:
            found.append("TooLong")
            self._stage = "skipping"
            self._taken.clear()
        if self._stage != "skipping":
            self._taken += data[at:end]
        if zero < 0:
            return end
        if self._taken:
            content = cobs.decode(self._taken)
            found.append("BadFraming" if content is None else content)
        self.reset()
        return zero + 1

    def _length_byte(self, byte: int, found: list[Found]) -> None:
        taken = self._taken
        taken.append(byte)
        if self._framing != "varint":
            width, order = FIXED_LENGTHS[self._framing]
            if len(taken) < width:
                return
            self._left = int.from_bytes(taken, order)
        elif len(taken) == 10 and byte > 1:
            # The tenth byte of a varint has room for one bit.
            found.append("BadFraming")
            self.reset()
            return
        elif byte >= 0x80:
            return
        else:
            self._left = sum((it & 0x7F) << 7 * place for place, it in enumerate(taken))
        taken.clear()
        if self._left > self._most:
            found.append("TooLong")
            self._stage = "skipping"
        elif self._left:
            self._stage = "content"
        else:
            found.append(b"")

    def _by_length(self, data: bytes, at: int, found: list[Found]) -> int:
        end = min(len(data), at + self._left)
        self._left -= end - at
        if self._stage == "content":
            self._taken += data[at:end]
        if not self._left:
            if self._stage == "content":
                found.append(bytes(self._taken))
            self.reset()
        return end
