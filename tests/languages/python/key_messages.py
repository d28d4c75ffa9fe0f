"""Messages of the contract `ecosystem` whose maps and sets are slow in a plain hash table.

As a program, `key_messages.py DIR SIZE` writes the messages of about SIZE bytes into DIR. A
file's name is the message's group, its payload and its name, separated by dots.
"""

import random
import sys
from itertools import count, islice
from pathlib import Path

MERSENNE = 2**61 - 1


def varint(number):
    encoded = bytearray()
    while number >= 0x80:
        encoded.append(number & 0x7F | 0x80)
        number >>= 7
    return bytes([*encoded, number])


def string(text):
    return varint(len(text)) + text.encode()


def collection(keys, size, encode=varint, value=b"\1"):
    """Encodes as many of `keys` as fit in `size` bytes, each followed by `value`."""
    entries = []
    for key in keys:
        entries.append(encode(key) + value)
        size -= len(entries[-1])
        if size <= 0:
            break
    return varint(len(entries)) + b"".join(entries)


def undo(result, bits, steps):
    """Returns the input for which a hash of `steps` gives `result`.

    A step is a shift, for `x ^= x >> shift`, or a factor and an addend.
    """
    for step in reversed(steps):
        if isinstance(step, int):
            part = result
            while part := part >> step:
                result ^= part
        else:
            result = (result - step[1]) * pow(step[0], -1, 2**bits) % 2**bits
    return result


def one_v8_bucket(bits):
    """Integers whose hashes end in 14 zero bits, in the V8 of Node 20."""
    steps = {
        32: [(2**15 - 1, -1), 12, (5, 0), 4, (2057, 0), 16],
        64: [(2**18 - 1, -1), 31, (21, 0), 11, (65, 0), 22],
    }[bits]
    shift = 14 if bits == 32 else 30
    keys = (undo(number << shift, bits, steps) for number in range(2 ** (bits - shift)))
    return (key for key in keys if bits == 64 or key < 2**31)


def one_cpython_run(size):
    """Integers that fill a run of a `dict`'s probe sequence, and others that land in that run."""
    mask = 2 ** (size // 3).bit_length() // 2 - 1
    run = {0}
    slot = 0
    while len(run) < mask // 2:
        run.add(slot := (slot * 5 + 1) & mask)

    def lands_in_run(key):
        slot = key & mask
        while slot in run and key:
            key >>= 5
            slot = (slot * 5 + key + 1) & mask
        return slot in run

    return [*run, *islice(filter(lands_in_run, count(mask + 1)), mask // 8)]


def nest(levels, innermost):
    """Wraps a `Nest` in sets, each of which holds an empty `Nest` too."""
    return b"\2\0\0" * levels + innermost + b"\0" * levels


def ordinary(size):
    """Yields the payload, name and bytes of each message that every package must decode."""
    rng = random.Random(1)
    yield "map-u32", "consecutive", collection(count(), size)
    yield "map-u32", "random", collection(rng.sample(range(2**32), size // 5), size)
    yield "map-u32", "multiples-of-1024", collection(count(0, 1024), size)
    yield "map-u64", "multiples-of-2^43", collection(count(0, 2**43), size)
    yield "set-u64", "multiples-of-2^43", collection(count(0, 2**43), size, value=b"")
    yield "map-u128", "ipv6-prefixes", collection(count(0x20010DB8 << 96, 2**64), size)
    hosts = [(0x20010DB8 << 96) + (net << 64) + host for net in range(size // 19_000 + 1) for host in range(1000)]
    yield "map-u128", "ipv6-hosts", collection(hosts, size)
    yield "set-u128", "ipv6-hosts", collection(hosts, size, value=b"")
    yield "map-string", "consecutive", collection(map(str, count()), size, string)
    yield "map-string", "16-kb-each", collection((f"{it:a>16400}" for it in count()), size, string)
    yield "nest", "120-levels", nest(120, b"\0" + varint(size) + bytes(size))


def chosen(size):
    """Yields the messages that are built to be slow. A package may refuse them."""
    multiples = range(0, 2**128, MERSENNE)
    yield "map-u32", "for-v8", collection(one_v8_bucket(32), size)
    yield "map-u64", "for-v8", collection(one_v8_bucket(64), size)
    yield "set-u64", "for-v8", collection(one_v8_bucket(64), size, value=b"")
    yield "map-u32", "for-cpython", collection(one_cpython_run(size), size)
    yield "map-u128", "for-cpython", collection(multiples, size)
    yield "set-u128", "for-cpython", collection(multiples, size, value=b"")
    yield "set-pair", "for-cpython", collection(multiples, size)
    yield "map-string", "for-chromium", collection(map(str, range(0, 2**32, 2**15)), size, string)
    rng = random.Random(1)
    yield "set-u64", "repeats", varint(size) + bytes(rng.choices(range(128), k=size))
    results = rng.choices([b"\0\1", b"\1\1", b"\2", b"\2"], k=size * 2 // 3)
    yield "set-result", "repeats", varint(len(results)) + b"".join(results)
    yield "nest", "repeats", varint(size // 2) + bytes(size + 1)
    twins = (nest(120, b"\0" + varint(size // 2) + bytes(size // 2 - 1) + last) for last in (b"\1", b"\0"))
    yield "nest", "deep-twins", b"\2" + b"".join(twins) + b"\0"


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for group in (ordinary, chosen):
        for payload, name, message in group(int(sys.argv[2])):
            (folder / f"{group.__name__}.{payload}.{name}").write_bytes(message)
