"""Sorting the keys of maps and sets in the same order as Rust.

Generated code converts each key to an `Order`: a sort key made of scalars in nested tuples and
lists. Python compares strings by code point, which matches the order of their UTF-8 bytes.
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
    """Groups the indexes of equal sort keys in `orders`, in ascending key order.

    For example, `["b", "a", "b"]` gives `[[1], [0, 2]]`.
    """
    ranked = sorted(range(len(orders)), key=orders.__getitem__)
    return [list(run) for _, run in groupby(ranked, orders.__getitem__)]


def distinct(entries: list[T], order_of: Callable[[T], Order], *, sorts: bool) -> list[T]:
    """Removes duplicate keys, keeping the last entry for each key.

    The result is sorted by key if `sorts` is true. Otherwise each key keeps the position at
    which it first appeared.
    """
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
    """Rejects duplicate keys in the map or set whose `entries` were just written to `w`.

    `starts` holds the offset of each entry, and `order_of` returns an entry's sort key. If
    `sorts` is true, also sorts the written entries by key.
    """
    try:
        if len(starts) < 2 or _is_ascending(orders := list(map(order_of, entries))):
            return
        runs = _runs(orders)
    except (TypeError, AttributeError, LookupError):
        # Comparing the keys failed, so a field of a key has the wrong type. Encoding
        # did not catch that, because the payload version being written omits that
        # field.
        detail = "a key has a field that does not fit its shape"
        raise Fault("WrongType", detail, starts[0], at) from None
    for _, *repeats in runs:
        if repeats:
            path = f"{at}[{repeats[0]}]"
            detail = "an earlier entry has this key"
            raise Fault("DuplicateKey", detail, starts[repeats[0]], path)
    if sorts:
        written = [w.out[start:end] for start, end in pairwise([*starts, len(w.out)])]
        w.out[starts[0] :] = b"".join(written[run[0]] for run in runs)
