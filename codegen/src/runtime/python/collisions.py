"""Building a `dict` or `set` from a sender's keys, in time that is linear in the message's length.

CPython hashes integers and tuples with no secret. So a sender can choose keys that probe
the same slots of a hash table, and each insertion then scans all the keys before it. A
table's growth cannot be interrupted, so this module first replays the insertions on the
keys' hashes, as CPython's dictobject.c and setobject.c make them.

Work is counted in probes of a `dict`, which take a few nanoseconds each. A key's first
probes mix in the bits of its hash, so there are at most 13 of them. Only the late probes
that follow can be many, and only those are counted.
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

# The probes that a message may cause for each of its bytes, and beyond those.
_PROBES_PER_BYTE = 120
_PROBES_PER_MESSAGE = 1_000_000
# Keys that take up to this many bytes of memory in all are quick even if they all collide.
_SMALL = 4096
# At each probe, a set tries this many adjacent slots. Replaying that costs `_SET_PROBE`.
_SET_RUN = 10
_SET_PROBE = 60
_HASH_BITS = (1 << sys.hash_info.width) - 1


def dict_of(
    r: Reader, offset: int, entries: list[tuple[Key, Value]], key_size: int, at: str
) -> dict[Key, Value]:
    """Returns a `dict` of `entries`, whose keys must be distinct.

    `key_size` is the bytes of memory that a key takes. An error is reported at `offset`.
    """
    if len(entries) * key_size > _SMALL:
        hashes = _hashes(key for key, _ in entries)
        _replay_dict(r, offset, hashes, _comparison(entries[0][0], key_size), at)
    return dict(entries)


def set_of(r: Reader, offset: int, keys: list[Key], key_size: int, at: str) -> set[Key]:
    """Returns a `set` of `keys`. `key_size` is the bytes of memory that a key takes."""
    if len(keys) * key_size > _SMALL:
        keys, hashes = _distinct(r, offset, keys, _comparison(keys[0], key_size), at)
        _replay_set(r, offset, hashes, at)
    return set(keys)


def _charge(r: Reader, offset: int, probes: int, at: str) -> None:
    r.probes += probes
    if r.probes > _PROBES_PER_MESSAGE + _PROBES_PER_BYTE * r.end:
        raise Fault("CollidingKeys", "too many keys collide in a hash table", offset, at)


def _comparison(key: Hashable, key_size: int) -> int:
    """Returns the cost, in probes, of comparing two keys that have the same hash."""
    return 4 if isinstance(key, int) else key_size // 4


def _hashes(keys: Iterable[Hashable]) -> list[int]:
    return [hash(key) & _HASH_BITS for key in keys]


def _distinct(
    r: Reader, offset: int, keys: list[Key], comparison: int, at: str
) -> tuple[list[Key], list[int]]:
    """Returns each of `keys` once, and their hashes."""
    hashes = _hashes(keys)
    kept: list[Key] = []
    kept_hashes: list[int] = []
    # The keys so far that have the same hash as the last one.
    group: list[Key] = []
    for index in sorted(range(len(keys)), key=hashes.__getitem__):
        key = keys[index]
        if not kept or hashes[index] != kept_hashes[-1]:
            group = []
        elif key is group[0] or key == group[0]:
            continue
        else:
            # The key is compared with its group here, and again in the set.
            _charge(r, offset, 2 * comparison * len(group), at)
            if key in group:
                continue
        group.append(key)
        kept.append(key)
        kept_hashes.append(hashes[index])
    return kept, kept_hashes


def _replay_dict(r: Reader, offset: int, hashes: list[int], comparison: int, at: str) -> None:
    """Replays the insertions into a `dict`, which doubles whenever it is two thirds full."""
    comparisons = equal_before = 0
    for left, right in pairwise(sorted(hashes)):
        equal_before = equal_before + 1 if left == right else 0
        comparisons += equal_before
    _charge(r, offset, comparisons * comparison, at)
    size = 32
    while size * 2 // 3 < len(hashes):
        size *= 2
        _charge(r, offset, _late_dict_probes(hashes[: size * 2 // 3], size), at)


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


def _replay_set(r: Reader, offset: int, hashes: list[int], at: str) -> list[int]:
    """Replays the insertions into a `set`, which grows whenever it is three fifths full.

    Returns the hashes in the order of their slots.
    """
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
                if not bits:
                    _charge(r, offset, _SET_PROBE, at)
            is_used[free] = 1
            table[free] = whole
        placed = [whole for whole in table if whole >= 0]
        if len(hashes) < capacity:
            return placed
        size = 1 << (capacity * (2 if capacity > 50_000 else 4)).bit_length()
