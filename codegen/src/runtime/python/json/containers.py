"""The JSON of options, tuples, lists, sets and maps."""

from typing import Literal

from ..fault import Fault
from ..keys import arrange
from .cursor import Cursor
from .descriptions import shape_of
from .shape import Description, JsonWriter, Shape
from .syntax import (
    Json,
    JsonObject,
    describe,
    entries_of,
    only_member,
    parse,
    wrong_type,
)


class Option(Shape):
    def __init__(self, content: Description) -> None:
        self.content = shape_of(content)

    def to_json(self, r: Cursor) -> str:
        return self.content.to_json(r) if r.varint() else "null"

    def from_json(self, w: JsonWriter, json: Json) -> None:
        w.out.append(json is not None)
        if json is not None:
            self.content.from_json(w, json)


class NestedOption(Option):
    """An option whose content can be `null`. Content that looks absent is in a `Some`."""

    def to_json(self, r: Cursor) -> str:
        if not r.varint():
            return "null"
        text = self.content.to_json(r)
        if text == "null" or (text.startswith('{"Some":') and only_member(parse(text))):
            return f'{{"Some":{text}}}'
        return text

    def from_json(self, w: JsonWriter, json: Json) -> None:
        w.out.append(json is not None)
        if (member := only_member(json)) and member[0] == "Some":
            self.content.from_json(w, member[1])
        elif json is not None:
            self.content.from_json(w, json)


class Tuple(Shape):
    def __init__(self, elements: list[Description]) -> None:
        self.elements = list(map(shape_of, elements))

    def to_json(self, r: Cursor) -> str:
        texts = [""] * len(self.elements)
        for index, element in enumerate(self.elements):
            texts[index] = element.to_json(r)
        return f"[{','.join(texts)}]"

    def from_json(self, w: JsonWriter, json: Json) -> None:
        for index, entry in enumerate(entries_of(json, len(self.elements))):
            try:
                self.elements[index].from_json(w, entry)
            except Fault as fault:
                fault.within(str(index))
                raise


class Row(Shape):
    """Entries with no length before them: `length` of them, or as many as the message has."""

    def __init__(self, entry: Description, length: int | None = None) -> None:
        self.entry = shape_of(entry)
        self.length = length

    def to_json(self, r: Cursor) -> str:
        texts: list[str] = []
        while not r.is_at_end() if self.length is None else len(texts) < self.length:
            texts.append(self.entry.to_json(r))
        return f"[{','.join(texts)}]"

    def from_json(self, w: JsonWriter, json: Json) -> None:
        for index, entry in enumerate(entries_of(json, self.length)):
            try:
                self.entry.from_json(w, entry)
            except Fault as fault:
                fault.within("", index)
                raise


class List(Shape):
    def __init__(self, entry: Description, bound: int | None = None) -> None:
        self.entry = shape_of(entry)
        self.bound = bound

    def to_json(self, r: Cursor) -> str:
        texts = [""] * r.varint()
        for index in range(len(texts)):
            texts[index] = self.entry.to_json(r)
        return f"[{','.join(texts)}]"

    def from_json(self, w: JsonWriter, json: Json) -> None:
        entries = entries_of(json)
        w.length(len(entries), "", self.bound)
        starts = []
        for index, entry in enumerate(entries):
            starts.append(len(w.out))
            try:
                self.entry.from_json(w, entry)
            except Fault as fault:
                fault.within("", index)
                raise
        self.finish(w, starts)

    def finish(self, w: JsonWriter, starts: list[int]) -> None:
        """Runs once the entries, which are at the offsets `starts`, have been written."""


class SetOf(List):
    def finish(self, w: JsonWriter, starts: list[int]) -> None:
        _arrange(w, starts, [*starts[1:], len(w.out)], self.bound)


def _arrange(w: JsonWriter, starts: list[int], key_ends: list[int], bound: int | None) -> None:
    """Refuses a repeated key in the set or map that was just written.

    Entries with no bound are sorted by their bytes, so that equal sets have equal bytes
    when they are keys in turn.
    """
    spans = map(slice, starts, key_ends)
    arrange(w, starts, spans, lambda span: w.out[span], "", sorts=bound is None)


class MapOf(Shape):
    """A map. `form` says how it is written, and then what else is read.

    Every map is also read from pairs, and from an empty object.
    """

    def __init__(
        self,
        key: Description,
        value: Description,
        form: Literal["object", "pairs", "pairs or object"],
        bound: int | None = None,
    ) -> None:
        self.key = shape_of(key)
        self.value = shape_of(value)
        self.form = form
        self.bound = bound

    def to_json(self, r: Cursor) -> str:
        texts = []
        for _ in range(r.varint()):
            key, value = self.key.to_json(r), self.value.to_json(r)
            if self.form != "object":
                texts.append(f"[{key},{value}]")
            else:
                texts.append(f"{key}:{value}" if key[0] == '"' else f'"{key}":{value}')
        entries = ",".join(texts)
        return f"{{{entries}}}" if self.form == "object" else f"[{entries}]"

    def from_json(self, w: JsonWriter, json: Json) -> None:
        pairs = self.pairs_of(json)
        w.length(len(pairs), "", self.bound)
        starts, key_ends = [], []
        for index, pair in enumerate(pairs):
            part = ""
            try:
                key, value = entries_of(pair, 2)
                starts.append(len(w.out))
                part = "key"
                self.key.from_json(w, key)
                key_ends.append(len(w.out))
                part = "value"
                self.value.from_json(w, value)
            except Fault as fault:
                if isinstance(json, JsonObject):
                    fault.within(f"[{describe(json.members[index][0])}]")
                else:
                    fault.within(part)
                    fault.within("", index)
                raise
        _arrange(w, starts, key_ends, self.bound)

    def pairs_of(self, json: Json) -> list[Json]:
        if isinstance(json, list):
            return json
        if isinstance(json, JsonObject) and (self.form != "pairs" or not json.members):
            return [[self.key.of_key(key), value] for key, value in json.members]
        is_object = self.form == "object"
        raise wrong_type("an object" if is_object else "an array of [key, value] pairs", json)
