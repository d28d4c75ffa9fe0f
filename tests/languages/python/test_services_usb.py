"""Tests the USB transport with the real PyUSB, over a backend that plays a device."""

import array
import errno
import queue
import threading
from collections import defaultdict
from types import SimpleNamespace

import usb.backend
import usb.core
from service_support import (
    LOGGING,
    PATIENCE,
    ClientTest,
    WithAsyncio,
    in_thread,
    lamp,
    lamp_contract,
    rpc_frame,
    varint,
)

PACKET = 64
# The class of each interface, with the address and type of each of its endpoints.
INTERFACES = [(0x0A, [(0x01, 2), (0x81, 2)]), (0xFF, [(0x82, 3)]), (0xFF, [(0x83, 3), (0x04, 2), (0x84, 2)])]
PAUSE = object()


class Descriptor(SimpleNamespace):
    def __getattr__(self, _name):
        return 0


def timed_out():
    return usb.core.USBTimeoutError("Operation timed out", -7, errno.ETIMEDOUT)


class Backend(usb.backend.IBackend):
    """Moves packets as libusb does: a transfer that times out returns what it has, if it has any."""

    def __init__(self, interfaces=INTERFACES):
        self.interfaces = interfaces
        self.configuration = 0
        self.claimed = set()
        self.halts_cleared = 0
        self.closed = threading.Event()
        self.to_host = queue.Queue()
        self.from_host = defaultdict(queue.Queue, {0x04: queue.Queue()})
        self.accepted = []
        """How many packets each of the next writes takes before it times out."""

    def enumerate_devices(self):
        return [0]

    def get_device_descriptor(self, _device):
        return Descriptor(bNumConfigurations=1)

    def get_configuration_descriptor(self, _device, _index):
        return Descriptor(bNumInterfaces=len(self.interfaces), bConfigurationValue=1)

    def get_interface_descriptor(self, _device, index, alternate, _configuration):
        kind, endpoints = [self.interfaces[index]][alternate]
        return Descriptor(bInterfaceNumber=index, bInterfaceClass=kind, bNumEndpoints=len(endpoints))

    def get_endpoint_descriptor(self, _device, index, interface, _alternate, _configuration):
        address, kind = self.interfaces[interface][1][index]
        return Descriptor(bEndpointAddress=address, bmAttributes=kind, wMaxPacketSize=PACKET)

    def open_device(self, _device):
        assert not self.closed.is_set()
        return "handle"

    def close_device(self, _handle):
        self.closed.set()

    def get_configuration(self, _handle):
        return self.configuration

    def set_configuration(self, _handle, value):
        self.configuration = value

    def claim_interface(self, _handle, number):
        self.claimed.add(number)

    def release_interface(self, _handle, number):
        self.claimed.remove(number)

    def clear_halt(self, _handle, _endpoint):
        self.halts_cleared += 1

    def bulk_write(self, _handle, endpoint, _interface, data, timeout):
        assert timeout > 0
        packets = [bytes(data[at : at + PACKET]) for at in range(0, len(data) or 1, PACKET)]
        packets = packets[: self.accepted.pop(0) if self.accepted else None]
        if not packets:
            raise timed_out()
        for packet in packets:
            self.from_host[endpoint].put(packet)
        return sum(map(len, packets))

    def bulk_read(self, _handle, endpoint, _interface, buffer, timeout):
        assert endpoint == 0x84 and timeout > 0 and len(buffer) % PACKET == 0
        count = 0
        while count < len(buffer):
            try:
                # A test sends the packets of a frame together, unless it puts a pause between them.
                packet = self.to_host.get(timeout=PATIENCE if timeout > 100 else timeout / 1000)
            except queue.Empty:
                packet = PAUSE
            if packet is PAUSE and timeout > 100:
                continue
            if packet is PAUSE and count:
                break
            if packet is PAUSE or isinstance(packet, Exception):
                raise timed_out() if packet is PAUSE else packet
            buffer[count : count + len(packet)] = array.array("B", packet)
            count += len(packet)
            if len(packet) < PACKET:
                break
        return count

    def send(self, frame, pause_at=None):
        for at in range(0, len(frame) + 1, PACKET):
            if at == pause_at:
                self.to_host.put(PAUSE)
            self.to_host.put(frame[at : at + PACKET])

    def receive(self):
        """Returns one frame, which ends with a packet that is not full."""
        frame = b""
        while len(packet := self.from_host[0x04].get(timeout=PATIENCE)) == PACKET:
            frame += packet
        return frame + packet


