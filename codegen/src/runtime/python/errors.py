"""The errors that callers see. A later release may add kinds."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

DecodeErrorKind: TypeAlias = Literal[
    "UnexpectedEnd",
    "LengthTooLong",
    "TrailingBytes",
    "PartialRecord",
    "BadVarint",
    "BadBool",
    "BadOptionTag",
    "BadUtf8",
    "BadChar",
    "BoundExceeded",
    "UnexpectedZero",
    "UnknownVariant",
    "UnknownValue",
    "UnsupportedFormat",
    "Pending",
    "TooDeep",
    "InputTooLarge",
    "TooMuchMemory",
]

EncodeErrorKind: TypeAlias = Literal[
    "WrongType",
    "MissingField",
    "WrongLength",
    "OutOfRange",
    "BadUtf8",
    "BadChar",
    "BoundExceeded",
    "UnexpectedZero",
    "DuplicateKey",
    "Pending",
    "UnsupportedFormat",
    "VariantNotInFormat",
    "ValueNotInFormat",
    "TooDeep",
]

FrameErrorKind: TypeAlias = Literal[
    "TooLong",
    "BadFraming",
    "CutOff",
    "BadCrc",
    "BadHeader",
    "UnknownId",
    "BadPayload",
]


@dataclass(eq=False)
class _Error(ValueError):
    message: str

    def __str__(self) -> str:
        return self.message


@dataclass(eq=False)
class DecodeError(_Error):
    """A fault in a message."""

    kind: DecodeErrorKind
    offset: int
    """The offset of the fault from the start of the message."""
    path: str
    """The way from the root to the faulty value, such as `tree.VBox.children[3]`."""


@dataclass(eq=False)
class EncodeError(_Error):
    """A value that does not fit its shape."""

    kind: EncodeErrorKind
    offset: int
    """How many bytes came before the faulty value."""
    path: str
    """The way from the root to the faulty value, such as `tree.VBox.children[3]`."""


@dataclass(eq=False)
class FrameError(_Error):
    """A bad frame."""

    kind: FrameErrorKind
    cause: DecodeError | None = None
    """For `BadHeader` and `BadPayload`, the fault in that part."""
