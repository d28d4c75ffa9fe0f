"""The header and the error of postcard-rpc."""

from collections.abc import Sequence

from ..api import Limits
from ..errors import FrameError
from ..messages import decode
from ..reader import Reader
from .description import TopicToClient, WireAddress
from .errors import CallError, CallErrorKind

# The first byte of a header is `KKSS VVVV`: a key of 2^K bytes, a sequence number of 2^S bytes,
# and the version 0. For each valid first byte, this table has where the key and the number end.
_ENDS = {
    key << 6 | number << 4: (1 + 2**key, 1 + 2**key + 2**number)
    for key in range(4)
    for number in range(3)
}
_WHOLE_KEY_AND_NUMBER = b"\xe0"


class _RpcHeader:
    max_sequence = 0xFFFF_FFFF

    def join(self, address: int, number: int, body: bytes) -> bytes:
        key = address.to_bytes(8, "big")
        return _WHOLE_KEY_AND_NUMBER + key + number.to_bytes(4, "little") + body

    def split(self, content: bytes, _limits: Limits) -> tuple[WireAddress, int, bytes]:
        ends = _ENDS.get(content[0]) if content else None
        if ends is None or len(content) < ends[1]:
            raise FrameError("bad postcard-rpc header", "BadHeader")
        key_end, end = ends
        return content[1:key_end], int.from_bytes(content[key_end:end], "little"), content[end:]

    def wire_forms(self, address: int) -> Sequence[WireAddress]:
        """Returns the key, and what XOR of neighbouring bytes folds it to: 4, 2 and 1 bytes."""
        forms = [key := address.to_bytes(8, "big")]
        while len(key) > 1:
            key = bytes(key[at] ^ key[at + 1] for at in range(0, len(key), 2))
            forms.append(key)
        return forms


POSTCARD_RPC = _RpcHeader()

# The variants of postcard-rpc's `WireError`, in order, each with the fields that it has.
_WIRE_ERRORS: list[tuple[CallErrorKind, int, str]] = [
    ("FrameTooLong", 2, "the request has {} bytes, and the device takes at most {}"),
    ("FrameTooShort", 1, "the device got a frame of only {} bytes"),
    ("DeserFailed", 0, "the device could not decode the request"),
    ("SerFailed", 0, "the device could not encode its response"),
    ("UnknownKey", 0, "the device has no such path, or has other types for it"),
    ("FailedToSpawn", 0, "the device could not start a task for the call"),
    ("KeyTooSmall", 0, "the device needs a longer key"),
]


def _read_error(r: Reader, _data: bytes, offset: int, at: str) -> tuple[CallError, int]:
    index, offset = r.unsigned(offset, 32, at)
    if index >= len(_WIRE_ERRORS):
        raise r.unknown_variant(0, "WireError", index, at)
    kind, field_count, message = _WIRE_ERRORS[index]
    fields = []
    for _ in range(field_count):
        field, offset = r.unsigned(offset, 32, at)
        fields.append(field)
    return CallError(message.format(*fields), kind, *fields), offset


ERROR = TopicToClient(
    "error", 0x35B333D568AF659B, lambda body, limits: decode(body, limits, _read_error)
)
"""The message with which a server answers a request that it cannot serve."""
