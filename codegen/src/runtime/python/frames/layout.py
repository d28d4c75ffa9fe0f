"""Adding and checking the CRC and framing around a frame's header and body."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from ..api import Buffer
from ..errors import FrameError
from ..messages import as_bytes
from ..writer import Writer
from . import cobs
from .crc import Crc

Framing: TypeAlias = Literal[
    "cobs", "varint", "u16le", "u16be", "u32le", "u32be", "none"
]

FIXED_LENGTHS: dict[Framing, tuple[int, Literal["little", "big"]]] = {
    "u16le": (2, "little"),
    "u16be": (2, "big"),
    "u32le": (4, "little"),
    "u32be": (4, "big"),
}


def too_long() -> FrameError:
    return FrameError("frame too long for the channel's max_frame", "TooLong")


@dataclass(frozen=True)
class Layout:
    framing: Framing
    max_frame: int
    """The maximum total length of a frame's header, body and CRC."""
    crc: Crc | None = None

    def seal(self, data: Buffer) -> bytes:
        """Adds the CRC and framing to an encoded header and body."""
        content = as_bytes(data)
        if len(content) + (self.crc.length if self.crc else 0) > self.max_frame:
            raise too_long()
        if self.crc:
            content += self.crc.of(content)
        if self.framing == "cobs":
            return cobs.encode(content)
        prefix = Writer(0)
        if self.framing == "varint":
            prefix.varint(len(content))
        elif self.framing != "none":
            prefix.out += len(content).to_bytes(*FIXED_LENGTHS[self.framing])
        return bytes(prefix.out) + content

    def open(self, data: Buffer) -> bytes:
        """Returns the header and body in `data`, after checking its length and CRC.

        `data` is one frame, with its COBS encoding or length prefix already removed.
        """
        frame = as_bytes(data, self.max_frame + 1)
        if len(frame) > self.max_frame:
            raise too_long()
        if not self.crc:
            return frame
        content, crc = frame[: -self.crc.length], frame[-self.crc.length :]
        if self.crc.of(content) != crc:
            raise FrameError("bad CRC", "BadCrc")
        return content
