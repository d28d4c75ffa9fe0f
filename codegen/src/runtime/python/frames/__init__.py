"""Framing, CRCs and the frame reader, for contracts that have channels."""

from .channel import FrameReader, read_content, split, unknown_id
from .crc import Crc
from .layout import Layout

__all__ = ["Crc", "FrameReader", "Layout", "read_content", "split", "unknown_id"]
