"""Computing any CRC from its parameters."""

from dataclasses import dataclass
from functools import cached_property


def _reflected(value: int, width: int) -> int:
    return int(f"{value:0{width}b}"[::-1], 2)


_REFLECTED_BYTES = bytes(_reflected(byte, 8) for byte in range(256))


@dataclass(frozen=True, kw_only=True)
class Crc:
    """A CRC algorithm, with the parameter names of the CRC RevEng catalogue.

    The running CRC is always computed lowest bit first. If `refin` is false, each input byte
    is bit-reversed beforehand, so one loop serves every algorithm.
    """

    length: int
    """The number of bytes that the CRC takes in a frame."""
    width: int
    poly: int
    init: int
    refin: bool
    refout: bool
    xorout: int

    @cached_property
    def _table(self) -> list[int]:
        divisor = _reflected(self.poly, self.width)
        table = list(range(256))
        for _ in range(8):
            table = [rest >> 1 ^ divisor if rest & 1 else rest >> 1 for rest in table]
        return table

    def of(self, data: bytes) -> bytes:
        """Returns the CRC of `data` as little-endian bytes, as a frame stores it."""
        table = self._table
        register = _reflected(self.init, self.width)
        for byte in data if self.refin else data.translate(_REFLECTED_BYTES):
            register = table[(register ^ byte) & 0xFF] ^ register >> 8
        crc = register if self.refout else _reflected(register, self.width)
        return (crc ^ self.xorout).to_bytes(self.length, "little")