def transport(backend, **options):
    return lamp_contract.UsbTransport(usb.core.find(backend=backend), **options)


class Usb(ClientTest):
    def plug_in(self):
        backend = Backend()
        return self.open(lamp, transport(backend)), backend

    def echo(self, client, backend, length, pause_at=None):
        """Echoes bytes whose request and reply are both frames of `length` bytes."""
        data = b"x" * (length - 14 - (length > 141))
        call = in_thread(client.echo, data)
        request = backend.receive()
        self.assertEqual(len(request), length)
        backend.send(b"\xe0" + lamp._ECHO.to_client.to_bytes(8, "big") + request[9:], pause_at)
        self.assertEqual(call.result(PATIENCE), data)

    def test_frames_of_any_length_are_one_transfer_each(self):
        client, backend = self.plug_in()
        for length in (14, 63, 64, 65, 128, 129, 1024):
            self.echo(client, backend, length)
        self.assertEqual((backend.from_host[0x04].qsize(), client.bad_frames), (0, 0))

    def test_a_time_out_inside_a_frame_does_not_cut_it(self):
        client, backend = self.plug_in()
        backend.accepted = [0, 1, 0, 3, 0]
        self.echo(client, backend, 256, pause_at=128)
        self.echo(client, backend, 64, pause_at=64)
        self.assertEqual((backend.accepted, client.bad_frames), ([], 0))

    def test_a_frame_that_is_too_long_is_one_bad_frame(self):
        client, backend = self.plug_in()
        log = client.logging()
        for length in (1100, 2**16 + PACKET - 16, 200_000, 2):
            backend.send(rpc_frame(LOGGING, 0, varint(length) + b"x" * length))
        self.assertEqual((log.get(PATIENCE), client.bad_frames), ("xx", 3))

    def test_a_stall_is_cleared_and_unplugging_closes_the_link(self):
        client, backend = self.plug_in()
        stall = usb.core.USBError("Pipe error", -9, errno.EPIPE)
        for _ in range(3):
            for _ in range(10):
                backend.to_host.put(stall)
            self.echo(client, backend, 20)
        self.assertEqual(backend.halts_cleared, 30)
        backend.to_host.put(cause := usb.core.USBError("No such device", -4, errno.ENODEV))
        self.assertIs(in_thread(client.ping, 1).exception(PATIENCE).__cause__, cause)

    def test_close_releases_the_device_although_it_takes_no_data(self):
        client, backend = self.plug_in()
        self.assertEqual((backend.configuration, backend.claimed), (1, {2}))
        backend.bulk_write = lambda *_: (backend.closed.wait(0.01), 0)[1]
        self.assertRaises(TimeoutError, client.brightness, 1, timeout=0.05)
        client.close()
        self.assertTrue(backend.closed.wait(PATIENCE))
        self.assertEqual(backend.claimed, set())


class UsbWithAsyncio(WithAsyncio, Usb):
    pass


class Interfaces(ClientTest):
    def test_an_interface_can_be_chosen_by_its_number(self):
        backend = Backend()
        transport(backend, interface=0).send_packet(b"a")
        self.assertEqual(backend.from_host[0x01].get_nowait(), b"a")

    def test_a_device_with_no_such_interface_is_refused(self):
        self.assertRaisesRegex(ValueError, "no vendor-class interface", transport, Backend(INTERFACES[:2]))
        self.assertRaisesRegex(ValueError, "no interface 1", transport, Backend(), interface=1)
        self.assertRaisesRegex(ValueError, "no USB device", lamp_contract.UsbTransport, None)
