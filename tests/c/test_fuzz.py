"""Runs each fuzzer briefly from a fixed seed, so that it keeps working."""

import unittest

from fuzz import fuzz
from library import CASES, in_parallel


class Fuzzers(unittest.TestCase):
    def test_a_short_run_finds_nothing(self):
        runs = [("payloads", CASES / "languages/showcase.json"), ("frames", CASES / "services/lamp.json")]
        for summary in in_parallel(lambda it: fuzz(*it, "-seed=1", "-runs=20000"), runs):
            self.assertIn("Done 20000 runs", summary)
