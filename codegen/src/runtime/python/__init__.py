"""The runtime that the generated encoders and decoders use."""

from .api import DEFAULT_LIMITS, Buffer, Err, Limits, Ok, Pending, Some
from .errors import DecodeError, EncodeError, FrameError
from .fault import Fault
from .floats import f32_nan_of_bits, f64_of_bits
from .keys import Order, arrange, distinct
from .messages import checked_format, decode, encode, peek_version
from .reader import Reader
from .writer import VariantWriters, Writer

__all__ = [
    "DEFAULT_LIMITS",
    "Buffer",
    "DecodeError",
    "EncodeError",
    "Err",
    "Fault",
    "FrameError",
    "Limits",
    "Ok",
    "Order",
    "Pending",
    "Reader",
    "Some",
    "VariantWriters",
    "Writer",
    "arrange",
    "checked_format",
    "decode",
    "distinct",
    "encode",
    "f32_nan_of_bits",
    "f64_of_bits",
    "peek_version",
]
