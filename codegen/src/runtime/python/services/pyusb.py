"""A packet transport for USB bulk, on PyUSB."""

import errno
from contextlib import suppress
from importlib import import_module
from math import ceil
from threading import Lock
from typing import Any

from ..api import DEFAULT_LIMITS

_VENDOR_CLASS = 0xFF
_BULK = 0x02
_TO_HOST = 0x80

# The length of one read inside a frame. It is a multiple of every packet size, since a read
# that ends inside a packet overflows.
_READ_LENGTH = 1 << 16
# The milliseconds for which a transfer waits once a frame is under way.
_TRANSFER_MS = 500
# The number of stalls in a row that are cleared, as in postcard-rpc's own host code.
_MAX_STALLS = 10


def _bulk_endpoints(interface: Any) -> dict[bool, Any]:
    """Returns an interface's bulk endpoints, by whether they send to the host."""
    bulk = [endpoint for endpoint in interface if endpoint.bmAttributes & 0x03 == _BULK]
    return {bool(endpoint.bEndpointAddress & _TO_HOST): endpoint for endpoint in bulk}


class UsbTransport:
    """A `PacketTransport` on the bulk endpoints of a USB device. Each frame is one transfer."""

    def __init__(self, device: Any, *, interface: int | None = None) -> None:
        """Claims an interface of `device`, which is a `usb.core.Device`.

        `interface` is that interface's number. By default it is the first one of the vendor
        class (0xFF) that has a bulk endpoint in each direction.
        """
        if device is None:
            raise ValueError("no USB device: `usb.core.find` returns `None` if none matches")
        self._core = import_module("usb.core")
        self._util = import_module("usb.util")
        try:
            configuration = device.get_active_configuration()
        except self._core.USBError as error:
            # Only the error for a device that is not configured yet has no number.
            if error.errno is not None:
                raise
            device.set_configuration()
            configuration = device.get_active_configuration()
        for found in configuration:
            is_vendors = found.bInterfaceClass == _VENDOR_CLASS
            is_wanted = is_vendors if interface is None else found.bInterfaceNumber == interface
            endpoints = _bulk_endpoints(found)
            if is_wanted and found.bAlternateSetting == 0 and len(endpoints) == 2:
                break
        else:
            wanted = "vendor-class interface" if interface is None else f"interface {interface}"
            raise ValueError(f"the device has no {wanted} with a bulk endpoint in each direction")
        self._util.claim_interface(device, found)
        self._device = device
        self._in = endpoints[True]
        self._out = endpoints[False]
        self._stalls = 0
        self._is_closed = False
        # libusb must not close a device while a transfer is under way.
        self._sending = Lock()
        self._receiving = Lock()

    def send_packet(self, packet: bytes) -> None:
        with self._sending:
            self._write(packet)
            # A transfer ends with a packet that is not full, which may have to be an empty one.
            if packet and len(packet) % self._out.wMaxPacketSize == 0:
                self._write(b"")

    def receive_packet(self, timeout: float) -> bytes | None:
        with self._receiving:
            # A read that times out returns the packets that it has, just as if an empty packet
            # had ended it. So the wait for a frame asks for one packet, which cannot be cut,
            # and the rest of the frame has a timeout of its own. A timeout of 0 never ends.
            length, milliseconds = self._in.wMaxPacketSize, max(1, ceil(timeout * 1000))
            frame = bytearray()
            while (data := self._read(length, milliseconds)) is not None:
                # The client refuses a frame that is too long, so its end is not needed.
                if len(frame) <= DEFAULT_LIMITS.max_input_bytes:
                    frame += data
                if len(data) < length:
                    break
                length, milliseconds = _READ_LENGTH, _TRANSFER_MS
            return bytes(frame) or None

    def close(self) -> None:
        """Releases the interface and the device."""
        self._is_closed = True
        with self._sending, self._receiving:
            self._util.dispose_resources(self._device)

    def _check_open(self) -> None:
        # PyUSB would open the device again.
        if self._is_closed:
            raise OSError("the USB transport is closed")

    def _write(self, data: bytes) -> None:
        while True:
            self._check_open()
            with suppress(self._core.USBTimeoutError):
                if not (data := data[self._out.write(data, _TRANSFER_MS) :]):
                    return

    def _read(self, length: int, milliseconds: int) -> bytes | None:
        self._check_open()
        try:
            data = bytes(self._in.read(length, milliseconds))
        except self._core.USBTimeoutError:
            return None
        except self._core.USBError as error:
            self._stalls += 1
            if error.errno != errno.EPIPE or self._stalls > _MAX_STALLS:
                raise
            self._in.clear_halt()
            return None
        self._stalls = 0
        return data
