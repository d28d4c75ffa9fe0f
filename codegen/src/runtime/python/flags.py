"""The base class of the contract's flags."""

import enum
from typing import Any, ClassVar


class Flags(enum.IntFlag):
    """An `IntFlag` that keeps bits with no name, and does not remember its values.

    `IntFlag` stores every combination that it has seen, so a sender could fill the
    memory. Compare combinations with `==`, since equal ones need not be one object.
    """

    __bits__: ClassVar[int]
    """The width of the integer."""

    @classmethod
    def _missing_(cls, value: object) -> Any:
        if not isinstance(value, int):
            return None
        if value < 0:
            # This is the result of `~`. Python would set only the bits up to the
            # highest named one, so `flags & ~Flag` would lose those above it.
            return cls(value % (1 << cls.__bits__))
        combination = int.__new__(cls, value)
        combination._name_ = None
        combination._value_ = int(value)
        return combination

    def __repr__(self) -> str:
        members = type(self).__members__.items()
        named = {name: int(flag) for name, flag in members if int(self) & int(flag)}
        rest = int(self) - sum(named.values())
        parts = "|".join([*named, str(rest)] if rest else named)
        return f"<{type(self).__name__}{parts and '.'}{parts}: {int(self)}>"
