"""The public error classes of clients. A later release may add error kinds."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

CallErrorKind: TypeAlias = Literal[
    "FrameTooLong",
    "FrameTooShort",
    "DeserFailed",
    "SerFailed",
    "UnknownKey",
    "FailedToSpawn",
    "KeyTooSmall",
    "Unreadable",
    "AmbiguousKey",
]


@dataclass(eq=False)
class CallError(Exception):
    """The error with which a postcard-rpc server answered a call."""

    message: str
    kind: CallErrorKind
    """The variant of postcard-rpc's `WireError`, or one of two kinds that the client gives.

    `Unreadable` is an error that does not decode. `AmbiguousKey` is a frame that could be the
    reply or something else, since the server shortens both keys to the same bytes.
    """
    len: int | None = None
    """For `FrameTooLong` and `FrameTooShort`, the length of the frame that the server got."""
    max: int | None = None
    """For `FrameTooLong`, the length of the longest frame that the server takes."""

    def __str__(self) -> str:
        return self.message


class LinkClosedError(ConnectionError):
    """The error for using a link that is closed.

    If the link was lost, `__cause__` is the I/O error, or an `EOFError` for the end of the
    stream. It is `None` if the client or the subscription was closed.
    """


def link_closed(cause: BaseException | None) -> LinkClosedError:
    if cause is None:
        return LinkClosedError("the client is closed")
    error = LinkClosedError(f"the link was lost: {str(cause) or type(cause).__name__}")
    error.__cause__ = cause
    return error
