"""What a client needs of a transport, and how long it waits for one."""

from math import isnan
from threading import TIMEOUT_MAX
from typing import Protocol

READ_LENGTH = 1 << 16

POLL_SECONDS = 0.05
"""The longest that a read waits, if nothing can interrupt it when the client closes."""

CLOSE_SECONDS = 2.0
"""The longest that closing a client waits for a transport that is stuck."""


def seconds(timeout: float) -> float:
    """Returns `timeout` within the range that locks and timers take."""
    if isnan(timeout):
        raise ValueError("a timeout cannot be NaN")
    return max(0, min(timeout, TIMEOUT_MAX / 2))


class ByteStream(Protocol):
    """A binary file, or anything like one, such as a pyserial port."""

    def read(self, size: int, /) -> bytes | None: ...

    def write(self, data: bytes, /) -> int | None: ...

    def close(self) -> object: ...


class PacketTransport(Protocol):
    """A link that keeps packets apart, such as USB bulk.

    One thread sends while another receives. An exception from either means that the link is lost.
    """

    def send_packet(self, packet: bytes, /) -> None:
        """Sends the whole packet."""

    def receive_packet(self, timeout: float, /) -> bytes | None:
        """Returns the next packet, or `None` if there is none within `timeout` seconds."""

    def close(self) -> None:
        """Releases the link, and ends a `send_packet` that is stuck."""


class AsyncPacketTransport(Protocol):
    """A link for asyncio that keeps packets apart, such as a WebSocket.

    One task sends while another receives. An exception from either means that the link is lost.
    """

    async def send_packet(self, packet: bytes, /) -> None:
        """Sends the whole packet."""

    async def receive_packet(self) -> bytes:
        """Waits for the next packet."""

    async def close(self) -> None:
        """Releases the link. Sending and receiving have been cancelled by then."""
