"""The JSON of numbers, strings and the other shapes that have no parts."""

import math
import re
from typing import Literal

from ..fault import pending
from ..floats import F32, F64
from .cursor import Cursor
from .decimals import for_f32, shortest
from .shape import JsonWriter, Shape
from .syntax import Json, JsonNumber, describe, quoted, refusal, wrong_type

_INTEGER = re.compile("[+-]?[0-9]+")
_NAN = re.compile(r"NaN:0x(\+?[0-9a-fA-F]+)")
# The number of digits in the largest integer.
_MAX_DIGITS = 39


def scalar(name: str) -> Shape:
    """Returns the shape that has this name in a contract, such as `f32` or `string<8>`."""
    if name.startswith("string"):
        return String(_number_in(name) if "<" in name else None)
    if name.startswith("f"):
        return Float(_number_in(name))
    plain = {"unit": Unit(), "bool": Bool(), "char": Char(None)}
    return plain.get(name) or Int(name)


def _number_in(name: str) -> int:
    return int("".join(filter(str.isdigit, name)))


class Unit(Shape):
    def to_json(self, r: Cursor) -> str:
        return "null"

    def from_json(self, w: JsonWriter, json: Json) -> None:
        if json is not None:
            raise wrong_type("null", json)


class Bool(Shape):
    def to_json(self, r: Cursor) -> str:
        return "true" if r.varint() else "false"

    def from_json(self, w: JsonWriter, json: Json) -> None:
        if not isinstance(json, bool):
            raise wrong_type("true or false", json)
        w.boolean(json, "")

    def of_key(self, key: str) -> Json:
        return {"true": True, "false": False}.get(key, key)


class String(Shape):
    def __init__(self, bound: int | None) -> None:
        self.bound = bound

    def to_json(self, r: Cursor) -> str:
        return quoted(r.take(r.varint()).decode())

    def from_json(self, w: JsonWriter, json: Json) -> None:
        if not isinstance(json, str):
            raise wrong_type("a string", json)
        w.string(json, "", self.bound)


class Char(String):
    def from_json(self, w: JsonWriter, json: Json) -> None:
        if not isinstance(json, str):
            raise wrong_type("a string", json)
        w.char(json, "")


