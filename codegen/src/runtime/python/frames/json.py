"""The JSON of a frame, which is a line of `capture`."""

from collections.abc import Callable
from typing import TypeVar, cast

from ..api import Limits
from ..errors import FrameError
from ..fault import Fault
from ..json.cursor import Cursor
from ..json.descriptions import shape_of
from ..json.messages import from_json
from ..json.records import Struct
from ..json.scalars import Int
from ..json.shape import Description, JsonWriter, Shape
from ..json.syntax import (
    Json,
    JsonNumber,
    JsonObject,
    describe,
    fields_of,
    parse,
    refusal,
    wrong_type,
)

Frame = TypeVar("Frame")

# The last six are ignored. `capture` and `vectors` print them.
_KEYS = ("header", "message", "value", "to", "channel", "service", "hex", "offset", "time")


class Message:
    def __init__(self, name: str, payload: Description, number: int | None = None) -> None:
        self.name = name
        self.payload = shape_of(payload)
        self.id = number


class EmptyMessage(Message):
    """A message whose payload takes no bytes, so that JSON may leave out its value."""


class Channel(Shape):
    """The shape of a frame's header and body.

    `select` is the name of the header's field that holds the message's id.
    """

    def __init__(
        self, messages: list[Message], header: Struct | None = None, select: str | None = None
    ) -> None:
        self.by_name = {message.name: message for message in messages}
        self.by_id = {message.id: message for message in messages}
        self.only = messages[0] if len(messages) == 1 else None
        self.header = header
        self.select = header.fields[select] if header and select else None

    def to_json(self, r: Cursor) -> str:
        header = self.header.to_json(r) if self.header else ""
        message = self.only or cast("Message", self.message_with_id(parse(header)))
        start = header and f'"header":{header},'
        return f'{{{start}"message":"{message.name}","value":{message.payload.to_json(r)}}}'

    def from_json(self, w: JsonWriter, json: Json) -> None:
        if not isinstance(json, JsonObject):
            raise wrong_type("an object", json)
        if isinstance(report := dict(json.members).get("error"), str):
            raise refusal("BadFrame", f"the line reports a bad frame: {report}")
        line = fields_of(json, _KEYS)
        given = line.get("header")
        header = JsonObject([]) if given is None else given
        by_id = self.message_with_id(header)
        message = self.message_named(line["message"]) if "message" in line else by_id or self.only
        if not message:
            raise refusal("MissingField", "missing", "message")
        if by_id and by_id is not message:
            detail = f"the id of {message.name} is {message.id}, and not {by_id.id}"
            raise refusal("UnknownMessage", detail, "header")
        if self.select and not by_id and isinstance(header, JsonObject):
            header.members.append((self.select.name, JsonNumber(str(message.id))))
        if self.header:
            _write_part(w, self.header, header, "header")
        elif given is not None:
            raise refusal("UnknownField", "the channel has no header", "header")
        if "value" in line:
            _write_part(w, message.payload, line["value"], "value")
        elif not isinstance(message, EmptyMessage):
            raise refusal("MissingField", "missing", "value")

    def message_named(self, name: Json) -> Message:
        if not isinstance(name, str) or name not in self.by_name:
            raise refusal("UnknownMessage", f"unknown message {describe(name)}", "message")
        return self.by_name[name]

    def message_with_id(self, header: Json) -> Message | None:
        """Returns the message whose id is in `header`, or `None` if it has no id."""
        members = dict(header.members) if isinstance(header, JsonObject) else {}
        if not self.select or self.select.name not in members:
            return None
        try:
            number = cast("Int", self.select.shape).checked(members[self.select.name])
            if number not in self.by_id:
                raise refusal("UnknownMessage", f"no message has the id {number}")
        except Fault as fault:
            fault.within(f"header.{self.select.name}")
            raise
        return self.by_id[number]


def _write_part(w: JsonWriter, shape: Shape, json: Json, at: str) -> None:
    try:
        shape.from_json(w, json)
    except Fault as fault:
        fault.within(at)
        raise


def frame_from_json(
    text: str,
    limits: Limits,
    read: Callable[[bytes, Limits], Frame],
    encode: Callable[[Frame], bytes],
    channel: Description,
) -> Frame:
    def decode(content: bytes, options: Limits) -> Frame:
        try:
            frame = read(content, options)
            encode(frame)
        except FrameError as error:
            raise error.cause or refusal("TooLong", error.message) from None
        return frame

    return from_json(text, limits, decode, channel)
