"""Tests every CRC, and frames of the lengths at which a framing changes, against the inspector."""

import json
import re
import unittest

from library import ROOT, TOOL, Library, run, scratch_folder
from replay import printed_lines, replay_with_sanitizers


def contract_with(name, channels):
    messages = {"messages": [{"payload": "data"}]}
    contract = {"format": 1, "name": name, "version": "1.0.0", "track": {"id": "1", "status": "open"}}
    contract |= {"payloads": {"data": "bytes"}, "channels": {key: it | messages for key, it in channels.items()}}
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
        framings = ["cobs", "varint", "u16le", "u16be", "u32le", "u32be"]
        contract = contract_with("framings", {name: {"framing": name, "max_frame": 16387} for name in framings})
        lengths = [*range(125, 129), *range(250, 257), *range(504, 510), *range(16381, 16385)]
        values = [length * [1] + end for length in lengths for end in ([], [0]) if length + len(end) <= 16384]
        frames = "".join(json.dumps({"message": "data", "value": value}) + "\n" for value in values).encode()
        lines = [
            {"channel": name, "hex": frame}
            for name in framings
            for frame in run(TOOL, "encode", contract, name, "--frame", "--hex", input=frames).decode().split()
        ]
        self.assertEqual(len(lines), len(framings) * len(values))
        self.assert_each_is_read_and_written_again(contract, lines)