class Int(Shape):
    """An integer whose `name` is such as `i64` or `nonzero<u16be>`."""

    def __init__(self, name: str) -> None:
        plain = name.removeprefix("nonzero<").removesuffix(">")
        self.name = name
        self.is_nonzero = plain != name
        self.signed = plain.startswith("i")
        self.bits = _number_in(plain)
        self.is_varint = self.bits > 8 and not plain.endswith(("le", "be"))
        self.order: Literal["little", "big"] = "big" if plain.endswith("be") else "little"

    def read(self, r: Cursor) -> int:
        if not self.is_varint:
            return int.from_bytes(r.take(self.bits // 8), self.order, signed=self.signed)
        number = r.varint()
        return (number >> 1) ^ -(number & 1) if self.signed else number

    def write(self, w: JsonWriter, value: int) -> None:
        if self.is_varint:
            (w.signed if self.signed else w.unsigned)(value, self.bits, "")
        else:
            w.fixed(value, self.bits, self.signed, self.order, "")

    def in_range(self, text: str) -> int | None:
        """Returns the value of `text`, which is a sign and digits, if it is in range."""
        digits = text.lstrip("+-0") or "0"
        if len(digits) > _MAX_DIGITS or (text[0] == "-" and not self.signed):
            return None
        value = -int(digits) if text[0] == "-" else int(digits)
        is_too_large = (value + (self.signed << self.bits - 1)) >> self.bits
        return None if is_too_large or (self.is_nonzero and value == 0) else value

    def checked(self, json: Json, expected: str = "") -> int:
        # A wide integer may be a string, because many JSON libraries would round it as
        # a number.
        text = json.text if isinstance(json, JsonNumber) else self.bits >= 64 and json
        if not isinstance(text, str) or not _INTEGER.fullmatch(text):
            raise wrong_type(expected or f"an integer ({self.name})", json)
        if (value := self.in_range(text)) is not None:
            return value
        if self.is_nonzero and not text.lstrip("+-0"):
            raise refusal("UnexpectedZero", "zero for a nonzero integer")
        raise refusal("OutOfRange", f"{describe(json)} is out of the range of {self.name}")

    def to_json(self, r: Cursor) -> str:
        return str(self.read(r))

    def from_json(self, w: JsonWriter, json: Json) -> None:
        self.write(w, self.checked(json))

    def of_key(self, key: str) -> Json:
        return JsonNumber(key)


class Float(Shape):
    def __init__(self, width: int) -> None:
        self.width = width
        self.layout = F32 if width == 32 else F64
        # The bits of Rust's `NAN`. JSON gives the bits of any other NaN.
        self.usual_nan = 0x7FC0_0000 if width == 32 else 0x7FF8_0000_0000_0000

    def of_bits(self, bits: int) -> float:
        number: float = self.layout.unpack(bits.to_bytes(self.width // 8, "little"))[0]
        return number

    def to_json(self, r: Cursor) -> str:
        bits = int.from_bytes(r.take(self.width // 8), "little")
        number = self.of_bits(bits)
        if math.isnan(number):
            return '"NaN"' if bits == self.usual_nan else f'"NaN:{bits:#x}"'
        if math.isinf(number):
            return '"Infinity"' if number > 0 else '"-Infinity"'
        return shortest(number, self.width)

    def from_json(self, w: JsonWriter, json: Json) -> None:
        write = w.f32 if self.width == 32 else w.f64
        if isinstance(json, JsonNumber):
            number = for_f32(json.text) if self.width == 32 else float(json.text)
            if math.isinf(number):
                raise refusal("OutOfRange", f"out of the range of f{self.width}")
            write(number, "")
        elif isinstance(json, str) and json in ("Infinity", "-Infinity"):
            write(float(json), "")
        else:
            w.fixed(self.bits_of_nan(json), self.width, False, "little", "")

    def bits_of_nan(self, json: Json) -> int:
        if json == "NaN":
            return self.usual_nan
        if isinstance(json, str) and (found := _NAN.fullmatch(json)):
            bits = int(found[1], 16)
            if not bits >> self.width and math.isnan(self.of_bits(bits)):
                return bits
        raise wrong_type(f'a number (f{self.width}), "NaN" or "Infinity"', json)


class FormatNumber(Int):
    """The number that starts an envelope. Any `u16` in JSON is read as `current`."""

    def __init__(self, current: int) -> None:
        super().__init__("u16")
        self.current = current

    def to_json(self, r: Cursor) -> str:
        self.read(r)
        return str(self.current)

    def from_json(self, w: JsonWriter, json: Json) -> None:
        self.checked(json)
        self.write(w, self.current)


class Flags(Int):
    def __init__(self, name: str, flags: list[tuple[str, int]]) -> None:
        super().__init__(name)
        self.masks = {flag: 1 << bit for flag, bit in flags}
        self.named_bits = sum(self.masks.values())

    def to_json(self, r: Cursor) -> str:
        bits = self.read(r)
        entries = [f'"{name}"' for name, mask in self.masks.items() if bits & mask]
        if rest := bits & ~self.named_bits:
            entries.append(str(rest))
        return f"[{','.join(entries)}]"

    def from_json(self, w: JsonWriter, json: Json) -> None:
        if not isinstance(json, list):
            self.write(w, self.checked(json, "a list of flags"))
            return
        bits = 0
        for entry in json:
            if isinstance(entry, str) and entry in self.masks:
                bits |= self.masks[entry]
            elif isinstance(entry, str) and not _INTEGER.fullmatch(entry):
                raise refusal("UnknownFlag", f"unknown flag {describe(entry)}")
            else:
                bits |= self.checked(entry, "a flag's name or an integer")
        self.write(w, bits)


class Pending(Shape):
    def __init__(self, part: str, work: str) -> None:
        self.part = part
        self.work = work

    def to_json(self, r: Cursor) -> str:
        raise pending(self.part, self.work, 0, "")

    def from_json(self, w: JsonWriter, json: Json) -> None:
        raise pending(self.part, self.work, 0, "")
