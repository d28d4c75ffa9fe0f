"""The JSON of structs and enums."""

import sys
from collections.abc import Callable
from functools import cached_property

from ..api import DEFAULT_LIMITS, Limits
from ..fault import Fault
from .cursor import Cursor
from .descriptions import shape_of
from .scalars import Int
from .shape import Description, JsonWriter, Shape, json_of
from .syntax import Json, describe, fields_of, only_member, parse, refusal, wrong_type


class Field:
    """A field of a struct.

    It may be left out if it has a `default`: JSON, or a function that writes the value.
    """

    def __init__(
        self,
        name: str,
        shape: Description,
        default: str | Callable[[JsonWriter], None] | None = None,
    ) -> None:
        self.name = name
        self.shape = shape_of(shape)
        self._default = default
        self._default_bytes: bytes | None = None

    @cached_property
    def default_json(self) -> str | None:
        if not callable(self._default):
            return self._default
        w = JsonWriter(DEFAULT_LIMITS)
        self._default(w)
        return json_of(self.shape, bytes(w.out))

    def write_default(self, w: JsonWriter) -> None:
        if self.default_json is None:
            raise refusal("MissingField", "missing")
        if self._default_bytes is None:
            own = JsonWriter(Limits(max_depth=sys.maxsize))
            self.shape.from_json(own, parse(self.default_json))
            self._default_bytes = bytes(own.out)
        # A short text can leave out a large default many times.
        if len(w.out) + len(self._default_bytes) > w.max_length:
            detail = "the defaults exceed the size limit (max_input_bytes)"
            raise refusal("InputTooLarge", detail)
        w.out += self._default_bytes


class RemovedField(Field):
    """A field that the current format lacks. JSON has it only if it is not its default."""


class Struct(Shape):
    def __init__(self, fields: list[Field]) -> None:
        self.fields = {field.name: field for field in fields}

    def to_json(self, r: Cursor) -> str:
        members = []
        for name, field in self.fields.items():
            text = field.shape.to_json(r)
            if not (isinstance(field, RemovedField) and text == field.default_json):
                members.append(f'"{name}":{text}')
        return f"{{{','.join(members)}}}"

    def from_json(self, w: JsonWriter, json: Json) -> None:
        given = fields_of(json, self.fields)
        for name, field in self.fields.items():
            try:
                if name in given:
                    field.shape.from_json(w, given[name])
                else:
                    field.write_default(w)
            except Fault as fault:
                fault.within(name)
                raise


class Variant:
    def __init__(self, name: str, tag: int, content: "Description | None" = None) -> None:
        self.name = name
        self.tag = tag
        self.content = None if content is None else shape_of(content)


class Enum(Shape):
    """An enum. `tag` is the name of its tag's integer."""

    def __init__(self, name: str, tag: str, variants: list[Variant]) -> None:
        self.name = name
        self.tag = Int(tag)
        self.by_tag = {variant.tag: variant for variant in variants}
        self.by_name = {variant.name: variant for variant in variants}

    def to_json(self, r: Cursor) -> str:
        variant = self.by_tag[self.tag.read(r)]
        if variant.content is None:
            return f'"{variant.name}"'
        return f'{{"{variant.name}":{variant.content.to_json(r)}}}'

    def from_json(self, w: JsonWriter, json: Json) -> None:
        member = only_member(json)
        name = member[0] if member else json
        if not isinstance(name, str):
            raise wrong_type(f"a variant of {self.name}", json)
        if name not in self.by_name:
            raise refusal("UnknownVariant", f"unknown variant {describe(name)} of {self.name}")
        variant = self.by_name[name]
        self.tag.write(w, variant.tag)
        if variant.content and member:
            try:
                variant.content.from_json(w, member[1])
            except Fault as fault:
                fault.within(name)
                raise
        elif variant.content or member:
            raise wrong_type(f'"{name}"' if member else f'{{"{name}": \u2026}}', json)
