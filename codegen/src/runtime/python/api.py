"""The types that every contract's package has."""

from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

T_co = TypeVar("T_co", covariant=True)

Buffer: TypeAlias = bytes | bytearray | memoryview


@dataclass(frozen=True)
class Some(Generic[T_co]):
    """A present option whose content could itself be `None`."""

    value: T_co


@dataclass(frozen=True)
class Ok(Generic[T_co]):
    """The first case of a result."""

    value: T_co


@dataclass(frozen=True)
class Err(Generic[T_co]):
    """The second case of a result."""

    value: T_co


class Pending:
    """Stands for a part that the contract does not describe yet. None is read or written."""


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Bounds on what one message may cost its reader."""

    max_depth: int = 128
    """How many values of recursive types may lie inside one another."""
    max_input_bytes: int = 64 << 20
    """The length of the longest message."""
    max_allocated_bytes: int = 256 << 20
    """How much memory the value of one message may take, by estimate."""


DEFAULT_LIMITS = Limits()
