"""What the blocking subscription and the asyncio subscription have in common."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Generic, TypeVar

from .mailboxes import Inbox

if TYPE_CHECKING:
    from typing_extensions import Self

T = TypeVar("T")


class BaseSubscription(ABC, Generic[T]):
    def __init__(self, client: object, inbox: Inbox[T]) -> None:
        # A client that nothing refers to closes its link.
        self._client = client
        self._inbox = inbox

    @property
    def missed(self) -> int:
        """The number of messages that a full queue has dropped, or that did not decode."""
        return self._inbox.missed

    @abstractmethod
    def close(self) -> None:
        """Unsubscribes, and drops the queued messages."""

    def __del__(self) -> None:
        # The garbage collector may run in any thread, so this takes no lock and wakes nobody.
        self._inbox.is_unsubscribed = True

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()
