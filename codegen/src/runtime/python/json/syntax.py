"""Parsing JSON text, with every digit of its numbers and any repeated keys."""

import json
from collections.abc import Container
from dataclasses import dataclass
from typing import NoReturn, TypeAlias

from ..errors import JsonErrorKind
from ..fault import Fault

# The most characters of a string or number that an error shows.
_SHOWN = 40


@dataclass(slots=True)
class JsonNumber:
    """A number, as it is written."""

    text: str


@dataclass(slots=True)
class JsonObject:
    members: "list[tuple[str, Json]]"


Json: TypeAlias = "bool | str | JsonNumber | JsonObject | list[Json] | None"


def refusal(kind: JsonErrorKind, detail: str, at: str = "") -> Fault:
    return Fault(kind, detail, 0, at)


def _refuse_constant(word: str) -> NoReturn:
    raise refusal("BadJson", f"invalid JSON: {word} needs quotes")


_DECODER = json.JSONDecoder(
    object_pairs_hook=JsonObject,
    parse_int=JsonNumber,
    parse_float=JsonNumber,
    parse_constant=_refuse_constant,
)

quoted = json.JSONEncoder(ensure_ascii=False).encode


def parse(text: str) -> Json:
    try:
        parsed: Json = _DECODER.decode(text.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        raise refusal("BadJson", f"invalid JSON: {error}") from None
    return parsed


def wrong_type(expected: str, found: Json) -> Fault:
    return refusal("WrongType", f"expected {expected}, found {describe(found)}")


def describe(found: Json) -> str:
    if isinstance(found, list):
        return "an array"
    if isinstance(found, JsonObject):
        return "an object"
    if found is None or isinstance(found, bool):
        return quoted(found)
    text = found if isinstance(found, str) else found.text
    # A lone surrogate would make the error's message impossible to print.
    shown = text[:_SHOWN].encode(errors="replace").decode()
    shown += "\u2026" if len(text) > _SHOWN else ""
    return quoted(shown) if isinstance(found, str) else shown


def entries_of(found: Json, length: int | None = None) -> list[Json]:
    """Checks that `found` is an array, and has `length` entries if that is given."""
    if not isinstance(found, list):
        raise wrong_type("an array", found)
    if length is not None and len(found) != length:
        raise refusal("WrongLength", f"expected a length of {length}, found {len(found)}")
    return found


def fields_of(found: Json, known: Container[str]) -> dict[str, Json]:
    """Checks that `found` is an object whose keys are distinct and `known`."""
    if not isinstance(found, JsonObject):
        raise wrong_type("an object", found)
    fields: dict[str, Json] = {}
    for key, member in found.members:
        if key not in known:
            raise refusal("UnknownField", f"unknown field {describe(key)}")
        if key in fields:
            raise refusal("DuplicateField", "repeated field", key)
        fields[key] = member
    return fields


def only_member(found: Json) -> tuple[str, Json] | None:
    """Returns the key and value of an object that has exactly one member."""
    if isinstance(found, JsonObject) and len(found.members) == 1:
        return found.members[0]
    return None
