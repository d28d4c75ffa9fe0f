"""What the tests of services share: both clients behind one interface, and devices to talk to."""

import asyncio
import contextlib
import inspect
import os
import queue
import socket
import subprocess
import threading
import unittest
from collections import deque, namedtuple
from concurrent.futures import Future

from support import load

lamp_contract = load("python/lamp")
desk_contract = load("python/desk")
lamp = lamp_contract.services.lamp
desk = desk_contract.services
frames = lamp_contract._runtime.frames

PATIENCE = 60
"""The seconds to wait for something that must happen."""
BRIEF = 0.02
"""The timeout of something that must time out."""

# Keys as postcard-rpc's own code gives them.
PING = bytes.fromhex("917c6cf224efede8")
LOGGING = bytes.fromhex("14c77a72f04987a3")
ERROR = bytes.fromhex("35b333d568af659b")


@contextlib.contextmanager
def real_server(*flags):
    """Runs postcard-rpc's own dispatcher, and yields its address."""
    command = [os.environ["RPC_SERVER"], *flags]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        host, port = server.stdout.readline().split(":")
        yield host, int(port)


def varint(number):
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + varint(number >> 7)


def folded(key, length):
    while len(key) > length:
        key = bytes(left ^ right for left, right in zip(key[::2], key[1::2]))
    return key


def rpc_frame(key, number, body, number_length=4):
    first = (len(key).bit_length() - 1) << 6 | (number_length.bit_length() - 1) << 4
    return bytes([first]) + key + number.to_bytes(number_length, "little") + body


Seen = namedtuple("Seen", "address number body")
"""A frame that a device has received."""


class Rpc:
    """The frames of a postcard-rpc device on a stream."""

    layout = frames.Layout("cobs", 4096)

    def parse(self, content):
        assert content[0] == 0xE0, content
        return Seen(content[1:9], int.from_bytes(content[9:13], "little"), content[13:])

    def frame(self, address, number, body):
        return self.layout.seal(rpc_frame(address, number, body))


class Keyboard:
    layout = frames.Layout(
        "cobs", 256, frames.Crc(length=2, width=16, poly=0x8005, init=0xFFFF, refin=True, refout=True, xorout=0)
    )

    def parse(self, content):
        assert content[0] == 2, content
        return Seen(int.from_bytes(content[1:3], "little"), content[3], content[4:])

    def frame(self, address, number, body):
        return self.layout.seal(b"\x02" + address.to_bytes(2, "little") + bytes([number]) + body)


class Scale:
    layout = frames.Layout("u16le", 64)

    def parse(self, content):
        return Seen(content[0], 0, content[1:])

    def frame(self, address, _number, body):
        return self.layout.seal(bytes([address]) + body)


class Device:
    """The far end of a socket, which a test reads and writes frame by frame."""

    def __init__(self, sock, dialect):
        sock.settimeout(PATIENCE)
        self.socket = sock
        self.frame = dialect.frame
        self._reader = frames.FrameReader(dialect.layout, lamp_contract.Limits(), lambda it, _: dialect.parse(it))
        self._seen = deque()

    def receive(self):
        """Returns the next frame, or `None` once the client has closed its end."""
        while not self._seen:
            if not (data := self.socket.recv(1 << 16)):
                return None
            self._seen.extend(self._reader.feed(data))
        assert isinstance(self._seen[0], Seen), self._seen[0]
        return self._seen.popleft()

    def send(self, address, number, body):
        self.socket.sendall(self.frame(address, number, body))

    def reply(self, request, body):
        self.send(request.address, request.number, body)


class Packets:
    """A packet transport on two queues. An exception in `to_client` is raised."""

    def __init__(self):
        self.to_client = queue.Queue()
        self.to_server = queue.Queue()
        self.closed = threading.Event()

    def send_packet(self, packet):
        self.to_server.put(packet)

    def receive_packet(self, timeout):
        assert not self.closed.is_set()
        try:
            packet = self.to_client.get(timeout=timeout)
        except queue.Empty:
            return None
        if isinstance(packet, Exception):
            raise packet
        return packet

    def close(self):
        self.closed.set()


