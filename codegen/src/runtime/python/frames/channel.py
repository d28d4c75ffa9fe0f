"""Decoding the frames of a channel."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from ..api import Buffer, Limits
from ..errors import DecodeError, FrameError
from ..messages import as_bytes, decode
from ..reader import Read, Reader
from .deframer import Deframed, Deframer
from .layout import Layout, too_long

Frame = TypeVar("Frame")
Header = TypeVar("Header")


def split(content: bytes, limits: Limits, read: Read[Header]) -> tuple[Header, bytes]:
    """Decodes the header at the front of a frame's `content`.

    Returns the header, and the payload bytes that follow it.
    """

    def read_both(r: Reader, data: bytes, offset: int, at: str) -> tuple[tuple[Header, bytes], int]:
        header, offset = read(r, data, offset, at)
        return (header, content[offset:]), offset

    try:
        return decode(content, limits, read_both, True)
    except DecodeError as error:
        raise FrameError(f"bad header: {error}", "BadHeader", error) from None


def unknown_id(number: int) -> FrameError:
    return FrameError(f"unknown id {number}; the sender may be newer", "UnknownId")


def read_content(
    content: bytes, limits: Limits, read: Callable[[bytes, Limits], Frame]
) -> Frame:
    try:
        return read(content, limits)
    except DecodeError as error:
        raise FrameError(f"bad payload: {error}", "BadPayload", error) from None


class FrameReader(Generic[Frame]):
    """Decodes one channel's frames from a byte stream that arrives in chunks of any size.

    The reader does no I/O. Create one with a channel's `reader` function.
    """

    content: bytes = b""
    """The header and body of the frame just yielded, even if they failed to decode.

    Empty unless that frame's framing, length and CRC were valid.
    """

    def __init__(
        self, layout: Layout, limits: Limits, read: Callable[[bytes, Limits], Frame]
    ) -> None:
        self._layout = layout
        self._limits = limits
        self._read = read
        # A deframer for each part of the stream that has unread bytes, oldest first. `finish`
        # ends one part and starts the next.
        self._parts = deque([Deframer(layout)])
        # The bytes that are skipped in the parts that `finish` has ended.
        self._skipped_earlier = 0

    @property
    def skipped(self) -> int:
        """The total number of bytes that were discarded from frames that are too long."""
        return self._skipped_earlier + self._parts[-1].skipped

    def feed(self, data: Buffer) -> Iterator[Frame | FrameError]:
        """Adds `data` to the stream, and returns an iterator over the frames not yet taken.

        An invalid frame is yielded as a `FrameError`, and the stream continues. If you stop
        iterating early, the next `feed` yields the remaining frames first. `data` is copied
        unless it is `bytes`, so you may reuse a buffer.
        """
        if chunk := data if type(data) is bytes else as_bytes(data):
            self._parts[-1].chunks.append(chunk)
        return self._frames()

    def finish(self) -> None:
        """Marks the end of the stream or a pause in it, so that the next byte starts a frame.

        Complete frames that have not been taken yet are kept. Raises a `FrameError` of the kind
        `CutOff` if part of a frame is dropped, or `Skipped` if that frame is too long.
        """
        self.content = b""
        end = self._parts[-1].at_end() if self._parts[-1].chunks else self._parts.pop()
        self._skipped_earlier += end.skipped
        self._parts.append(Deframer(self._layout))
        if end.state == "skipping":
            message = "the stream ends inside a frame that is too long"
            raise FrameError(f"{message}; bytes skipped: {end.skipped_of_frame}", "Skipped")
        if end.is_inside_frame():
            raise FrameError("the stream ends inside a frame", "CutOff")

    def _frames(self) -> Iterator[Frame | FrameError]:
        while True:
            if (found := self._parts[0].next()) is not None:
                yield self._decode(found)
            elif len(self._parts) > 1:
                self._parts.popleft()
            else:
                return

    def _decode(self, found: Deframed) -> Frame | FrameError:
        self.content = b""
        if not isinstance(found, bytes):
            is_long = found == "TooLong"
            return too_long() if is_long else FrameError("malformed framing", found)
        try:
            self.content = self._layout.open(found)
            return read_content(self.content, self._limits, self._read)
        except FrameError as error:
            return error
