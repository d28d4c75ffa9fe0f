"""Building shapes from their generated descriptions, each when it is first used."""

from collections.abc import Callable

from .cursor import Cursor
from .scalars import scalar
from .shape import Description, JsonWriter, Shape
from .syntax import Json, refusal

_built: dict[object, Shape] = {}


def shape_of(description: Description) -> Shape:
    if isinstance(description, Shape):
        return description
    if description not in _built:
        built = scalar(description) if isinstance(description, str) else description()
        _built[description] = shape_of(built)
    return _built[description]


class Recursive(Shape):
    """A use of a recursive type, which counts as one level towards the depth limit."""

    def __init__(self, describe: Callable[[], Description]) -> None:
        self.describe = describe

    def to_json(self, r: Cursor) -> str:
        return shape_of(self.describe).to_json(r)

    def from_json(self, w: JsonWriter, json: Json) -> None:
        w.levels_left -= 1
        if w.levels_left < 0:
            raise refusal("TooDeep", "nesting exceeds the depth limit (max_depth)")
        shape_of(self.describe).from_json(w, json)
        w.levels_left += 1
