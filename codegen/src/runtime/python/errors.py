"""The public error classes. A later release may add error kinds."""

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
    "CollidingKeys",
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
    "Skipped",
    "BadCrc",
    "BadHeader",
    "UnknownId",
    "BadPayload",
]

JsonErrorKind: TypeAlias = Literal[
    "BadJson",
    "WrongType",
    "MissingField",
    "UnknownField",
    "DuplicateField",
    "UnknownVariant",
    "UnknownFlag",
    "WrongLength",
    "OutOfRange",
    "UnexpectedZero",
    "BadUtf8",
    "BadChar",
    "BadText",
    "BoundExceeded",
    "DuplicateKey",
    "Pending",
    "TooDeep",
    "InputTooLarge",
    "TooMuchMemory",
    "CollidingKeys",
    "BadFrame",
    "UnknownMessage",
    "TooLong",
]


@dataclass(eq=False)
class _Error(ValueError):
    message: str

    def __str__(self) -> str:
        return self.message


@dataclass(eq=False)
class DecodeError(_Error):
    """The error for a message that cannot be decoded."""

    kind: DecodeErrorKind
    offset: int
    """The byte offset of the error from the start of the message."""
    path: str
    """The path from the root to the invalid value, such as `tree.VBox.children[3]`."""


@dataclass(eq=False)
class EncodeError(_Error):
    """The error for encoding a value that does not fit its type in the contract."""

    kind: EncodeErrorKind
    offset: int
    """The number of bytes that were written before the invalid value."""
    path: str
    """The path from the root to the invalid value, such as `tree.VBox.children[3]`."""


@dataclass(eq=False)
class FrameError(_Error):
    """The error for a frame that cannot be read or written."""

    kind: FrameErrorKind
    cause: DecodeError | None = None
    """For `BadHeader` and `BadPayload`, the error from decoding that part."""


@dataclass(eq=False)
class JsonError(_Error):
    """The error for text that is not the JSON of a message or frame."""

    kind: JsonErrorKind
    path: str
    """The path from the root to the invalid value, such as `tree.VBox.children[3]`."""
