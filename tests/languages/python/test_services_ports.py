"""Tests the blocking client on each kind of port, and how it ends."""

import contextlib
import gc
import io
import os
import signal
import socket
import subprocess
import sys
import threading
import tty

import serial
from service_support import (
    BRIEF,
    PATIENCE,
    ClientTest,
    Device,
    Packets,
    Rpc,
    desk,
    in_thread,
    lamp,
    lamp_contract,
    real_server,
)
from support import PACKAGES


def threads_of_clients():
    return [it for it in threading.enumerate() if it.name.startswith("lamp ")]


class Terminal:
    """The device's end of a pseudo-terminal, with the methods of a socket that `Device` uses."""

    def __init__(self):
        far, self.near = os.openpty()
        tty.setraw(self.near)
        self.path = os.ttyname(self.near)
        self.far = io.FileIO(far, "r+")
        self.recv = self.far.read
        self.sendall = self.far.write

    def settimeout(self, _seconds):
        pass

    def close(self):
        self.far.close()
        os.close(self.near)


class Trickle:
    """A stream with only `read`, `write` and `close`, which waits for all it is asked for and writes little."""

    def __init__(self, sock):
        self._socket = sock

    def read(self, size):
        return self._socket.recv(size, socket.MSG_WAITALL)

    def write(self, data):
        return self._socket.send(data[:3])

    def close(self):
        self._socket.shutdown(socket.SHUT_RDWR)


