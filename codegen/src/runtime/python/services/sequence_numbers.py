"""Choosing sequence numbers so that no call gets the reply to another."""

from collections import OrderedDict
from random import SystemRandom
from typing import Generic, TypeVar

Waiter = TypeVar("Waiter")


class SequenceNumbers(Generic[Waiter]):
    """The calls that were sent and have no reply yet, by their sequence numbers.

    If `maximum` is 0, the service has no sequence numbers. One call then runs at a time, with
    the number 0, and a late reply can be told only by its address.
    """

    def __init__(self, maximum: int, late_reply_window: float) -> None:
        self.waiting: dict[int, Waiter] = {}
        # The start is random, since replies to an earlier process may still be on the wire.
        self.last = SystemRandom().randint(0, maximum)
        self._maximum = maximum
        self._window = late_reply_window
        # The abandoned calls that may still get a reply, oldest first. Each has the address of
        # its reply and the end of its window. The key is its number, or else that address.
        self._late: OrderedDict[int, tuple[int, float]] = OrderedDict()

    def are_all_taken(self) -> bool:
        if not self._maximum:
            return bool(self.waiting)
        return len(self.waiting) + len(self._late) >= self._maximum

    def take(self, waiter: Waiter, reply_address: int) -> int | None:
        """Gives `waiter` a number, or returns `None` if its call cannot be sent yet."""
        if self.are_all_taken() or (not self._maximum and reply_address in self._late):
            return None
        if self._maximum:
            number = self.last % self._maximum + 1
            while number in self.waiting or number in self._late:
                number = number % self._maximum + 1
            self.last = number
        self.waiting[self.last] = waiter
        return self.last

    def answered(self, number: int) -> None:
        del self.waiting[number]

    def abandon(self, number: int, reply_address: int, now: float) -> None:
        """Stops waiting for a call that was sent, and looks out for its late reply."""
        key = number if self._maximum else reply_address
        self._late[key] = (reply_address, now + self._window)
        del self.waiting[number]

    def late_address(self, number: int) -> int | None:
        """Returns the address of the reply to the abandoned call that has `number`, if any."""
        return self._late[number][0] if number in self._late else None

    def answered_late(self, number: int, reply_address: int) -> None:
        key = number if self._maximum else reply_address
        if self.late_address(key) == reply_address:
            del self._late[key]

    def next_expiry(self) -> float | None:
        """Returns the time at which the oldest late-reply window ends."""
        return next(iter(self._late.values()))[1] if self._late else None

    def expire(self, now: float) -> None:
        while (end := self.next_expiry()) is not None and end <= now:
            self._late.popitem(last=False)
