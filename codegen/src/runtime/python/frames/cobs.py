"""COBS (Consistent Overhead Byte Stuffing), which removes the zeros from a frame.

An encoded frame is a series of blocks. Each block is a code byte `n`, followed by `n - 1`
nonzero data bytes. Decoding puts a zero between two blocks, unless the first is full (254 data
bytes).
"""

_FULL_BLOCK = 254


def max_encoded_length(length: int) -> int:
    """Returns the maximum COBS-encoded size of `length` bytes, without the final zero."""
    return length + length // _FULL_BLOCK + 1


def encode(content: bytes) -> bytes:
    """Encodes `content` with COBS, and appends the zero that ends the frame.

    As in postcard, an empty block is added if the last block is full (254 data bytes).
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
    """Decodes COBS data. Returns `None` if a block claims more bytes than remain."""
    content = bytearray()
    at = 0
    while at < len(blocks):
        code = blocks[at]
        content += blocks[at + 1 : at + code]
        at += code
        if code <= _FULL_BLOCK and at < len(blocks):
            content.append(0)
    return bytes(content) if at == len(blocks) else None
