"""Tests every CRC and framing against the inspector."""

import json
import re
import unittest

from library import HERE, ROOT, TOOL, Library, run, scratch_folder
from replay import printed_lines, replay_with_sanitizers

FRAMINGS = ["cobs", "varint", "u16le", "u16be", "u32le", "u32be"]


def contract_with(name, channels, services=None):
    messages = {"messages": [{"payload": "data"}]}
    contract = {"format": 1, "name": name, "version": "1.0.0", "track": {"id": "1", "status": "open"}}
    contract |= {"payloads": {"data": "bytes"}, "channels": {key: it | messages for key, it in channels.items()}}
    contract["services"] = services or {}
    path = scratch_folder(f"{name}-contract") / "contract.json"
    path.write_text(json.dumps(contract))
    return path


class Frames(unittest.TestCase):
    def assert_each_is_read_and_written_again(self, contract, lines):
        library = Library(contract, contract.parent.name + "-library")
        output = replay_with_sanitizers(library, lines)
        for printed, line in zip(printed_lines(output, lines), lines):
            self.assertEqual(re.findall(r" =(\w*)", printed), 3 * [line["hex"]], line["channel"])

    def test_every_crc_is_that_of_the_inspector(self):
        names = set(re.findall(r"\bCRC_\d+_\w+", (ROOT / "codegen/src/contract/crc.rs").read_text()))
        contract = contract_with("crcs", {name: {"framing": "none", "crc": name, "max_frame": 999} for name in names})
        lines = [json.loads(line) for line in run(TOOL, "vectors", contract, "--frames").splitlines()]
        self.assertEqual(len({line["channel"] for line in lines}), 113)
        self.assert_each_is_read_and_written_again(contract, lines)

    def test_long_frames_are_those_of_the_inspector(self):
        contract = contract_with("framings", {name: {"framing": name, "max_frame": 16387} for name in FRAMINGS})
        lengths = [*range(125, 129), *range(250, 257), *range(504, 510), *range(16381, 16385)]
        values = [length * [1] + end for length in lengths for end in ([], [0]) if length + len(end) <= 16384]
        frames = "".join(json.dumps({"message": "data", "value": value}) + "\n" for value in values).encode()
        lines = [
            {"channel": name, "hex": frame}
            for name in FRAMINGS
            for frame in run(TOOL, "encode", contract, name, "--frame", "--hex", input=frames).decode().split()
        ]
        self.assertEqual(len(lines), len(FRAMINGS) * len(values))
        self.assert_each_is_read_and_written_again(contract, lines)

    def test_a_postcard_rpc_server_replies_in_the_framing_of_its_service(self):
        service = {"protocol": "postcard-rpc", "max_frame": 64, "topics": [{"name": "t", "path": "t", "to": "client", "shape": "u8"}]}
        contract = contract_with("servers", {}, {name: service | {"framing": name} for name in FRAMINGS})
        ping = json.dumps({"message": "ping", "value": 7}).encode()
        # A ping's reply has the same bytes as its request.
        frames = [run(TOOL, "encode", contract, name, "--frame", "--to", "server", input=ping).hex() for name in FRAMINGS]
        lines = [{"service": name, "hex": frame} for name, frame in zip(FRAMINGS, frames)]
        output = replay_with_sanitizers(Library(contract, "servers"), lines)
        self.assertEqual(printed_lines(output, lines), [f" ={frame}" for frame in frames])

    def test_a_bad_frame_gives_back_what_its_header_took_from_the_arena(self):
        # Each header has a list of one entry. The program checks the arena after each error.
        unknown_id = "0402010105"
        bad_payload = "0d" + 9 * "ff" + "01" + "010105"
        lines = [{"channel": "open", "hex": unknown_id + bad_payload}]
        output = replay_with_sanitizers(Library(HERE / "awkward.json", "header-arena"), lines)
        self.assertEqual(re.findall(r" (\w+)/", output), 3 * ["UnknownId", "BadPayload"])
