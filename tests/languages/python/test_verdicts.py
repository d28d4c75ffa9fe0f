"""Tests that each generated Python package decodes recorded inputs as Rust does.

It must also give an allowed result for messages that are built to use the most stack,
memory or time.
"""

import unittest
from collections import Counter
from unittest import mock

from replay import replay
from support import by_name, lines_of, load, names_in


def recorded():
    """Yields each package that has recorded inputs, together with those inputs."""
    for name in names_in("python"):
        if name not in ("showcase", "ecosystem", "json-forms", "lamp", "desk"):
            yield load(f"python/{name}"), lines_of(f"verdicts/{name}.jsonl")


class Verdicts(unittest.TestCase):
    def test_every_package_gives_the_results_recorded_from_rust(self):
        total = Counter()
        for contract, lines in recorded():
            total += replay(contract, lines)
        print(dict(total))
        self.assertGreater(total["accepted"], 10_000)
        self.assertGreater(total["refused"], 20_000)

    def test_a_valid_message_is_read_only_once_and_has_the_same_value_with_no_shortcuts(self):
        count = 0
        for contract, lines in recorded():
            payloads = by_name(contract.payloads)
            valid = [line for line in lines if "payload" in line and "again" in line["verdict"]]
            count += len(valid)
            messages = contract._runtime.messages
            # The second patch makes strings seem so large that the shortcuts are never tried.
            for patch in (
                mock.patch.object(messages, "_read_with_no_shortcuts", side_effect=AssertionError),
                mock.patch.object(messages, "MAX_CHAR_SIZE", 1 << 40),
            ):
                with patch:
                    for line in valid:
                        payload = payloads[line["payload"]]
                        value = payload.decode(bytes.fromhex(line["hex"]))
                        self.assertEqual(payload.encode(value).hex(), line["verdict"]["again"])
        self.assertGreater(count, 10_000)

    def test_each_stress_test_message_gives_an_expected_result(self):
        names = names_in("stress/python")
        self.assertGreaterEqual(len(names), 14)
        for name in names:
            contract = load(f"stress/python/{name}")
            for line in lines_of(f"stress/messages/{name}.jsonl"):
                payload = by_name(contract.payloads)[line["payload"]]
                end = "Ok"
                try:
                    payload.encode(payload.decode(bytes.fromhex(line["hex"])))
                except contract.DecodeError as error:
                    end = error.kind
                with self.subTest(name):
                    self.assertIn(end, line["ends"])
