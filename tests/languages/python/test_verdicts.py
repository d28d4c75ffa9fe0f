"""Tests that each generated Python package decodes recorded inputs as Rust does.

It must also give an allowed result for messages that are built to use the most stack,
memory or time.
"""

import unittest
from collections import Counter

from replay import replay
from support import by_name, lines_of, load, names_in


class Verdicts(unittest.TestCase):
    def test_every_package_gives_the_results_recorded_from_rust(self):
        total = Counter()
        for name in names_in("python"):
            if name not in ("showcase", "ecosystem", "json-forms", "lamp", "desk"):
                total += replay(load(f"python/{name}"), lines_of(f"verdicts/{name}.jsonl"))
        print(dict(total))
        self.assertGreater(total["accepted"], 10_000)
        self.assertGreater(total["refused"], 20_000)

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
