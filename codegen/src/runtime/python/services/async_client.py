"""The asyncio client and its subscriptions."""

import asyncio
import weakref
from inspect import iscoroutinefunction
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from ..api import DEFAULT_LIMITS, Limits
from .description import Call, Service, TopicToClient, TopicToServer
from .errors import LinkClosedError
from .mailboxes import Inbox, no_message
from .session import Session
from .subscription import BaseSubscription
from .task_link import InThreads, Streams, TaskLink, wait_for_event
from .transports import AsyncPacketTransport, PacketTransport, seconds

if TYPE_CHECKING:
    from typing_extensions import Self

Sent = TypeVar("Sent")
T = TypeVar("T")


def _adapt(reader: Any, writer: asyncio.StreamWriter | None) -> AsyncPacketTransport:
    if writer is not None:
        return Streams(reader, writer)
    if not hasattr(reader, "send_packet"):
        expected = "a reader and a writer, or a packet transport"
        raise TypeError(f"expected {expected}, found only {type(reader).__name__}")
    return reader if iscoroutinefunction(reader.send_packet) else InThreads(reader)


class AsyncClient:
    """The base class of each service's asyncio client."""

    _service: ClassVar[Service]

    def __init__(
        self,
        reader: asyncio.StreamReader | AsyncPacketTransport | PacketTransport,
        writer: asyncio.StreamWriter | None = None,
        *,
        timeout: float = 5.0,
        late_reply_window: float | None = None,
        limits: Limits = DEFAULT_LIMITS,
    ) -> None:
        """Takes over a reader and a writer, or one packet transport, in the running event loop.

        The client closes the writer or the transport when it is closed itself.

        `timeout` is how many seconds a call may take, unless the call sets its own.
        `late_reply_window` is how many seconds to keep expecting a reply after a timeout. Its
        default is 60, or 3 if the service has no sequence numbers. `limits` apply to each
        message that is received.
        """
        self._timeout = seconds(timeout)
        window = None if late_reply_window is None else seconds(late_reply_window)
        transport = _adapt(reader, writer)
        self._link = TaskLink(Session(self._service, writer is not None, window, limits), transport)
        weakref.finalize(self, self._link.stop).atexit = False

    @property
    def bad_frames(self) -> int:
        """The number of frames that were dropped as damaged, or for an unknown id or key."""
        return self._link.session.bad_frames

    async def close(self) -> None:
        """Fails the unanswered calls, ends the subscriptions and closes the transport."""
        await self._link.close()

    async def __aenter__(self) -> "Self":
        return self

    async def __aexit__(self, *_error: object) -> None:
        await self.close()

    async def _call(self, call: Call[Sent, T], value: Sent, timeout: float | None) -> T:
        timeout = self._timeout if timeout is None else seconds(timeout)
        response: T = await self._link.request(call, value, timeout)
        return response

    async def _send(self, topic: TopicToServer[Sent], value: Sent, timeout: float | None) -> None:
        timeout = self._timeout if timeout is None else seconds(timeout)
        await self._link.request(topic, value, timeout)

    def _subscribe(self, topic: TopicToClient[T], capacity: int) -> "AsyncSubscription[T]":
        changed = asyncio.Event()
        inbox = Inbox[T](capacity, changed.set)
        self._link.session.subscribe(topic, inbox)
        return AsyncSubscription(self, inbox, changed)


class AsyncSubscription(BaseSubscription[T]):
    """An async iterator over the messages of a topic, from the moment that it was subscribed to.

    It stops when it or its client is closed. If the link is lost, it gives the messages that it
    has queued, and then raises a `LinkClosedError`. Both `with` and `async with` close it.
    """

    def __init__(self, client: AsyncClient, inbox: Inbox[T], changed: asyncio.Event) -> None:
        super().__init__(client, inbox)
        self._changed = changed

    async def get(self, timeout: float | None = None) -> T:
        """Returns the next message, or raises a `TimeoutError` after `timeout` seconds.

        It raises a `LinkClosedError` once no more messages can come. Cancelling it loses no
        message.
        """
        now = asyncio.get_running_loop().time
        deadline = None if timeout is None else now() + seconds(timeout)
        while not self._inbox.is_ready():
            self._changed.clear()
            await wait_for_event(self._changed, None if deadline is None else deadline - now())
            if deadline is not None and now() >= deadline:
                break
        if self._inbox.messages:
            return self._inbox.messages.popleft()
        raise self._inbox.end_error() if self._inbox.is_ended else no_message()

    def close(self) -> None:
        """Unsubscribes, and drops the queued messages."""
        self._inbox.unsubscribe()

    def __aiter__(self) -> "Self":
        return self

    async def __anext__(self) -> T:
        try:
            return await self.get()
        except LinkClosedError as error:
            if error.__cause__ is None:
                raise StopAsyncIteration from None
            raise

    async def __aenter__(self) -> "Self":
        return self

    async def __aexit__(self, *_error: object) -> None:
        self.close()
