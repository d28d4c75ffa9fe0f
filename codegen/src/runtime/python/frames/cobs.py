"""COBS (Consistent Overhead Byte Stuffing), which removes the zeros from a frame.

A frame is a series of blocks of nonzero bytes. Each block starts with a code byte, the distance
to the next code. That next code stands for a zero, unless the block before it is full.
"""

_FULL_BLOCK = 254


def max_encoded_length(length: int) -> int:
    """Returns the maximum encoded size of `length` bytes, without the terminating zero."""
    return length + length // _FULL_BLOCK + 1


def encode(content: bytes) -> bytes:
    """Encodes `content`, and appends the terminating zero.

    If the content ends with a full block, an empty block follows it, as in postcard.
    """
    frame = bytearray()
    for run in content.split(b"\0"):
        for start in range(0, len(run) + 1, _FULL_BLOCK):
            block = run[start : start + _FULL_BLOCK]
            frame.append(len(block) + 1)
            frame += block
    frame.append(0)
    return bytes(frame)


def decode(blocks: bytearray) -> bytes | None:
    """Returns the decoded content, or `None` if a block runs past the end of `blocks`."""
    content = bytearray()
    at = 0
    while at < len(blocks):
        code = blocks[at]
        content += blocks[at + 1 : at + code]
        at += code
        if code <= _FULL_BLOCK and at < len(blocks):
            content.append(0)
    return bytes(content) if at == len(blocks) else None
