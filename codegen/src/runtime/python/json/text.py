"""Text forms: reading a struct from a string, by the contract's `text` patterns.

A form reads a part of the string, and returns the JSON that the part stands for.
"""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from .cursor import Cursor
from .records import Struct
from .scalars import Int
from .shape import JsonWriter, Shape
from .syntax import Json, JsonNumber, JsonObject, refusal

# How many times the scanner may read each character, on average. Alternatives read the
# same text again, and some patterns would otherwise take quadratic time.
_MAX_PASSES = 32
# The characters that it may read beyond those, so that a short string is never refused.
_SPARE_READS = 1 << 20
# Unicode's white space. The class `\s` has four control characters more.
_WHITE_SPACE = r"\t-\r \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000"
_DIGITS = re.compile("-?[0-9]+")


class Mismatch(Exception):
    """The text does not match a form. The cursor may then be anywhere."""


class Scanner:
    def __init__(self, text: str, word: re.Pattern[str]) -> None:
        self.text = text
        self.word = word
        self.index = 0
        self.reads_left = _MAX_PASSES * len(text) + _SPARE_READS
        # The farthest index at which something failed to match, and what was expected.
        self.farthest = 0
        self.expected: dict[str, None] = {}

    def take(self, length: int, is_match: bool, expected: str) -> None:
        """Moves past the `length` characters that were read, if they are a match."""
        self.reads_left -= length
        if self.reads_left < 0:
            raise refusal("BadText", "the string takes too long to read")
        if is_match:
            self.index += length
            return
        if self.index > self.farthest:
            self.farthest, self.expected = self.index, {}
        if self.index == self.farthest:
            self.expected[expected] = None
        raise Mismatch

    def match(self, pattern: re.Pattern[str]) -> str:
        """Returns the text at the cursor that matches `pattern`, or else no text."""
        found = pattern.match(self.text, self.index)
        return found[0] if found else ""

    def maybe(self, form: "Form") -> list[Json]:
        """Returns what `form` reads if that is at least one character, or else nothing."""
        start = self.index
        try:
            json = form.scan(self)
        except Mismatch:
            self.index = start
            return []
        return [json] if self.index > start else []


class Form(ABC):
    @abstractmethod
    def scan(self, s: Scanner) -> Json:
        """Reads the text at the cursor, or raises `Mismatch`."""


class WithText(Shape):
    """A struct that may also be given as a string. `punctuation` ends a word."""

    def __init__(self, name: str, form: Form, punctuation: str, struct: Struct) -> None:
        self.name = name
        self.form = form
        self.word = re.compile(f"[^{_WHITE_SPACE}{re.escape(punctuation)}]+")
        self.struct = struct

    def to_json(self, r: Cursor) -> str:
        return self.struct.to_json(r)

    def from_json(self, w: JsonWriter, json: Json) -> None:
        self.struct.from_json(w, self.scan_all(json) if isinstance(json, str) else json)

    def scan_all(self, text: str) -> Json:
        s = Scanner(text, self.word)
        try:
            json = self.form.scan(s)
            s.take(0, s.index == len(text), "the end")
        except Mismatch:
            detail = f"expected {' or '.join(s.expected)} at character {s.farthest}"
            raise refusal("BadText", f"invalid {self.name}: {detail} of the string") from None
        return json


class Word(Form):
    """A string field: one character or more, up to white space or punctuation."""

    def scan(self, s: Scanner) -> Json:
        word = s.match(s.word)
        s.take(len(word), bool(word), "a name")
        return word


class Digits(Form):
    def __init__(self, name: str) -> None:
        self.integer = Int(name)

    def scan(self, s: Scanner) -> Json:
        text = s.match(_DIGITS)
        s.take(0, bool(text), "a number")
        s.take(len(text), self.integer.in_range(text) is not None, "a number in range")
        return JsonNumber(text)


@dataclass
class Maybe(Form):
    content: Form

    def scan(self, s: Scanner) -> Json:
        return next(iter(s.maybe(self.content)), None)


@dataclass
class Present(Form):
    """The content of an option, where that content can be `null`."""

    content: Form

    def scan(self, s: Scanner) -> Json:
        return JsonObject([("Some", self.content.scan(s))])


@dataclass
class Repeated(Form):
    entry: Form

    def scan(self, s: Scanner) -> Json:
        entries: list[Json] = []
        while found := s.maybe(self.entry):
            entries += found
        return entries


@dataclass
class Longest(Form):
    """The variants of an enum. The first of those that read the most wins."""

    forms: list[Form]

    def scan(self, s: Scanner) -> Json:
        start = s.index
        matches = []
        for form in self.forms:
            s.index = start
            try:
                matches.append((form.scan(s), s.index))
            except Mismatch:
                continue
        if not matches:
            raise Mismatch
        json, s.index = max(matches, key=lambda match: match[1])
        return json


@dataclass
class Pattern(Form):
    """The pattern of a record, or of the `variant` of that name."""

    style: Literal["struct", "tuple", "newtype", "unit"]
    pieces: list[str | tuple[str, Form]]
    variant: str | None = None

    def scan(self, s: Scanner) -> Json:
        fields = []
        for piece in self.pieces:
            if isinstance(piece, str):
                is_there = s.text.startswith(piece, s.index)
                s.take(len(piece) if is_there else 0, is_there, f"`{piece}`")
            else:
                fields.append((piece[0], piece[1].scan(s)))
        if self.style == "unit":
            return self.variant
        content = self.content_of(fields)
        return content if self.variant is None else JsonObject([(self.variant, content)])

    def content_of(self, fields: list[tuple[str, Json]]) -> Json:
        if self.style == "struct":
            return JsonObject(fields)
        elements = [json for _, json in sorted(fields, key=lambda field: int(field[0]))]
        return elements if self.style == "tuple" else elements[0]
