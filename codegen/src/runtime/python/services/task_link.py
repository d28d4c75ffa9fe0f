"""Running a session in asyncio, with tasks.

Callers never touch the transport, so cancelling one cannot leave half a frame on the link.
"""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Lock
from typing import Any

from .description import Outgoing
from .mailboxes import Request
from .session import Session
from .transports import (
    CLOSE_SECONDS,
    POLL_SECONDS,
    READ_LENGTH,
    AsyncPacketTransport,
    PacketTransport,
)


class Streams:
    """A pair of asyncio streams, whose chunks stand in for packets."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = writer

    async def send_packet(self, packet: bytes) -> None:
        self._writer.write(packet)
        await self._writer.drain()

    async def receive_packet(self) -> bytes:
        if data := await self._reader.read(READ_LENGTH):
            return data
        raise EOFError("the other end closed it")

    async def close(self) -> None:
        self._writer.close()
        try:
            # A writer on a pipe has no `wait_closed`. The shield keeps a timeout from
            # cancelling the future that the writer's owner may wait for too.
            with suppress(NotImplementedError):
                await asyncio.shield(self._writer.wait_closed())
        except asyncio.CancelledError:
            # The other end does not take the bytes that are still buffered.
            self._writer.transport.abort()
            raise


class InThreads:
    """A blocking packet transport, which runs in worker threads."""

    def __init__(self, transport: PacketTransport) -> None:
        self._transport = transport
        # A thread goes on receiving after its task is cancelled, so `close` must wait for it.
        self._receiving = Lock()
        self._is_closed = False
        # There is a thread each to send, receive and close. A few devices would otherwise take
        # all the threads of the event loop's own pool.
        self._threads = ThreadPoolExecutor(3)

    async def send_packet(self, packet: bytes) -> None:
        await asyncio.wrap_future(self._threads.submit(self._transport.send_packet, packet))

    async def receive_packet(self) -> bytes:
        while (packet := await asyncio.wrap_future(self._threads.submit(self._receive))) is None:
            pass
        return packet

    async def close(self) -> None:
        closing = self._threads.submit(self._close)
        self._threads.shutdown(wait=False)
        await asyncio.shield(asyncio.wrap_future(closing))

    def _receive(self) -> bytes | None:
        with self._receiving:
            return None if self._is_closed else self._transport.receive_packet(POLL_SECONDS)

    def _close(self) -> None:
        self._is_closed = True
        if self._receiving.acquire(timeout=CLOSE_SECONDS / 2):
            self._receiving.release()
        self._transport.close()


class TaskLink:
    def __init__(self, session: Session, transport: AsyncPacketTransport) -> None:
        self.session = session
        self._transport = transport
        self._loop = asyncio.get_running_loop()
        self._has_work = asyncio.Event()
        self._is_stopped = asyncio.Event()
        self._closer = self._loop.create_task(self._run_until_stopped())

    async def request(self, member: Outgoing, value: object, timeout: float) -> Any:
        woken: asyncio.Future[None] = self._loop.create_future()

        def wake() -> None:
            if not woken.done():
                woken.set_result(None)

        request = Request(member, value, wake)
        self.session.add(request)
        self._has_work.set()
        timer = self._loop.call_later(timeout, wake)
        try:
            await woken
        finally:
            timer.cancel()
            if not request.is_done or request.error is not None:
                self.session.abandon(request, self._loop.time())
                self._has_work.set()
        return request.outcome(timeout)

    def stop(self) -> None:
        """Starts to close the link. The garbage collector may call this in any thread."""
        # If the loop is closed, it has cancelled the tasks already.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._is_stopped.set)

    async def close(self) -> None:
        self.session.close(None)
        self._is_stopped.set()
        await asyncio.wait([self._closer])

    async def _run_until_stopped(self) -> None:
        workers = [self._loop.create_task(self._run(work)) for work in (self._read, self._write)]
        try:
            await self._is_stopped.wait()
        finally:
            self.session.close(None)
            for worker in workers:
                worker.cancel()
            await asyncio.wait(workers, timeout=CLOSE_SECONDS / 2)
            with suppress(OSError, asyncio.TimeoutError):
                await asyncio.wait_for(self._transport.close(), CLOSE_SECONDS / 2)

    async def _run(self, work: Callable[[], Awaitable[None]]) -> None:
        try:
            await work()
        except Exception as error:  # noqa: BLE001 - Callers get the error as the cause of theirs.
            self.session.close(error)
        finally:
            self._is_stopped.set()

    async def _read(self) -> None:
        while True:
            for _ in self.session.feed(bytes(await self._transport.receive_packet())):
                await asyncio.sleep(0)
            if self.session.has_held_calls():
                self._has_work.set()
            # A transport that has data ready returns it without letting other tasks run.
            await asyncio.sleep(0)

    async def _write(self) -> None:
        while True:
            self._has_work.clear()
            while (data := self.session.next_write(self._loop.time())) is not None:
                await self._transport.send_packet(data)
                self.session.written(self._loop.time())
            idle_time = self.session.idle_time(self._loop.time())
            await wait_for_event(self._has_work, idle_time)


async def wait_for_event(event: asyncio.Event, timeout: float | None) -> None:
    """Waits until `event` is set, and sets it itself after `timeout` seconds."""
    timer = None if timeout is None else asyncio.get_running_loop().call_later(timeout, event.set)
    try:
        await event.wait()
    finally:
        if timer is not None:
            timer.cancel()
