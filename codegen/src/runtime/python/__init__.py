"""The runtime that the generated encoders and decoders use."""

from .api import DEFAULT_LIMITS, Buffer, Err, Limits, Ok, Pending, Some
from .collisions import dict_of, set_of
from .deprecation import deprecated
from .errors import DecodeError, EncodeError, FrameError, JsonError
from .fault import Fault, out_of_memory, too_deep
from .flags import Flags
from .floats import (
    f32_nan_of_bits,
    f64_of_bits,
    pack_f32,
    pack_f64,
    unpack_f32,
    unpack_f64,
)
from .keys import arrange, distinct
from .messages import checked_format, decode, encode, peek_version
from .reader import Read, Reader, ReadVariant, new
from .sort_keys import Order, SortKeys, remembered
from .writer import VariantWriters, Writer

__all__ = [
    "DEFAULT_LIMITS",
    "Buffer",
    "DecodeError",
    "EncodeError",
    "Err",
    "Fault",
    "Flags",
    "FrameError",
    "JsonError",
    "Limits",
    "Ok",
    "Order",
    "Pending",
    "Read",
    "ReadVariant",
    "Reader",
    "Some",
    "SortKeys",
    "VariantWriters",
    "Writer",
    "arrange",
    "checked_format",
    "decode",
    "deprecated",
    "dict_of",
    "distinct",
    "encode",
    "f32_nan_of_bits",
    "f64_of_bits",
    "new",
    "out_of_memory",
    "pack_f32",
    "pack_f64",
    "peek_version",
    "remembered",
    "set_of",
    "too_deep",
    "unpack_f32",
    "unpack_f64",
]
