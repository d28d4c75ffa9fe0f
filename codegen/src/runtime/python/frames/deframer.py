"""Finding frame boundaries in a byte stream that arrives in chunks of any size."""

from typing import Literal, TypeAlias

from . import cobs
from .layout import FIXED_LENGTHS, Layout

Deframed: TypeAlias = bytes | Literal["TooLong", "BadFraming"]


class Deframer:
    """The state machine that splits a stream into frames, and removes their framing."""

    def __init__(self, layout: Layout) -> None:
        self._framing = layout.framing
        # The maximum number of bytes that are buffered for one frame.
        self._max_length = layout.max_frame
        if layout.framing == "cobs":
            self._max_length = cobs.max_encoded_length(layout.max_frame)
        self._state: Literal["start", "content", "skipping"] = "start"
        # The bytes received so far of the current length prefix or frame. The buffer grows
        # only as bytes arrive, so a large length prefix alone allocates nothing.
        self._taken = bytearray()
        # The number of bytes of a length-prefixed frame that have not arrived yet.
        self._left = 0

    def reset(self) -> bool:
        """Resets the state, and returns whether an incomplete frame was discarded."""
        was_inside_frame = self._state == "content" or bool(self._taken)
        self._state = "start"
        self._taken.clear()
        return was_inside_frame

    def feed(self, data: bytes) -> list[Deframed]:
        found: list[Deframed] = []
        at = 0
        while at < len(data):
            if self._framing == "cobs":
                at = self._feed_cobs(data, at, found)
            elif self._state == "start":
                self._feed_length_byte(data[at], found)
                at += 1
            else:
                at = self._feed_content(data, at, found)
        return found

    def _feed_cobs(self, data: bytes, at: int, found: list[Deframed]) -> int:
        zero = data.find(0, at)
        end = len(data) if zero < 0 else zero
        if self._state != "skipping" and len(self._taken) + end - at > self._max_length:
            found.append("TooLong")
            self._state = "skipping"
            self._taken.clear()
        if self._state != "skipping":
            self._taken += data[at:end]
        if zero < 0:
            return end
        if self._taken:
            content = cobs.decode(self._taken)
            found.append("BadFraming" if content is None else content)
        self.reset()
        return zero + 1

    def _feed_length_byte(self, byte: int, found: list[Deframed]) -> None:
        taken = self._taken
        taken.append(byte)
        if self._framing != "varint":
            width, order = FIXED_LENGTHS[self._framing]
            if len(taken) < width:
                return
            self._left = int.from_bytes(taken, order)
        elif len(taken) == 10 and byte > 1:
            # The tenth byte of a 64-bit varint may hold only one bit.
            found.append("BadFraming")
            self.reset()
            return
        elif byte >= 0x80:
            return
        else:
            self._left = sum((it & 0x7F) << 7 * index for index, it in enumerate(taken))
        taken.clear()
        if self._left > self._max_length:
            found.append("TooLong")
            self._state = "skipping"
        elif self._left:
            self._state = "content"
        else:
            found.append(b"")

    def _feed_content(self, data: bytes, at: int, found: list[Deframed]) -> int:
        end = min(len(data), at + self._left)
        self._left -= end - at
        if self._state == "content":
            self._taken += data[at:end]
        if not self._left:
            if self._state == "content":
                found.append(bytes(self._taken))
            self.reset()
        return end
