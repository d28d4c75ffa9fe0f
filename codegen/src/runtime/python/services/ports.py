"""Adapters that give each kind of blocking port the same methods."""

import io
import select
import socket
import time
from contextlib import suppress
from typing import Any, Protocol, TypeAlias

from .transports import POLL_SECONDS, READ_LENGTH, ByteStream, PacketTransport

Port: TypeAlias = socket.socket | ByteStream | PacketTransport


class Adapter(Protocol):
    def read(self) -> bytes | None:
        """Returns a packet, the bytes that have come, or `None` if there is nothing yet."""

    def write(self, data: bytes) -> int:
        """Returns how many bytes were written, which is all of a packet."""

    def interrupt(self) -> None:
        """Ends the read and the write that are under way, if the port can."""


def is_stream(port: Port) -> bool:
    if isinstance(port, socket.socket):
        return port.type == socket.SOCK_STREAM
    return not hasattr(port, "send_packet")


def adapt(port: Port) -> Adapter:
    if isinstance(port, socket.socket):
        return _Socket(port)
    if not is_stream(port):
        return _Packets(port)
    if isinstance(port, io.TextIOBase) or not (hasattr(port, "read") and hasattr(port, "write")):
        expected = "a socket, a serial port, a binary stream or a packet transport"
        raise TypeError(f"expected {expected}, found {type(port).__name__}")
    # `hasattr` would run pyserial's property, which does I/O.
    return _Serial(port) if "in_waiting" in dir(port) else _File(port)


def _end_of_stream() -> EOFError:
    return EOFError("the other end closed it")


class _Socket:
    def __init__(self, port: socket.socket) -> None:
        self._port = port
        self._is_datagrams = port.type == socket.SOCK_DGRAM
        # Not every system lets `shutdown` wake a thread that waits for a datagram.
        port.settimeout(POLL_SECONDS if self._is_datagrams else None)
        # Otherwise TCP would hold a frame back until the one before it is acknowledged.
        with suppress(OSError):
            port.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def read(self) -> bytes | None:
        if self._is_datagrams:
            with suppress(TimeoutError):
                return self._port.recv(READ_LENGTH)
            return None
        if data := self._port.recv(READ_LENGTH):
            return data
        raise _end_of_stream()

    def write(self, data: bytes) -> int:
        try:
            return self._port.send(data)
        except TimeoutError:
            if self._is_datagrams:
                return 0
            raise

    def interrupt(self) -> None:
        self._port.shutdown(socket.SHUT_RDWR)


class _Serial:
    """A pyserial port. Its `read(n)` waits for all `n` bytes, and returns fewer on a timeout."""

    def __init__(self, port: Any) -> None:
        self._port = port
        # A port from `serial_for_url` may have no way to cancel a read.
        port.timeout = POLL_SECONDS
        # When a write times out, pyserial does not say how much of the frame it has written.
        if getattr(port, "write_timeout", None) is not None:
            port.write_timeout = None

    def read(self) -> bytes | None:
        return bytes(self._port.read(self._port.in_waiting or 1)) or None

    def write(self, data: bytes) -> int:
        count: int | None = self._port.write(data)
        return len(data) if count is None else count

    def interrupt(self) -> None:
        for name in ("cancel_read", "cancel_write"):
            if hasattr(self._port, name):
                getattr(self._port, name)()


class _File:
    def __init__(self, port: Any) -> None:
        self._port = port
        self._is_raw = isinstance(port, io.RawIOBase)
        # Any other `read(n)` may wait for all `n` bytes, so it is asked for one at a time.
        returns_early = self._is_raw or hasattr(port, "read1")
        self._read = getattr(port, "read1", port.read)
        self._length = READ_LENGTH if returns_early else 1
        # Nothing can interrupt a read, so wait in `select` if the file allows it.
        self._is_selectable = False
        with suppress(OSError, TypeError, ValueError):
            select.select([port], [], [], 0)
            self._is_selectable = returns_early

    def read(self) -> bytes | None:
        if self._is_selectable and not select.select([self._port], [], [], POLL_SECONDS)[0]:
            return None
        data = self._read(self._length)
        if data is None:
            self._pause()
            return None
        if not data:
            raise _end_of_stream()
        return bytes(data)

    def write(self, data: bytes) -> int:
        count: int | None = self._port.write(data)
        if count is None and self._is_raw:
            self._pause()
            return 0
        if hasattr(self._port, "flush"):
            self._port.flush()
        return len(data) if count is None else count

    def _pause(self) -> None:
        """Waits a moment for a non-blocking file that was not ready."""
        time.sleep(0.001)

    def interrupt(self) -> None:
        pass


class _Packets:
    def __init__(self, port: Any) -> None:
        self._port: PacketTransport = port

    def read(self) -> bytes | None:
        packet = self._port.receive_packet(POLL_SECONDS)
        return None if packet is None else bytes(packet)

    def write(self, data: bytes) -> int:
        self._port.send_packet(data)
        return len(data)

    def interrupt(self) -> None:
        pass
