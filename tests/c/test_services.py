"""Tests C servers against the generated Python clients."""

import contextlib
import importlib
import socket
import subprocess
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor

from board import FIRMWARE, QEMU, build_firmware, flash_size
from library import (
    CASES,
    PROGRAMS,
    SANITIZERS,
    STRICT_C,
    TOOL,
    Library,
    run,
    scratch_folder,
)

# Seconds to wait for a server. Only a broken one takes this long.
PATIENCE = 120


def python_package(name):
    folder = scratch_folder(f"services/{name}-python")
    run(TOOL, "generate", CASES / f"services/{name}.json", "--lang", "python", "--out", folder)
    sys.path.insert(0, str(folder / "src"))
    return importlib.import_module(f"{name}_contract")


@contextlib.contextmanager
def connected_to(*command):
    """Runs a server, and yields a socket that is joined to its standard input and output."""
    ours, theirs = socket.socketpair()
    with ours, theirs, subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=subprocess.DEVNULL) as server:
        try:
            yield ours
        finally:
            server.kill()


class Firmware(unittest.TestCase):
    def test_c_firmware_answers_the_python_client_over_its_uart(self):
        package = python_package("lamp")
        types = package.types
        library = Library(CASES / "services/lamp.json", "services/lamp")
        sources = [FIRMWARE / "lamp.c", *library.sources]
        image = build_firmware(library.folder / "lamp.elf", *STRICT_C, library.include, *sources)
        print("the lamp's firmware:", flash_size(image), "bytes")
        with connected_to(*QEMU, "-kernel", image) as port:
            # First the lamp gets noise that is longer than any frame, and half a frame.
            port.sendall(b"\x55" * 2000 + b"\x00\x09\xe0\x91")
            with package.services.lamp.Client(port, timeout=PATIENCE) as lamp:
                self.assertEqual(lamp.ping(2**32 - 1), 2**32 - 1)
                self.assertEqual(lamp.info(), types.Info("lamp", 4))
                self.assertEqual(lamp.set_led(types.SetLed(1, b"a\0c")), package.Ok(None))
                self.assertEqual(lamp.set_led(types.SetLed(4, b"abc")), package.Err(types.LedError_NoSuchLed(4)))
                self.assertEqual([lamp.get_led(1), lamp.get_led(4)], [b"a\0c", None])
                self.assertEqual(lamp.echo(bytes(range(256)) * 3), bytes(range(256)) * 3)
                self.assertEqual(lamp.delay(types.Delay(1, 77)), 77)
                lamp.brightness(7)
                self.assertEqual(lamp.get_brightness(), 7)
                with lamp.sample() as samples, lamp.logging() as log:
                    self.assertIsNone(lamp.burst(20))
                    self.assertEqual([samples.get(0) for _ in range(20)], [types.Sample(n, 2150) for n in range(20)])
                    self.assertEqual(log.get(0), "burst")
                self.assertEqual(lamp.bad_frames, 0)


class OwnHeaders(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.package = python_package("desk")
        library = Library(CASES / "services/desk.json", "services/desk")
        cls.server = library.build(["clang", *STRICT_C, *SANITIZERS], PROGRAMS / "desk_server.c")

    def test_a_service_with_a_sequence_number_may_answer_out_of_order(self):
        desk = self.package
        with connected_to(self.server, "keyboard") as port, desk.services.keyboard.Client(port, timeout=PATIENCE) as keyboard:
            self.assertEqual([keyboard.get_layer(), keyboard.double(2**32 - 1)], [3, 2**33 - 2])
            labels = [keyboard.label(desk.types.Key(row, 5)) for row in (0, 1)]
            self.assertEqual(labels, [desk.Ok("Esc"), desk.Err(5)])
            with keyboard.layer() as layers, keyboard.wake() as wakes, ThreadPoolExecutor() as pool:
                keyboard.reset()
                self.assertEqual(layers.get(PATIENCE), 0)
                first = pool.submit(keyboard.close_, None)
                wakes.get(PATIENCE)
                self.assertEqual([keyboard.close_(1), first.result(PATIENCE)], [1, 100])
            self.assertEqual(keyboard.bad_frames, 0)

    def test_a_service_with_lengths_in_front_answers_calls_and_sends_topics(self):
        client = self.package.services.scale.Client
        with connected_to(self.server, "scale") as port, client(port, timeout=PATIENCE) as scale, scale.weight() as weights:
            self.assertEqual([scale.double(21), scale.tare(), weights.get(0)], [42, None, 0.25])