def in_thread(function, *args, **kwargs):
    """Starts `function` in a thread of its own, and returns the future of its result."""
    future = Future()

    def run():
        try:
            future.set_result(function(*args, **kwargs))
        except BaseException as error:  # noqa: BLE001
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


class OnLoop:
    """Makes an asyncio client or subscription look like a blocking one. Its loop is in another thread."""

    def __init__(self, loop, inner):
        self._loop = loop
        self._inner = inner

    def run(self, function, *args, **kwargs):
        async def guarded():
            # A future of `concurrent` would turn some exceptions into others.
            try:
                result = function(*args, **kwargs)
                return (await result if inspect.isawaitable(result) else result), None
            except Exception as error:  # noqa: BLE001
                return None, error

        result, error = asyncio.run_coroutine_threadsafe(guarded(), self._loop).result(2 * PATIENCE)
        if error is not None:
            raise error
        return OnLoop(self._loop, result) if hasattr(result, "__anext__") else result

    def __getattr__(self, name):
        member = getattr(self._inner, name)
        return (lambda *args, **kwargs: self.run(member, *args, **kwargs)) if callable(member) else member

    def __iter__(self):
        with contextlib.suppress(StopAsyncIteration):
            while True:
                yield self.run(anext, self._inner)

    def __enter__(self):
        self.run(self._inner.__aenter__)
        return self

    def __exit__(self, *error):
        self.run(self._inner.__aexit__, *error)


class ClientTest(unittest.TestCase):
    """A test of the blocking client. `WithAsyncio` turns it into one of the asyncio client."""

    def enter(self, context):
        value = context.__enter__()
        self.addCleanup(context.__exit__, None, None, None)
        return value

    def new_client(self, service, port, **options):
        return service.Client(port, **options)

    def open(self, service, port, **options):
        return self.enter(self.new_client(service, port, **{"timeout": PATIENCE, **options}))

    def connect(self, service, dialect, **options):
        """Returns a client of `service`, and the device at the other end of its socket."""
        near, far = map(self.enter, socket.socketpair())
        device = Device(far, dialect())
        return self.open(service, near, **options), device

    def time_out_once_sent(self, device, call, *args):
        """Lets a call time out, and returns its request. A busy machine may take several tries."""
        for timeout in (BRIEF * 2**doublings for doublings in range(12)):
            with self.assertRaises(TimeoutError) as caught:
                call(*args, timeout=timeout)
            if "got no reply" in str(caught.exception):
                return device.receive()
        self.fail("the request was never sent")

    def assert_not_sent(self, call, *args):
        with self.assertRaisesRegex(TimeoutError, "could not be sent"):
            call(*args, timeout=BRIEF)


class WithAsyncio:
    def setUp(self):
        started = Future()

        async def run():
            loop = asyncio.get_running_loop()
            loop.set_exception_handler(lambda _, context: unhandled.append(context))
            started.set_result((loop, stop := asyncio.Event()))
            await stop.wait()

        unhandled = []
        finished = in_thread(asyncio.run, run())
        self.loop, stop = started.result(PATIENCE)
        self.addCleanup(self.assertEqual, unhandled, [])
        self.addCleanup(finished.result, PATIENCE)
        self.addCleanup(self.loop.call_soon_threadsafe, stop.set)

    def new_client(self, service, port, **options):
        async def create():
            if not isinstance(port, socket.socket):
                return service.AsyncClient(port, **options)
            reader, writer = await asyncio.open_connection(sock=port)
            self.addCleanup(OnLoop(self.loop, writer).close)
            return service.AsyncClient(reader, writer, **options)

        return OnLoop(self.loop, OnLoop(self.loop, None).run(create))
