"""Tests fields that a later format widens, at the edges of their older shapes."""

import json
import unittest

from library import HERE, TOOL, Library, run
from replay import printed_lines, replay_with_sanitizers

CONTRACT = HERE / "awkward.json"
LEAST = {"format": 300, "a": 0, "b": -128, "c": 1, "d": 0, "e": [0, 0], "f": "", "g": [], "h": [[0, 0, 0, 0], [0, 9, 0, 0]]}
GREATEST = LEAST | {"a": 2**64 - 1, "b": 127, "c": 2**16 - 1, "d": 255, "e": [255, 1], "f": "x", "g": [7, 255]}
TOO_WIDE = {
    "a": [-1, 2**64],
    "b": [None, -129, 128, 2**64, -(2**64)],
    "c": [0, 2**16, 2**64 + 1],
    "d": [-1, 256],
    "e": [[0, 256]],
    "f": ["xy"],
    "g": [[256], [1, 2, 3]],
}


def inspector(command, text):
    return run(TOOL, command, CONTRACT, "widened", "--hex", input=text.encode()).decode().strip()


class OlderFormats(unittest.TestCase):
    def test_a_value_is_written_in_an_older_format_only_if_it_fits_and_is_read_back_whole(self):
        library = Library(CONTRACT, "older-formats")

        def in_both_formats(messages):
            lines = [{"payload": "widened", "hex": message} for message in messages]
            return [line.split()[:2] for line in printed_lines(replay_with_sanitizers(library, lines), lines)]

        too_wide = [LEAST | {name: value} for name, values in TOO_WIDE.items() for value in values]
        messages = [inspector("encode", json.dumps(value)) for value in [LEAST, GREATEST, *too_wide]]
        results = in_both_formats(messages)
        self.assertEqual([current for _, current in results], [f"={message}" for message in messages])
        self.assertEqual([older for older, _ in results[2:]], len(too_wide) * ["ValueNotInFormat"])

        older_messages = [older.removeprefix("=") for older, _ in results[:2]]
        self.assertEqual(in_both_formats(older_messages), results[:2])
        decoded = [json.loads(inspector("decode", message)) for message in older_messages]
        self.assertEqual(decoded, [LEAST, GREATEST])
