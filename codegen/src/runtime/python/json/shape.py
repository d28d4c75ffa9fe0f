"""What every shape has.

JSON is converted to and from a message's bytes, and the generated codecs do the rest. So
JSON gets their checks, limits and order of keys, and no shape deals with Python values.
These bytes are in the newest format, and also have the fields that an envelope has removed.

A shape calls its parts directly, with no helper or comprehension between them, because
each call counts towards Python's recursion limit.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TypeAlias

from ..api import Limits
from ..writer import Writer
from .cursor import Cursor
from .syntax import Json


class JsonWriter(Writer):
    with_removed = True

    def __init__(self, limits: Limits) -> None:
        super().__init__(0xFFFF)
        self.levels_left = limits.max_depth
        self.max_length = limits.max_input_bytes


class Shape(ABC):
    @abstractmethod
    def to_json(self, r: Cursor) -> str:
        """Reads one value, which is valid, and returns its JSON."""

    @abstractmethod
    def from_json(self, w: JsonWriter, json: Json) -> None:
        """Checks `json`, and writes its value."""

    def of_key(self, key: str) -> Json:
        """Returns the JSON that an object's key stands for."""
        return key


def json_of(shape: Shape, data: bytes) -> str:
    return shape.to_json(Cursor(data))


Description: TypeAlias = "Shape | str | Callable[[], Description]"
"""A shape, the name of a scalar such as `"u8"`, or a generated function that returns one."""