class Ports(ClientTest):
    def terminal(self):
        return self.enter(contextlib.closing(Terminal()))

    def check_calls(self, client, device):
        """Leaves the link idle for longer than a port's timeout, and then makes calls."""
        late = self.time_out_once_sent(device, client.ping, 1)
        self.assertRaises(TimeoutError, client.sample().get, 0.1)
        device.reply(late, b"\x01")
        for number in (2, 3):
            call = in_thread(client.ping, number)
            request = device.receive()
            device.reply(request, request.body)
            self.assertEqual(call.result(PATIENCE), number)

    def check_close(self, client):
        threads = threads_of_clients()
        self.assertTrue(threads)
        in_thread(client.close).result(PATIENCE)
        for thread in threads:
            thread.join(PATIENCE)
        self.assertEqual(threads_of_clients(), [])

    def fill_until_a_write_blocks(self, client):
        stuck = 0
        while stuck < 3:
            calls = [in_thread(client.echo, bytes(1000), timeout=BRIEF) for _ in range(50)]
            stuck += all("could not be sent" in str(call.exception(PATIENCE)) for call in calls)

    def test_a_pyserial_port_works_whatever_its_time_outs(self):
        for timeout in (None, 0, 0.001, 600):
            terminal = self.terminal()
            port = serial.Serial(terminal.path, timeout=timeout, write_timeout=timeout)
            client = self.open(lamp, port)
            self.check_calls(client, Device(terminal, Rpc()))
            self.check_close(client)
            self.assertFalse(port.is_open)

    def test_a_pyserial_port_from_a_url_works(self):
        host, port = self.enter(real_server())
        client = self.open(lamp, serial.serial_for_url(f"socket://{host}:{port}"))
        self.assertEqual(client.info().label, "lamp")
        self.check_close(client)

    def test_unplugging_a_pyserial_port_closes_the_link(self):
        terminal = self.terminal()
        call = in_thread(self.open(lamp, serial.Serial(terminal.path)).ping, 1)
        Device(terminal, Rpc()).receive()
        terminal.far.close()
        self.assertIsInstance(call.exception(PATIENCE), lamp_contract.LinkClosedError)
        self.assertIsInstance(call.exception().__cause__, OSError)

    def test_close_ends_a_write_that_blocks(self):
        near, far = socket.socketpair()
        self.enter(far)
        for port in (near, serial.Serial(self.terminal().path, write_timeout=0.001)):
            client = self.open(lamp, port)
            self.fill_until_a_write_blocks(client)
            self.check_close(client)

    def test_a_socket_works_whatever_its_time_out(self):
        for timeout in (0, 0.001):
            near, far = socket.socketpair()
            near.settimeout(timeout)
            client = self.open(lamp, near)
            self.check_calls(client, Device(self.enter(far), Rpc()))
            self.check_close(client)
            self.assertEqual(near.fileno(), -1)

    def test_a_datagram_socket_carries_packets(self):
        near, far = socket.socketpair(type=socket.SOCK_DGRAM)
        self.enter(far).settimeout(PATIENCE)
        client = self.open(desk.datagrams, near)
        call = in_thread(client.double, 2)
        request = far.recv(100)
        far.send(b"")
        far.send(request[:-1] + b"\x04")
        self.assertEqual((call.result(PATIENCE), client.bad_frames), (4, 1))

    def test_a_file_works_and_a_closed_client_reads_no_more_of_it(self):
        terminal = self.terminal()
        device = Device(terminal, Rpc())
        for flags in (0, os.O_NONBLOCK, 0):
            client = self.open(lamp, io.FileIO(os.open(terminal.path, os.O_RDWR | os.O_NOCTTY | flags), "r+"))
            self.check_calls(client, device)
            self.check_close(client)

    def test_a_stream_that_reads_fully_and_writes_partly_works(self):
        near, far = map(self.enter, socket.socketpair())
        client = self.open(lamp, Trickle(near))
        self.check_calls(client, Device(far, Rpc()))
        self.check_close(client)

    def test_close_returns_although_a_buffered_stream_cannot_be_interrupted(self):
        near, far = map(self.enter, socket.socketpair())
        client = self.open(lamp, near.makefile("rwb"))
        self.check_calls(client, Device(far, Rpc()))
        in_thread(client.close).result(PATIENCE)
        far.close()
        for thread in threads_of_clients():
            thread.join(PATIENCE)
        self.assertEqual(threads_of_clients(), [])

    def test_what_is_not_a_port_is_refused(self):
        for port in ("/dev/ttyACM0", io.StringIO(), None):
            self.assertRaisesRegex(TypeError, "expected a socket", lamp.Client, port)

    def test_ctrl_c_ends_one_call_and_its_reply_goes_to_no_other(self):
        client, device = self.connect(desk.doubler, Rpc, late_reply_window=PATIENCE)
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))

        def interrupt():
            device.socket.recv(100)
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

        in_thread(interrupt)
        self.assertRaises(KeyboardInterrupt, client.double, 1, timeout=PATIENCE / 4)
        call = in_thread(client.double, 2)
        self.assert_not_sent(client.double, 3)
        device.socket.sendall(b"\x02\x02\0")
        self.assertEqual(device.socket.recv(100), b"\x02\x02\0")
        device.socket.sendall(b"\x02\x04\0")
        self.assertEqual(call.result(PATIENCE), 4)

    def test_a_forgotten_client_closes_its_port_once_its_subscriptions_are_gone(self):
        transport = Packets()
        ticks = desk.beacon.Client(transport).tick()
        gc.collect()
        transport.to_client.put(b"\x01\x07")
        self.assertEqual(ticks.get(PATIENCE), 7)
        del ticks
        self.assertTrue(transport.closed.wait(PATIENCE))

    def test_a_forgotten_client_does_not_keep_the_process_alive(self):
        program = """
import socket
from lamp_contract.services import lamp
near, far = socket.socketpair()
clients = [lamp.Client(near), lamp.Client(far.makefile("rwb"))]
clients[0].brightness(1)
"""
        environment = {**os.environ, "PYTHONPATH": str(PACKAGES / "python/lamp/src")}
        ended = subprocess.run(
            [sys.executable, "-c", program], env=environment, capture_output=True, timeout=PATIENCE, check=False
        )
        self.assertEqual((ended.returncode, ended.stderr), (0, b""))
