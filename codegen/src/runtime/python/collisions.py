"""Building a `dict` or `set` from a sender's keys, in time that is linear in their number.

CPython hashes integers and tuples with no secret. So a sender can choose keys that probe
the same slots of a hash table, and each insertion then scans all the keys before it. A
table's growth cannot be interrupted, so this module first replays the insertions on the
keys' hashes, as CPython's dictobject.c and setobject.c make them, and counts the probes.
"""

import sys
from array import array
from collections.abc import Hashable, Iterable
from itertools import pairwise
from typing import TypeVar

from .fault import Fault
from .reader import Reader

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

# Up to this many keys are quick to insert even if they all collide.
_FEW = 64
# A key's first probes mix in the bits of its hash, so there are at most 13 of them. Only
# the later probes can be many. These limits are averages over all keys.
_LATE_DICT_PROBES_PER_KEY = 400
_LATE_SET_PROBES_PER_KEY = 8
# Keys with equal hashes must be compared, which takes much longer than a probe.
_COMPARISONS_PER_KEY = _FEW // 2
_HASH_BITS = (1 << sys.hash_info.width) - 1
# At each probe, a set tries this many adjacent slots.
_SET_RUN = 10


def dict_of(r: Reader, entries: list[tuple[Key, Value]], at: str) -> dict[Key, Value]:
    """Returns a `dict` of `entries`, whose keys must be distinct."""
    if len(entries) > _FEW and not _is_quick_dict(_hashes(key for key, _ in entries)):
        raise _colliding_keys(r, at)
    return dict(entries)


def set_of(r: Reader, keys: list[Key], at: str) -> set[Key]:
    """Returns a `set` of `keys`, which must be distinct."""
    if len(keys) > _FEW and not _is_quick_set(_hashes(keys)):
        raise _colliding_keys(r, at)
    return set(keys)


def _colliding_keys(r: Reader, at: str) -> Fault:
    return Fault("CollidingKeys", "too many keys collide in a hash table", r.offset, at)


def _hashes(keys: Iterable[Hashable]) -> list[int]:
    return [hash(key) & _HASH_BITS for key in keys]


def _has_many_equal(hashes: list[int]) -> bool:
    comparisons = equal_before = 0
    for left, right in pairwise(sorted(hashes)):
        equal_before = equal_before + 1 if left == right else 0
        comparisons += equal_before
    return comparisons > _COMPARISONS_PER_KEY * len(hashes)


def _is_quick_dict(hashes: list[int]) -> bool:
    """Replays the insertions into a `dict`, which doubles whenever it is two thirds full."""
    probes_left = _LATE_DICT_PROBES_PER_KEY * len(hashes)
    size = _FEW
    while size * 2 // 3 < len(hashes) and probes_left >= 0:
        size *= 2
        probes_left -= _late_dict_probes(hashes[: size * 2 // 3], size)
    return probes_left >= 0 and not _has_many_equal(hashes)


def _late_dict_probes(hashes: list[int], size: int) -> int:
    """Returns the number of late probes that it takes to fill a `dict` of `size` slots."""
    mask = size - 1
    is_used = bytearray(size)
    # Late probes go from each slot to `slot * 5 + 1`. To count them without making them all,
    # keep a shortcut from each slot over used slots, and the probes that it stands for.
    ahead = array("I", range(1, size * 5, 5))
    distance = array("I", [1]) * size
    probes = 0
    for bits in hashes:
        slot = bits & mask
        while is_used[slot] and bits:
            bits >>= 5
            slot = (slot * 5 + bits + 1) & mask
        while is_used[slot]:
            if is_used[following := ahead[slot] & mask]:
                ahead[slot] = ahead[following]
                distance[slot] += distance[following]
            probes += distance[slot]
            slot = ahead[slot] & mask
        is_used[slot] = 1
    return probes


def _is_quick_set(hashes: list[int]) -> bool:
    return not _has_many_equal(hashes) and _set_table(hashes) is not None


def _set_table(hashes: list[int]) -> list[int] | None:
    """Replays the insertions into a `set`, which grows whenever it is three fifths full.

    Returns the hashes in the order of their slots, or `None` if there are too many probes.
    """
    probes_left = _LATE_SET_PROBES_PER_KEY * len(hashes)
    placed: list[int] = []
    size = 8
    while True:
        mask = size - 1
        capacity = -(-mask * 3 // 5)
        is_used = bytearray(size)
        table = [-1] * size
        for whole in placed + hashes[len(placed) : capacity]:
            bits = whole
            free = slot = bits & mask
            while is_used[slot]:
                if slot + _SET_RUN <= size and (free := is_used.find(0, slot, slot + _SET_RUN)) >= 0:
                    break
                bits >>= 5
                free = slot = (slot * 5 + bits + 1) & mask
                if not bits and (probes_left := probes_left - 1) < 0:
                    return None
            is_used[free] = 1
            table[free] = whole
        placed = [whole for whole in table if whole >= 0]
        if len(hashes) < capacity:
            return placed
        size = 1 << (capacity * (2 if capacity > 50_000 else 4)).bit_length()
