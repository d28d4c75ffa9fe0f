"""Converting floats to and from their bits.

A NaN is converted by hand, because C's float conversions may change its bits.
"""

from struct import Struct

F32 = Struct("<f")
F64 = Struct("<d")

# Generated code calls these directly, which saves looking up the method each time.
pack_f32 = F32.pack
pack_f64 = F64.pack
unpack_f32 = F32.unpack_from
unpack_f64 = F64.unpack_from

_F32_FRACTION = (1 << 23) - 1
_SPARE_FRACTION_BITS = 52 - 23


def f64_of_bits(bits: int) -> float:
    value: float = F64.unpack(bits.to_bytes(8, "little"))[0]
    return value


def f32_nan_of_bits(bits: int) -> float:
    fraction = (bits & _F32_FRACTION) << _SPARE_FRACTION_BITS
    return f64_of_bits(bits >> 31 << 63 | 0x7FF << 52 | fraction)


def f32_nan_to_bytes(nan: float) -> bytes:
    bits = int.from_bytes(F64.pack(nan), "little")
    # An `f32` keeps only the top 23 fraction bits. If they are all zero, the result would be
    # infinity, so set the highest one (the quiet NaN bit).
    fraction = bits >> _SPARE_FRACTION_BITS & _F32_FRACTION or 1 << 22
    return (bits >> 63 << 31 | 0xFF << 23 | fraction).to_bytes(4, "little")
