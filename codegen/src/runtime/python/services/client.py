"""The blocking client and its subscriptions."""

import time
import weakref
from typing import TYPE_CHECKING, ClassVar, TypeVar

from ..api import DEFAULT_LIMITS, Limits
from .description import Call, Service, TopicToClient, TopicToServer
from .errors import LinkClosedError
from .mailboxes import Inbox, no_message
from .ports import Port, is_stream
from .session import Session
from .subscription import BaseSubscription
from .thread_link import Signal, ThreadLink
from .transports import seconds

if TYPE_CHECKING:
    from typing_extensions import Self

Sent = TypeVar("Sent")
T = TypeVar("T")


class Client:
    """The base class of each service's blocking client."""

    _service: ClassVar[Service]

    def __init__(
        self,
        port: Port,
        *,
        timeout: float = 5.0,
        late_reply_window: float | None = None,
        limits: Limits = DEFAULT_LIMITS,
    ) -> None:
        """Takes over `port`: a socket, a pyserial port, a binary stream or a packet transport.

        The client replaces the port's own timeouts, and closes the port when it is closed itself.

        `timeout` is how many seconds a call may take, unless the call sets its own.
        `late_reply_window` is how many seconds to keep expecting a reply after a timeout. Its
        default is 60, or 3 if the service has no sequence numbers. `limits` apply to each
        message that is received.
        """
        self._timeout = seconds(timeout)
        window = None if late_reply_window is None else seconds(late_reply_window)
        session = Session(self._service, is_stream(port), window, limits)
        self._link = ThreadLink(session, port, self._service.name)
        weakref.finalize(self, self._link.stop).atexit = False

    @property
    def bad_frames(self) -> int:
        """The number of frames that were dropped as damaged, or for an unknown id or key."""
        return self._link.session.bad_frames

    def close(self) -> None:
        """Fails the unanswered calls, ends the subscriptions and closes the port."""
        self._link.close()

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def _call(self, call: Call[Sent, T], value: Sent, timeout: float | None) -> T:
        timeout = self._timeout if timeout is None else seconds(timeout)
        response: T = self._link.request(call, value, timeout)
        return response

    def _send(self, topic: TopicToServer[Sent], value: Sent, timeout: float | None) -> None:
        self._link.request(topic, value, self._timeout if timeout is None else seconds(timeout))

    def _subscribe(self, topic: TopicToClient[T], capacity: int) -> "Subscription[T]":
        news = Signal()
        inbox = Inbox[T](capacity, news.set)
        with self._link.lock:
            self._link.session.subscribe(topic, inbox)
        return Subscription(self, inbox, news)


class Subscription(BaseSubscription[T]):
    """An iterator over the messages of a topic, from the moment that it was subscribed to.

    It stops when it or its client is closed. If the link is lost, it gives the messages that it
    has queued, and then raises a `LinkClosedError`.
    """

    def __init__(self, client: Client, inbox: Inbox[T], news: Signal) -> None:
        super().__init__(client, inbox)
        self._news = news
        self._lock = client._link.lock

    def get(self, timeout: float | None = None) -> T:
        """Returns the next message, or raises a `TimeoutError` after `timeout` seconds.

        It raises a `LinkClosedError` once no more messages can come.
        """
        deadline = None if timeout is None else time.monotonic() + seconds(timeout)
        while True:
            left = None if deadline is None else max(0, deadline - time.monotonic())
            with self._lock:
                if self._inbox.is_ready():
                    # Another thread may be waiting for the next message, or for the end.
                    self._news.set()
                if self._inbox.messages:
                    return self._inbox.messages.popleft()
                is_ended = self._inbox.is_ended
            # In Python 3.10, Ctrl-C can skip the release of a lock that an exception passes.
            if is_ended or left == 0:
                raise self._inbox.end_error() if is_ended else no_message()
            self._news.wait(left)

    def close(self) -> None:
        """Unsubscribes, and drops the queued messages."""
        with self._lock:
            self._inbox.unsubscribe()

    def __iter__(self) -> "Self":
        return self

    def __next__(self) -> T:
        try:
            return self.get()
        except LinkClosedError as error:
            if error.__cause__ is None:
                raise StopIteration from None
            raise
