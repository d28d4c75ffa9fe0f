"""COBS.

A frame is blocks of bytes that are not zero, each after a code that says how far on the next
code is. That next code stands for a zero, unless the block before it is full.
"""

_FULL_BLOCK = 254


def longest(length: int) -> int:
    """The most bytes that `length` bytes become, without the zero that ends their frame."""
    return length + length // _FULL_BLOCK + 1


def encode(content: bytes) -> bytes:
    """The frame, with its zero. As in postcard, an empty block follows a full last one."""
    frame = bytearray()
    for run in content.split(b"\0"):
        for start in range(0, len(run) + 1, _FULL_BLOCK):
            block = run[start : start + _FULL_BLOCK]
            frame.append(len(block) + 1)
            frame += block
    frame.append(0)
    return bytes(frame)


def decode(blocks: bytearray) -> bytes | None:
    """There is no content if a block runs past the end of `blocks`."""
    content, at = bytearray(), 0
    while at < len(blocks):
        code = blocks[at]
        content += blocks[at + 1 : at + code]
        at += code
        if code <= _FULL_BLOCK and at < len(blocks):
            content.append(0)
    return bytes(content) if at == len(blocks) else None
