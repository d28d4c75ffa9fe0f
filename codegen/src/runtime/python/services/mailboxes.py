"""Where a session leaves what a caller or a subscriber waits for.

Each has a `wake` function from its client, which the session calls when there is news.
"""

from collections import deque
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from .description import Call, Outgoing
from .errors import LinkClosedError, link_closed

T = TypeVar("T")


class Request:
    """One call, or one message of a topic to the server."""

    __slots__ = ("body", "error", "is_done", "member", "number", "value", "wake")

    def __init__(self, member: Outgoing, value: object, wake: Callable[[], object]) -> None:
        self.member = member
        self.body = member.encode(value)
        self.wake = wake
        # The sequence number, from the moment that the frame is handed to the transport.
        self.number: int | None = None
        self.is_done = False
        self.value: Any = None
        self.error: BaseException | None = None

    def finish(self, value: object = None, error: BaseException | None = None) -> None:
        if not self.is_done:
            self.value = value
            self.error = error
            self.is_done = True
            self.wake()

    def outcome(self, timeout: float) -> Any:
        """Returns the response, or raises the error. A request that is not done has timed out."""
        if not self.is_done:
            is_sent = self.number is not None and isinstance(self.member, Call)
            problem = "got no reply" if is_sent else "could not be sent"
            raise TimeoutError(f"`{self.member.name}` {problem} within {timeout:g} s")
        if self.error is None:
            return self.value
        try:
            raise self.error
        finally:
            # The traceback holds this request, and a cycle would delay freeing the client.
            self.error = None


class Inbox(Generic[T]):
    """The messages of one topic that one subscriber has not read yet."""

    def __init__(self, capacity: int, wake: Callable[[], object]) -> None:
        if capacity < 1:
            raise ValueError("a subscription's capacity must be at least 1")
        self.messages: deque[T] = deque(maxlen=capacity)
        self.wake = wake
        self.missed = 0
        self.is_ended = False
        self.is_unsubscribed = False
        self.cause: BaseException | None = None

    def add(self, message: T) -> None:
        if len(self.messages) == self.messages.maxlen:
            self.missed += 1
        self.messages.append(message)
        self.wake()

    def end(self, cause: BaseException | None) -> None:
        self.is_ended = True
        self.cause = cause
        self.wake()

    def unsubscribe(self) -> None:
        self.is_unsubscribed = True
        self.messages.clear()
        self.end(None)

    def is_ready(self) -> bool:
        return bool(self.messages) or self.is_ended

    def end_error(self) -> LinkClosedError:
        if self.is_unsubscribed:
            return LinkClosedError("the subscription is closed")
        return link_closed(self.cause)


def no_message() -> TimeoutError:
    return TimeoutError("no message came in time")
