"""The tool's device commands against postcard-rpc's own server, and its mock against our clients."""

import contextlib
import importlib
import json
import os
import socket
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import serial
from service_support import lamp, lamp_contract, real_server

LAMP = Path(__file__).parents[2] / "data/cases/services/lamp.json"


def tool(*arguments, status=0):
    command = [os.environ["CONTRACT_TOOL"], *map(str, arguments)]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == status, run.stderr
    return run


@contextlib.contextmanager
def mock(*flags):
    """Runs a mock of the lamp, and yields its address."""
    command = [os.environ["CONTRACT_TOOL"], "mock", LAMP, "lamp", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()


class RealServer(unittest.TestCase):
    def test_an_imported_contract_gives_a_client_that_talks_to_the_device(self):
        # With keys of this length, the server has exactly the lamp's calls and topics.
        with real_server("--long-keys=2") as (host, port), tempfile.TemporaryDirectory() as folder:
            self.assertIn("up to date", tool("import", "--port", f"tcp:{host}:{port}", "--out", LAMP).stderr)
            contract = Path(folder, "contract.json")
            notes = tool("import", "--port", f"tcp:{host}:{port}", "--out", contract).stderr
            self.assertIn("calls: 8, topics: 2, types: 5, pending parts: 0", notes)
            self.assertNotIn("key", contract.read_text())
            tool("generate", contract, "--lang", "python", "--out", Path(folder, "client"))
            sys.path.append(str(Path(folder, "client/src")))
            self.addCleanup(sys.path.pop)
            service = importlib.import_module("device_contract.services.device")
            types = importlib.import_module("device_contract.types")
            with service.Client(socket.create_connection((host, port)), timeout=60) as device:
                device.led_set(types.SetLed(2, b"abc"))
                self.assertEqual(device.led_get(2), b"abc")

    def test_call_reads_replies_and_errors_with_each_length_of_key(self):
        for flags in ([], ["--long-keys=2"], ["--long-keys=8"]):
            with self.subTest(flags), real_server(*flags) as (host, port), tempfile.TemporaryDirectory() as folder:
                options = ["--port", f"tcp:{host}:{port}", "--timeout", "60"]
                reply = tool("call", LAMP, "lamp", "set-led", '{"index": 9, "rgb": [1, 2, 3]}', *options)
                self.assertEqual(json.loads(reply.stdout), {"Err": {"NoSuchLed": 9}})
                self.assertEqual(tool("call", LAMP, "lamp", "burst", "50", *options).stdout, "null\n")
                other = Path(folder, "other.json")
                other.write_text(LAMP.read_text().replace('"path": "info"', '"path": "version"'))
                self.assertIn("UnknownKey", tool("call", other, "lamp", "info", *options, status=1).stderr)


class Mock(unittest.TestCase):
    def test_a_client_on_pyserial_and_then_the_tool_use_the_same_port(self):
        with mock("--pty", "--rate", "100") as path:
            with lamp.Client(serial.Serial(path), timeout=60) as device:
                self.assertEqual(device.ping(0x0D0A03), 0x0D0A03)
                device.set_led(lamp_contract.types.SetLed(1, b"abc"))
                with device.sample() as samples:
                    self.assertIn(next(samples).temp, range(1, 10))
            self.assertEqual(tool("call", LAMP, "lamp", "ping", "13", "--port", path, "--timeout", "60").stdout, "13\n")
            with serial.Serial(path, exclusive=True):
                self.assertIn("busy", tool("capture", LAMP, "lamp", path, status=2).stderr)
