"""Finding frame boundaries in a byte stream that arrives in chunks of any size."""

import copy
from collections import deque
from typing import Literal, TypeAlias

from . import cobs
from .layout import FIXED_LENGTHS, Layout

Deframed: TypeAlias = bytes | Literal["TooLong", "BadFraming"]


class Deframer:
    """The state machine that splits a stream into frames, and removes their framing.

    It queues the chunks of the stream, and reads only as far as the frame that is asked for.
    """

    def __init__(self, layout: Layout) -> None:
        self._framing = layout.framing
        self._max_frame = layout.max_frame
        # The maximum number of bytes that are buffered for one frame.
        self._max_length = layout.max_frame
        if layout.framing == "cobs":
            self._max_length = cobs.max_encoded_length(layout.max_frame)
        self.chunks: deque[bytes] = deque()
        # The offset of the next unread byte in the first chunk.
        self._at = 0
        self.state: Literal["start", "content", "skipping"] = "start"
        # The bytes received so far of the current length prefix or frame. The buffer grows
        # only as bytes arrive, so a large length prefix alone allocates nothing.
        self._taken = bytearray()
        # The number of bytes of a length-prefixed frame that have not arrived yet.
        self._left = 0
        # The number of bytes that were discarded from frames that are too long: in all, and
        # of the current frame.
        self.skipped = self.skipped_of_frame = 0

    def is_inside_frame(self) -> bool:
        return self.state != "start" or bool(self._taken)

    def next(self) -> Deframed | None:
        """Returns the next frame or framing error, or `None` once the queue is used up."""
        found = None
        while found is None and self.chunks:
            data = self.chunks[0]
            if self._framing == "cobs":
                found = self._read_cobs(data)
            elif self.state == "start":
                found = self._read_length_byte(data)
            else:
                found = self._read_content(data)
            if self._at == len(data):
                self.chunks.popleft()
                self._at = 0
        return found

    def at_end(self) -> "Deframer":
        """Returns a copy of this deframer that has read the whole queue."""
        ahead = copy.deepcopy(self)
        while ahead.next() is not None:
            pass
        return ahead

    def _start_frame(self) -> None:
        self.state = "start"
        self._taken.clear()

    def _start_skipping(self) -> None:
        self.state = "skipping"
        self.skipped_of_frame = len(self._taken)
        self.skipped += len(self._taken)
        self._taken.clear()

    def _take(self, data: bytes, end: int) -> None:
        """Consumes `data` up to `end`, as part of the current frame."""
        if self.state == "skipping":
            self.skipped += end - self._at
            self.skipped_of_frame += end - self._at
        else:
            self._taken += data[self._at : end]
        self._at = end

    def _read_cobs(self, data: bytes) -> Deframed | None:
        zero = data.find(0, self._at)
        end = len(data) if zero < 0 else zero
        if self.state != "skipping" and len(self._taken) + end - self._at > self._max_length:
            self._start_skipping()
            self._take(data, end)
            return "TooLong"
        self._take(data, end)
        if zero < 0:
            return None
        self._at += 1
        found: Deframed | None = None
        if self._taken:
            content = cobs.decode(self._taken)
            if content is None:
                found = "BadFraming"
            elif len(content) > self._max_frame:
                self.skipped += len(self._taken)
                found = "TooLong"
            else:
                found = content
        self._start_frame()
        return found

    def _read_length_byte(self, data: bytes) -> Deframed | None:
        byte = data[self._at]
        self._at += 1
        taken = self._taken
        taken.append(byte)
        if self._framing != "varint":
            width, order = FIXED_LENGTHS[self._framing]
            if len(taken) < width:
                return None
            self._left = int.from_bytes(taken, order)
        elif len(taken) == 10 and byte > 1:
            # The tenth byte of a 64-bit varint may hold only one bit.
            self._start_frame()
            return "BadFraming"
        elif byte >= 0x80:
            return None
        else:
            self._left = sum((it & 0x7F) << 7 * index for index, it in enumerate(taken))
        taken.clear()
        if self._left > self._max_length:
            self._start_skipping()
            return "TooLong"
        if not self._left:
            return b""
        self.state = "content"
        return None

    def _read_content(self, data: bytes) -> Deframed | None:
        end = min(len(data), self._at + self._left)
        self._left -= end - self._at
        self._take(data, end)
        if self._left:
            return None
        content = bytes(self._taken) if self.state == "content" else None
        self._start_frame()
        return content
