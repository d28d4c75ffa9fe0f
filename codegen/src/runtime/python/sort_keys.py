"""The sort keys by which maps and sets are put in the same order as in Rust.

Generated code converts each key to an `Order`: a sort key made of scalars in nested tuples and
lists. Python compares strings by code point, which matches the order of their UTF-8 bytes.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

Order: TypeAlias = Any

SortKeys: TypeAlias = dict[tuple[int, str], tuple[object, Order]]
"""The sort keys that were built for one message, by the collection's `id` and its shape.

Each entry holds its collection too, so that no other object can get the same `id`.
"""


def remembered(
    known: SortKeys, collection: object, shape: str, build: Callable[[], Order]
) -> Order:
    """Returns the sort key of a set or map that is part of a key, and builds it only once.

    Each set or map around `collection` asks for that sort key, and they may nest deeply.
    """
    if not collection:
        return []
    name = (id(collection), shape)
    if name not in known:
        known[name] = (collection, build())
    return known[name][1]
