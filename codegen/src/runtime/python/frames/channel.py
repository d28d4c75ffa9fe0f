"""Reading the frames of a channel."""

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from ..api import Buffer, Limits
from ..errors import DecodeError, FrameError
from ..messages import as_bytes, decode
from ..reader import Reader
from .deframer import Deframer, Found
from .layout import Layout, too_long

Frame = TypeVar("Frame")
Header = TypeVar("Header")


def split(
    content: bytes, limits: Limits, read: Callable[[Reader, str], Header]
) -> tuple[Header, bytes]:
    """Reads the header at the front of `content`, and returns the payload's bytes too."""
    try:
        return decode(content, limits, lambda r, at: (read(r, at), content[r.offset :]), True)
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
    """Turns the bytes of a stream, in any pieces, into the frames of one channel.

    It does no I/O. A channel's `reader` makes one.
    """

    content: bytes = b""
    """The header and payload of the frame that was just given, even if they did not decode.

    It is empty unless that frame's framing, length and CRC were right.
    """

    def __init__(
        self, layout: Layout, limits: Limits, read: Callable[[bytes, Limits], Frame]
    ) -> None:
        self._layout = layout
        self._limits = limits
        self._read = read
        self._deframer = Deframer(layout)

    def feed(self, data: Buffer) -> Iterator[Frame | FrameError]:
        """Takes all of `data`, and gives each frame that it ends.

        A bad frame is an item, and the stream goes on. Frames are decoded one at a time, as
        they are asked for, since the memory limit is for each and one piece may hold many.
        """
        return map(self._decode, self._deframer.feed(as_bytes(data)))

    def finish(self) -> None:
        """Says that the stream has ended or paused, so that the next byte starts a frame.

        Raises a `FrameError` of the kind `CutOff`, if that drops part of a frame.
        """
        self.content = b""
        if self._deframer.reset():
            raise FrameError("the stream ends inside a frame", "CutOff")

    def _decode(self, found: Found) -> Frame | FrameError:
        self.content = b""
        if not isinstance(found, bytes):
            is_long = found == "TooLong"
            return too_long() if is_long else FrameError("malformed framing", found)
        try:
            self.content = self._layout.open(found)
            return read_content(self.content, self._limits, self._read)
        except FrameError as error:
            return error
