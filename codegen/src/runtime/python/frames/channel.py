"""Decoding the frames of a channel."""

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from ..api import Buffer, Limits
from ..errors import DecodeError, FrameError
from ..messages import as_bytes, decode
from ..reader import Reader
from .deframer import Deframed, Deframer
from .layout import Layout, too_long

Frame = TypeVar("Frame")
Header = TypeVar("Header")


def split(
    content: bytes, limits: Limits, read: Callable[[Reader, str], Header]
) -> tuple[Header, bytes]:
    """Decodes the header at the front of a frame's `content`.

    Returns the header, and the payload bytes that follow it.
    """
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
    """Decodes one channel's frames from a byte stream that arrives in chunks of any size.

    The reader does no I/O. Create one with a channel's `reader` function.
    """

    content: bytes = b""
    """The header and payload of the frame just yielded, even if they failed to decode.

    Empty unless that frame's framing, length and CRC were valid.
    """

    def __init__(
        self, layout: Layout, limits: Limits, read: Callable[[bytes, Limits], Frame]
    ) -> None:
        self._layout = layout
        self._limits = limits
        self._read = read
        self._deframer = Deframer(layout)

    def feed(self, data: Buffer) -> Iterator[Frame | FrameError]:
        """Consumes all of `data`, and returns an iterator over the frames that it completes.

        An invalid frame is yielded as a `FrameError`, and the stream continues. Frames are
        decoded lazily, because the memory limit applies to each frame and one chunk may hold
        many frames.
        """
        return map(self._decode, self._deframer.feed(as_bytes(data)))

    def finish(self) -> None:
        """Marks the end of the stream or a pause in it, so that the next byte starts a frame.

        Raises a `FrameError` of the kind `CutOff` if an incomplete frame was discarded.
        """
        self.content = b""
        if self._deframer.reset():
            raise FrameError("the stream ends inside a frame", "CutOff")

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
