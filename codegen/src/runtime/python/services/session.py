"""The state of one client's link, with no I/O, clock or locks. Both clients drive it."""

from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..api import Limits
from ..errors import DecodeError, FrameError
from ..frames.deframer import Deframer
from ..frames.layout import too_long
from .description import (
    Call,
    Incoming,
    Service,
    TopicToClient,
    TopicToServer,
    WireAddress,
)
from .errors import CallError, link_closed
from .mailboxes import Inbox, Request
from .postcard_rpc import ERROR, POSTCARD_RPC
from .sequence_numbers import SequenceNumbers

# The length in bytes past which no more frames join one write. A frame cannot be taken back once
# it is in a write, even if its call times out.
_WRITE_LENGTH = 4096

# The number of received frames after which the subscribers get a turn to read.
_FRAMES_PER_TURN = 32


def _ambiguous_key(call: str) -> CallError:
    problem = "the reply's shortened key is ambiguous, and its body does not settle it"
    return CallError(f"`{call}`: {problem}", "AmbiguousKey")


class Session:
    def __init__(
        self, service: Service, is_stream: bool, late_reply_window: float | None, limits: Limits
    ) -> None:
        layout = service.layout
        if is_stream and layout.framing == "none":
            raise TypeError(
                f"the service `{service.name}` has no framing, so it needs a packet transport "
                "and not a byte stream"
            )
        self._header = header = service.header
        self._is_rpc = header is POSTCARD_RPC
        if self._is_rpc and not is_stream:
            layout = replace(layout, framing="none")
        self._layout = layout
        self._limits = limits
        self._is_stream = is_stream
        self._deframer = None if layout.framing == "none" else Deframer(layout)
        # A zero before the first frame makes a server drop half a frame that it still holds.
        self._preamble = b"\0" if is_stream and layout.framing == "cobs" else b""

        self._routes: dict[WireAddress, list[Incoming]] = {}
        self._max_bodies: dict[int, int] = {}
        max_content = layout.max_frame - (layout.crc.length if layout.crc else 0)
        for member in [*service.members, ERROR] if self._is_rpc else service.members:
            if not isinstance(member, TopicToServer):
                for form in header.wire_forms(member.to_client):
                    self._routes.setdefault(form, []).append(member)
            if not isinstance(member, TopicToClient):
                shortest_header = header.join(member.to_server, 1, b"")
                self._max_bodies[member.to_server] = max_content - len(shortest_header)

        if late_reply_window is None:
            # With no numbers, the window holds back a retry. It is shorter than the default
            # timeout, so that the retry still has time for its reply.
            late_reply_window = 60 if header.max_sequence else 3
        self._numbers = SequenceNumbers[Request](header.max_sequence, late_reply_window)
        # A postcard-rpc server's error for a topic has the topic's number. Topics count from
        # the far side of the range, so that no call takes such an error for its own.
        self._topic_number = self._numbers.last ^ 0x8000_0000
        # The requests that are not sent yet, oldest first. Those that have been passed over
        # because no sequence number was free are held apart.
        self._queued: OrderedDict[Request, None] = OrderedDict()
        self._held: OrderedDict[Request, None] = OrderedDict()
        # The requests in the write under way, each with whether it has been abandoned since.
        self._writing: dict[Request, bool] = {}
        self._inboxes: dict[Incoming, list[Inbox[Any]]] = {}
        self.bad_frames = 0
        self.is_closed = False
        self._cause: BaseException | None = None

    def add(self, request: Request) -> None:
        if self.is_closed:
            raise link_closed(self._cause)
        if len(request.body) > self._max_bodies[request.member.to_server]:
            raise too_long()
        self._queued[request] = None

    def abandon(self, request: Request, now: float) -> None:
        """Forgets a request that has timed out or was cancelled."""
        self._queued.pop(request, None)
        self._held.pop(request, None)
        member, number = request.member, request.number
        if number is None or not isinstance(member, Call):
            return
        if request in self._writing:
            # The window for the late reply starts only once the request is written.
            self._writing[request] = True
        elif self._numbers.waiting.get(number) is request:
            self._numbers.abandon(number, member.to_client, now)

    def subscribe(self, topic: TopicToClient[Any], inbox: Inbox[Any]) -> None:
        if self.is_closed:
            inbox.end(self._cause)
        else:
            self._inboxes[topic] = [*self._subscribers(topic), inbox]

    def close(self, cause: BaseException | None) -> None:
        """Fails every request and ends every subscription. `cause` is why the link was lost."""
        if self.is_closed:
            return
        self._cause = cause
        self.is_closed = True
        sent = [*self._numbers.waiting.values(), *self._writing]
        for request in [*sent, *self._held, *self._queued]:
            request.finish(error=link_closed(cause))
        for topic in self._inboxes:
            for inbox in self._subscribers(topic):
                inbox.end(cause)
        for table in (self._numbers.waiting, self._held, self._queued, self._inboxes):
            table.clear()

    def has_held_calls(self) -> bool:
        return bool(self._held)

    def idle_time(self, now: float) -> float | None:
        """Returns the seconds until `next_write` may have a frame although nothing happened."""
        expiry = self._numbers.next_expiry() if self._held else None
        return None if expiry is None else max(0, expiry - now)

    def next_write(self, now: float) -> bytes | None:
        """Returns one packet or some whole frames to write. Call `written` afterwards."""
        self._numbers.expire(now)
        data = None
        while data is None or (self._is_stream and len(data) < _WRITE_LENGTH):
            if (request := self._next_request()) is None:
                break
            try:
                content = self._header.join(
                    request.member.to_server, request.number or 0, request.body
                )
                data = (data or self._preamble) + self._layout.seal(content)
                self._preamble = b""
                self._writing[request] = False
            except FrameError as error:
                # A long sequence number has taken the frame past `max_frame`.
                if isinstance(request.member, Call):
                    del self._numbers.waiting[request.number or 0]
                request.finish(error=error)
        return data

    def written(self, now: float) -> None:
        written, self._writing = self._writing, {}
        for request, is_abandoned in written.items():
            if not isinstance(request.member, Call):
                request.finish()
            elif is_abandoned:
                self.abandon(request, now)

    def _next_request(self) -> Request | None:
        if self._held and not self._numbers.are_all_taken():
            for request in self._held:
                if self._give_number(request):
                    del self._held[request]
                    return request
        while self._queued:
            request, _ = self._queued.popitem(last=False)
            if self._give_number(request):
                return request
            self._held[request] = None
        return None

    def _give_number(self, request: Request) -> bool:
        if isinstance(request.member, Call):
            request.number = self._numbers.take(request, request.member.to_client)
        else:
            self._topic_number = (self._topic_number + 1) & 0xFFFF_FFFF
            request.number = self._topic_number if self._is_rpc else 0
        return request.number is not None

    def feed(self, data: bytes) -> Iterator[None]:
        """Handles received bytes, or one packet. Yields now and then, to let subscribers read."""
        if self._deframer is None:
            self._receive(data)
            return
        if data:
            self._deframer.chunks.append(data)
        count = 0
        while (found := self._deframer.next()) is not None:
            if isinstance(found, bytes):
                self._receive(found)
            else:
                self.bad_frames += 1
            count += 1
            if count % _FRAMES_PER_TURN == 0:
                yield

    def _receive(self, frame: bytes) -> None:
        try:
            address, number, body = self._header.split(self._layout.open(frame), self._limits)
        except FrameError:
            self.bad_frames += 1
            return
        request = self._numbers.waiting.get(number)
        matches = self._routes.get(address, [])
        if len(matches) > 1:
            may_be_reply = request is not None and request.member in matches
            matches = self._narrow(matches, request, number, body)
            if len(matches) != 1 and may_be_reply and request is not None:
                # The number stays taken, since the reply may be still to come.
                request.finish(error=_ambiguous_key(request.member.name))
                return
        if len(matches) != 1:
            self.bad_frames += 1
        elif isinstance(member := matches[0], Call):
            if request is not None and request.member is member:
                self._answer(request, member, number, body)
            else:
                self._numbers.answered_late(number, member.to_client)
        elif member is not ERROR:
            self._publish(member, body)
        elif request is not None:
            self._answer(request, member, number, body)
        elif (late := self._numbers.late_address(number)) is not None:
            self._numbers.answered_late(number, late)

    def _narrow(
        self, matches: list[Incoming], request: Request | None, number: int, body: bytes
    ) -> list[Incoming]:
        """Returns which of the messages with one folded key a frame can be, judged by its body."""
        awaited = None if request is None else request.member
        candidates = [it for it in matches if it is awaited or not isinstance(it, Call)]
        if awaited not in matches:
            # A frame that could be a late or repeated reply is taken for one.
            replies = [it for it in matches if isinstance(it, Call) and self._decodes(it, body)]
            late = self._numbers.late_address(number)
            if replies:
                return [next((it for it in replies if it.to_client == late), replies[0])]
        if len(candidates) == 1:
            return candidates
        return [it for it in candidates if self._decodes(it, body)]

    def _decodes(self, member: Incoming, body: bytes) -> bool:
        try:
            member.decode(body, self._limits)
        except DecodeError:
            return False
        return True

    def _answer(self, request: Request, member: Incoming, number: int, body: bytes) -> None:
        self._numbers.answered(number)
        try:
            value = member.decode(body, self._limits)
        except DecodeError as error:
            if member is not ERROR:
                request.finish(error=error)
                return
            value = CallError(f"the device's error does not decode: {error}", "Unreadable")
        if member is ERROR:
            message = f"`{request.member.name}`: {value}"
            request.finish(error=CallError(message, value.kind, value.len, value.max))
        else:
            request.finish(value)

    def _subscribers(self, topic: Incoming) -> list[Inbox[Any]]:
        return [inbox for inbox in self._inboxes.get(topic, ()) if not inbox.is_unsubscribed]

    def _publish(self, topic: Incoming, body: bytes) -> None:
        self._inboxes[topic] = self._subscribers(topic)
        for inbox in self._inboxes[topic]:
            try:
                # Each subscriber gets a value of its own, which it may change.
                inbox.add(topic.decode(body, self._limits))
            except DecodeError:
                inbox.missed += 1
