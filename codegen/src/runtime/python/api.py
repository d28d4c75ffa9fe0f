"""The public types that every generated package exports."""

from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

T_co = TypeVar("T_co", covariant=True)

Buffer: TypeAlias = bytes | bytearray | memoryview


@dataclass(frozen=True)
class Some(Generic[T_co]):
    """Wraps a present option's value when that value could itself be `None`.

    For example, `Some(None)` and `None` are different values of an `option<option<u8>>`.
    """

    value: T_co


@dataclass(frozen=True)
class Ok(Generic[T_co]):
    """The success case of a result."""

    value: T_co


@dataclass(frozen=True)
class Err(Generic[T_co]):
    """The error case of a result."""

    value: T_co


class Pending:
    """A placeholder for a part of a message that the contract does not describe yet.

    Reading or writing such a part is always an error.
    """


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Limits on the depth, size and memory use of one decoded message."""

    max_depth: int = 128
    """The maximum nesting depth of values of recursive types."""
    max_input_bytes: int = 64 << 20
    """The maximum length of a message in bytes."""
    max_allocated_bytes: int = 256 << 20
    """The maximum estimated bytes of memory that one decoded value may use."""


DEFAULT_LIMITS = Limits()
