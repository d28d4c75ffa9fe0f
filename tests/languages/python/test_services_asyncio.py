"""Tests what only the asyncio client has, and the order of calls, which only tasks make certain."""

import asyncio
import gc
import socket
import tracemalloc
import unittest

from service_support import (
    PATIENCE,
    Keyboard,
    desk,
    desk_contract,
    lamp,
    real_server,
)


class AsyncPackets:
    def __init__(self):
        self.to_client = asyncio.Queue()
        self.to_server = asyncio.Queue()
        self.can_send = asyncio.Event()
        self.can_send.set()
        self.closed = asyncio.Event()

    async def send_packet(self, packet):
        self.to_server.put_nowait(packet)
        await self.can_send.wait()

    async def receive_packet(self):
        return await self.to_client.get()

    async def close(self):
        self.closed.set()


class Echo(AsyncPackets):
    def __init__(self):
        super().__init__()
        self.to_server = self.to_client


def soon(awaitable):
    return asyncio.wait_for(awaitable, PATIENCE)


class Asyncio(unittest.IsolatedAsyncioTestCase):
    async def asyncSetUp(self):
        asyncio.get_running_loop().set_debug(False)

    async def test_calls_get_a_number_in_the_order_that_they_were_made(self):
        transport = AsyncPackets()
        async with desk.keyboard.AsyncClient(transport, timeout=PATIENCE) as client:
            calls = asyncio.gather(*map(client.double, range(600)))
            reader = desk_contract.channels.keyboard_to_server.reader()
            for expected in range(600):
                [request] = reader.feed(await soon(transport.to_server.get()))
                self.assertEqual(request.value, expected)
                reply = desk_contract.channels.keyboard_to_client.Frame_Double(2 * expected, header=request.header)
                transport.to_client.put_nowait(desk_contract.channels.keyboard_to_client.encode(reply))
            self.assertEqual(await calls, list(range(0, 1200, 2)))
        self.assertTrue(transport.closed.is_set())

    async def test_a_cancelled_call_is_not_sent_or_else_keeps_its_reply_from_others(self):
        transport = AsyncPackets()
        async with desk.scale.AsyncClient(transport, timeout=PATIENCE, late_reply_window=PATIENCE) as client:
            sent, unsent, last = (asyncio.create_task(client.double(number)) for number in (1, 2, 3))
            self.assertEqual(await soon(transport.to_server.get()), b"\x02\0\x01\x01")
            sent.cancel()
            unsent.cancel()
            await asyncio.wait([sent, unsent])
            transport.to_client.put_nowait(b"\x02\0\x01\x02")
            self.assertEqual(await soon(transport.to_server.get()), b"\x02\0\x01\x03")
            transport.to_client.put_nowait(b"\x02\0\x01\x06")
            self.assertEqual(await last, 6)

    async def test_the_late_reply_window_starts_when_the_request_is_written(self):
        loop = asyncio.get_running_loop()
        clock = loop.time
        transport = AsyncPackets()
        transport.can_send.clear()
        async with desk.scale.AsyncClient(transport, timeout=1e6, late_reply_window=1000) as client:
            stuck = asyncio.create_task(client.double(1))
            await soon(transport.to_server.get())
            stuck.cancel()
            await asyncio.wait([stuck])
            loop.time = lambda: clock() + 2000
            transport.can_send.set()
            with self.assertRaisesRegex(TimeoutError, "could not be sent"):
                await client.double(2, timeout=0.02)

    async def test_a_subscriber_that_keeps_reading_misses_nothing_of_a_burst(self):
        transport = AsyncPackets()
        async with desk.keyboard.AsyncClient(transport) as client, client.layer() as layers:
            transport.to_client.put_nowait(Keyboard().frame(32769, 0, b"\x01") * 2000)
            for _ in range(2000):
                self.assertEqual(await layers.get(PATIENCE), 1)
            self.assertEqual(layers.missed, 0)

    async def test_cancelling_a_read_loses_no_message(self):
        transport = AsyncPackets()
        async with desk.beacon.AsyncClient(transport) as client:
            with client.tick() as ticks:
                read = asyncio.create_task(ticks.get())
                await asyncio.sleep(0)
                transport.to_client.put_nowait(b"\x01\x07")
                read.cancel()
                async for tick in ticks:
                    self.assertEqual(tick, 7)
                    break

    async def test_close_returns_although_the_device_reads_nothing(self):
        near, far = socket.socketpair()
        with far:
            reader, writer = await asyncio.open_connection(sock=near)
            client = lamp.AsyncClient(reader, writer)
            while not writer.transport.get_write_buffer_size():
                calls = [client.echo(bytes(1000), timeout=0.02) for _ in range(500)]
                await asyncio.gather(*calls, return_exceptions=True)
            await soon(client.close())
            await soon(writer.wait_closed())
            self.assertEqual(near.fileno(), -1)

    async def test_a_forgotten_client_closes_its_transport(self):
        transport = Echo()
        self.assertEqual(await lamp.AsyncClient(transport, timeout=PATIENCE).ping(1), 1)
        await soon(transport.closed.wait())

    async def test_a_reader_needs_its_writer(self):
        self.assertRaisesRegex(TypeError, "a reader and a writer", lamp.AsyncClient, asyncio.StreamReader())

    async def test_calls_that_end_in_any_way_keep_no_memory(self):
        async def calls(client):
            for _ in range(20):
                await asyncio.gather(*(client.ping(number) for number in range(50)))
                # The echo of this request has the wrong key for a reply.
                await asyncio.gather(*(client.info(timeout=0.001) for _ in range(50)), return_exceptions=True)
                client.sample()
            await client.ping(0)
            gc.collect()
            return tracemalloc.get_traced_memory()[0]

        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        async with lamp.AsyncClient(Echo(), timeout=PATIENCE, late_reply_window=0) as client:
            before = await calls(client)
            self.assertLess(await calls(client) - before, 40_000)

    async def test_a_thousand_calls_may_be_in_flight_to_the_real_server(self):
        with real_server() as address:
            client = lamp.AsyncClient(*await asyncio.open_connection(*address), timeout=PATIENCE)
            async with client:
                self.assertEqual(await asyncio.gather(*map(client.ping, range(1000))), list(range(1000)))
