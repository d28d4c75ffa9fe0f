"""Converting a whole message to and from JSON."""

from collections.abc import Callable
from dataclasses import asdict
from typing import TypeVar, cast

from ..api import Limits
from ..errors import DecodeError, JsonError, JsonErrorKind
from ..fault import Fault, too_deep_for_the_stack
from ..messages import encode, to_encode_error
from ..reader import LimitsWithRemoved
from ..writer import Write, Writer
from .descriptions import shape_of
from .shape import Description, JsonWriter, json_of
from .syntax import parse, refusal

T = TypeVar("T")


def to_json(value: T, write: Write[T], description: Description) -> str:
    def write_with_removed(w: Writer, out: bytearray, whole: T, at: str) -> None:
        w.with_removed = True
        write(w, out, whole, at)

    data = encode(value, write_with_removed)
    try:
        return json_of(shape_of(description), data)
    except RecursionError:
        raise to_encode_error(too_deep_for_the_stack(len(data))) from None


def from_json(
    text: str, limits: Limits, decode: Callable[[bytes, Limits], T], description: Description
) -> T:
    if not isinstance(text, str):
        raise TypeError("the input must be a str")
    w = JsonWriter(limits)
    try:
        if len(text) > w.max_length:
            raise refusal("InputTooLarge", "input exceeds the size limit (max_input_bytes)")
        shape_of(description).from_json(w, parse(text))
        return decode(bytes(w.out), LimitsWithRemoved(**asdict(limits)))
    except Fault as fault:
        raise _to_json_error(fault) from None
    except RecursionError:
        raise _to_json_error(too_deep_for_the_stack(0)) from None
    except DecodeError as error:
        # The bytes are valid, so this is one of the limits. An offset in them would
        # mean nothing.
        message = error.message.removesuffix(f" at byte {error.offset}")
        raise JsonError(message, cast("JsonErrorKind", error.kind), error.path) from None


def _to_json_error(fault: Fault) -> JsonError:
    return JsonError(fault.describe(""), cast("JsonErrorKind", fault.kind), fault.path)
