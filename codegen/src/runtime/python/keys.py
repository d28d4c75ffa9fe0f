"""Putting the keys of maps and sets in the order that Rust gives them.

A codec turns each key into its order: scalars in nested tuples and lists. Python compares
strings by their code points, which is also how UTF-8 sorts.
"""

from collections.abc import Callable, Iterable
from itertools import groupby, pairwise
from typing import Any, TypeAlias, TypeVar

from .fault import Fault
from .writer import Writer

T = TypeVar("T")

Order: TypeAlias = Any


def _is_ascending(orders: list[Order]) -> bool:
    return all(left < right for left, right in pairwise(orders))


def _runs(orders: list[Order]) -> list[list[int]]:
    """The positions of each key, from the least key up."""
    ranked = sorted(range(len(orders)), key=orders.__getitem__)
    return [list(run) for _, run in groupby(ranked, orders.__getitem__)]


def distinct(entries: list[T], order_of: Callable[[T], Order], *, sorts: bool) -> list[T]:
    """Keeps the last entry of each key: sorted, or else where the key first came."""
    if len(entries) < 2 or _is_ascending(orders := list(map(order_of, entries))):
        return entries
    runs = _runs(orders)
    return [entries[run[-1]] for run in (runs if sorts else sorted(runs))]


def arrange(
    w: Writer,
    starts: list[int],
    entries: Iterable[T],
    order_of: Callable[[T], Order],
    at: str,
    *,
    sorts: bool,
) -> None:
    """Refuses a repeated key among the entries just written, and sorts them if asked."""
    try:
        if len(starts) < 2 or _is_ascending(orders := list(map(order_of, entries))):
            return
        runs = _runs(orders)
    except (TypeError, AttributeError, LookupError):
        # Writing has checked every field of a key but those that the format lacks.
        detail = "a key has a field that does not fit its shape"
        raise Fault("WrongType", detail, starts[0], at) from None
    for _, *repeats in runs:
        if repeats:
            path, detail = f"{at}[{repeats[0]}]", "an earlier entry has this key"
            raise Fault("DuplicateKey", detail, starts[repeats[0]], path)
    if sorts:
        written = [w.out[start:end] for start, end in pairwise([*starts, len(w.out)])]
        w.out[starts[0] :] = b"".join(written[run[0]] for run in runs)
