"""The tables with which a generated module describes its service.

An address is a message's id or its postcard-rpc key. It is 0 if the service has neither.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

from ..api import Limits
from ..frames import Layout, split
from ..reader import Read

Sent = TypeVar("Sent")
Received = TypeVar("Received")

WireAddress: TypeAlias = int | bytes
"""An address as a received header has it: an id, or the bytes of a key that may be folded."""


@dataclass(frozen=True, eq=False)
class Call(Generic[Sent, Received]):
    name: str
    to_server: int
    encode: Callable[[Sent], bytes]
    to_client: int
    decode: Callable[[bytes, Limits], Received]


@dataclass(frozen=True, eq=False)
class TopicToServer(Generic[Sent]):
    name: str
    to_server: int
    encode: Callable[[Sent], bytes]


@dataclass(frozen=True, eq=False)
class TopicToClient(Generic[Received]):
    name: str
    to_client: int
    decode: Callable[[bytes, Limits], Received]


Outgoing: TypeAlias = Call[Any, Any] | TopicToServer[Any]
Incoming: TypeAlias = Call[Any, Any] | TopicToClient[Any]


class HeaderCodec(Protocol):
    """Writes and reads what comes before the body of a frame."""

    @property
    def max_sequence(self) -> int:
        """The greatest sequence number that a call may have, or 0 if calls have none."""

    def join(self, address: int, number: int, body: bytes) -> bytes: ...

    def split(self, content: bytes, limits: Limits) -> tuple[WireAddress, int, bytes]:
        """Returns a frame's address, sequence number and body, or raises a `FrameError`."""

    def wire_forms(self, address: int) -> Sequence[WireAddress]:
        """Returns each form in which a received header may have `address`."""


@dataclass(frozen=True)
class Header:
    """The header that a contract gives a service. By default it has no bytes."""

    write: Callable[[int, int], bytes] = lambda _address, _number: b""
    read: Read[tuple[int, int]] = lambda _r, _data, offset, _at: ((0, 0), offset)
    max_sequence: int = 0

    def join(self, address: int, number: int, body: bytes) -> bytes:
        return self.write(address, number) + body

    def split(self, content: bytes, limits: Limits) -> tuple[WireAddress, int, bytes]:
        (address, number), body = split(content, limits, self.read)
        return address, number, body

    def wire_forms(self, address: int) -> Sequence[WireAddress]:
        return [address]


@dataclass(frozen=True)
class Service:
    name: str
    layout: Layout
    header: HeaderCodec
    members: Sequence[Outgoing | Incoming]
