"""Sorting the entries of maps and sets, and finding repeated keys."""

from collections.abc import Callable, Iterable
from itertools import compress, pairwise
from operator import lt
from typing import TypeVar

from .fault import Fault
from .sort_keys import Order
from .writer import Writer

T = TypeVar("T")


def _is_ascending(orders: list[Order]) -> bool:
    return all(map(lt, orders, orders[1:]))


def _ranked(orders: list[Order]) -> list[int]:
    """Returns the indexes of `orders`, sorted by the sort key at each index.

    Equal keys keep their original order, so `["b", "a", "b"]` gives `[1, 0, 2]`.
    """
    return sorted(range(len(orders)), key=orders.__getitem__)


def distinct(entries: list[T], order_of: Callable[[T], Order], *, sorts: bool) -> list[T]:
    """Removes duplicate keys, keeping the last entry for each key.

    The result is sorted by key if `sorts` is true. Otherwise each key keeps the position at
    which it first appeared.
    """
    if len(entries) < 2 or _is_ascending(orders := list(map(order_of, entries))):
        return entries
    ranked = _ranked(orders)
    # Whether each entry, in sorted order, has another key than the next one.
    differs = [orders[index] != orders[after] for index, after in pairwise(ranked)]
    kept = [entries[index] for index in compress(ranked, [*differs, True])]
    if sorts:
        return kept
    firsts = list(compress(ranked, [True, *differs]))
    return [kept[index] for index in _ranked(firsts)]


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
        ranked = _ranked(orders)
    except (TypeError, AttributeError, LookupError):
        # Comparing the keys failed, so a field of a key has the wrong type. Encoding
        # did not catch that, because the payload version being written omits that
        # field.
        detail = "a key has a field that does not fit its shape"
        raise Fault("WrongType", detail, starts[0], at) from None
    for earlier, index in pairwise(ranked):
        if orders[earlier] == orders[index]:
            detail = "an earlier entry has this key"
            raise Fault("DuplicateKey", detail, starts[index], f"{at}[{index}]")
    if sorts:
        written = [w.out[start:end] for start, end in pairwise([*starts, len(w.out)])]
        w.out[starts[0] :] = b"".join(written[index] for index in ranked)
