"""Framing, CRCs and the frame reader, for contracts that have channels."""

from .channel import FrameReader, read_content, split, unknown_id
from .crc import Crc
from .json import Channel, EmptyMessage, Message, frame_from_json
from .layout import Layout

__all__ = [
    "Channel",
    "Crc",
    "EmptyMessage",
    "FrameReader",
    "Layout",
    "Message",
    "frame_from_json",
    "read_content",
    "split",
    "unknown_id",
]
