"""Running a session on a blocking port, with threads.

Callers never touch the port. So a write that blocks cannot outlast a call's timeout, and
Ctrl-C cannot leave half a frame on the link.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from threading import Lock, RLock, Thread, current_thread
from typing import Any

from .description import Outgoing
from .mailboxes import Request
from .ports import Port, adapt
from .session import Session
from .transports import CLOSE_SECONDS


class Signal:
    """Wakes one thread that waits, or else the next that does.

    Each method is one step, so Ctrl-C cannot leave it half done, as it can a `threading.Condition`.
    """

    def __init__(self) -> None:
        # The lock is free while the signal is set.
        self._lock = Lock()
        self._lock.acquire()

    def set(self) -> None:
        if self._lock.locked():
            # Another thread may release it first.
            with suppress(RuntimeError):
                self._lock.release()

    def wait(self, timeout: float | None = None) -> None:
        self._lock.acquire(timeout=-1 if timeout is None else timeout)


class ThreadLink:
    def __init__(self, session: Session, port: Port, name: str) -> None:
        self.session = session
        # This lock guards the session. It is reentrant, so a signal handler may call `close`.
        self.lock = RLock()
        self._port = port
        self._adapter = adapt(port)
        self._has_work = Signal()
        self._is_stopped = Signal()

        def thread(role: str, work: Callable[[], None]) -> Thread:
            return Thread(target=self._run, args=[work], name=f"{name} {role}", daemon=True)

        self._workers = [thread("reader", self._read), thread("writer", self._write)]
        self._closer = thread("closer", self._close_when_stopped)
        for each in [*self._workers, self._closer]:
            each.start()

    def request(self, member: Outgoing, value: object, timeout: float) -> Any:
        done = Lock()
        done.acquire()
        request = Request(member, value, done.release)
        try:
            with self.lock:
                self.session.add(request)
            self._has_work.set()
            done.acquire(timeout=timeout)
        finally:
            if not request.is_done or request.error is not None:
                with self.lock:
                    self.session.abandon(request, time.monotonic())
                self._has_work.set()
        return request.outcome(timeout)

    def stop(self) -> None:
        """Starts to close the link. It takes no lock, so the garbage collector may call it."""
        self._is_stopped.set()

    def close(self) -> None:
        self.stop()
        with self.lock:
            self.session.close(None)
        if current_thread() is not self._closer:
            self._closer.join(CLOSE_SECONDS)

    def _run(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception as error:  # noqa: BLE001 - Callers get the error as the cause of theirs.
            with self.lock:
                self.session.close(error)
        finally:
            self.stop()

    def _read(self) -> None:
        session = self.session
        while not session.is_closed:
            if (data := self._adapter.read()) is None:
                continue
            turns = session.feed(data)
            while True:
                with self.lock:
                    is_used_up = next(turns, True)
                if session.has_held_calls():
                    self._has_work.set()
                if is_used_up:
                    break
                time.sleep(0)

    def _write(self) -> None:
        session = self.session
        while not session.is_closed:
            with self.lock:
                now = time.monotonic()
                session.written(now)
                data = session.next_write(now)
                idle_time = session.idle_time(now)
            if data is None:
                self._has_work.wait(idle_time)
                continue
            while (count := self._adapter.write(data)) < len(data) and not session.is_closed:
                data = data[count:]

    def _close_when_stopped(self) -> None:
        self._is_stopped.wait()
        with self.lock:
            self.session.close(None)
        self._has_work.set()
        with suppress(OSError):
            self._adapter.interrupt()
        # Most ports must not be closed while another thread uses them. For a thread that is
        # stuck, closing the port is the last resort.
        for worker in self._workers:
            worker.join(CLOSE_SECONDS / 4)
        with suppress(OSError):
            self._port.close()
        for worker in self._workers:
            worker.join(CLOSE_SECONDS / 4)
