"""The mark of a deprecated class or function.

Type checkers and editors see the decorator of PEP 702. Their own stubs describe it, so
`typing_extensions` need not be installed. At run time the mark does nothing, because
decoding must still build deprecated values without a warning.
"""

from typing import TYPE_CHECKING, TypeVar

T = TypeVar("T")

if TYPE_CHECKING:
    from typing_extensions import deprecated
else:
    from collections.abc import Callable

    def deprecated(_message: str) -> Callable[[T], T]:
        return lambda item: item


__all__ = ["deprecated"]
