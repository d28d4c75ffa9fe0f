"""Tests flags, fallbacks, deprecations and the fingerprint."""

import copy
import enum
import pickle
import subprocess
import sys
import tracemalloc
import unittest

from support import PACKAGES, load

heater = load("python/heater")
showcase = load("python/showcase")
payloads = heater.payloads
types = heater.types
Outputs = types.Outputs


class Flags(unittest.TestCase):
    def test_flags_are_an_int_flag_that_keeps_the_bits_with_no_name(self):
        value = (Outputs.Heat | Outputs.Fan | 8, types.Alarms.OverTemp, types.Lines.Last | 2, types.Wide.Top, 1 << 31)
        data = bytes.fromhex(f"0d 8000 82{'80' * 8}01 {'00' * 15}80 8080808008")
        self.assertEqual(payloads.masks.encode(value), data)
        self.assertEqual(payloads.masks.decode(data), value)
        outputs, *_, slots = payloads.masks.decode(data)
        self.assertIsInstance(outputs, enum.IntFlag)
        self.assertIn(Outputs.Fan, outputs)
        self.assertIs(slots, types.Slots.Left)
        self.assertEqual([repr(outputs), repr(Outputs(0))], ["<Outputs.Heat|Fan|8: 13>", "<Outputs: 0>"])
        self.assertEqual(list(Outputs), [Outputs.Heat, Outputs.Fan])
        for again in (copy.deepcopy(outputs), pickle.loads(pickle.dumps(outputs))):
            self.assertEqual((type(again), again), (Outputs, 13))

    def test_clearing_a_flag_keeps_all_other_bits(self):
        self.assertEqual(Outputs(0x85) & ~Outputs.Heat, 0x84)
        self.assertEqual(~Outputs.Heat, 0xFE)
        self.assertIs(~Outputs(0xFE), Outputs.Heat)

    def test_flags_are_keys(self):
        data = bytes.fromhex("02 0d00 0400")
        decoded = payloads.by_outputs.decode(data)
        self.assertEqual(decoded, {Outputs(13): [], Outputs.Fan: []})
        self.assertEqual(payloads.by_outputs.encode(decoded), data)

    def test_many_combinations_leave_no_memory_behind(self):
        panel = showcase.payloads.panel
        data = panel.encode(showcase.types.Panel(groups=set(range(0, 20_000 * 77, 77))))
        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        value = panel.decode(data)
        in_use = tracemalloc.get_traced_memory()[0]
        self.assertEqual(len({~lamps for lamps in value.groups}), 20_000)
        del value
        self.assertLess(tracemalloc.get_traced_memory()[0], in_use / 20)
        with self.assertRaises(showcase.DecodeError) as caught:
            panel.decode(data, showcase.Limits(max_allocated_bytes=in_use))
        self.assertEqual(caught.exception.kind, "TooMuchMemory")


class Meanings(unittest.TestCase):
    def test_an_unknown_variant_is_the_fallback_and_a_malformed_one_is_an_error(self):
        self.assertIs(payloads.code.decode(b"\xe8\x07"), types.Code.Busy)
        self.assertIs(payloads.code.decode(b"\x06"), types.Code.Other)
        self.assertRaisesRegex(heater.DecodeError, "varint", payloads.code.decode, b"\xff\xff\xff")
        self.assertIs(payloads.settings.decode(b"\x01\x02\x07\x00").mode, types.Mode.Off)

    def test_a_tuple_type_and_flags_have_their_own_defaults(self):
        settings = payloads.settings.decode(b"\x01\x01\x07\x00")
        self.assertEqual((settings.window, settings.alarms), ((1800, 2200), types.Alarms.LowWater))
        panel = showcase.types.Panel()
        self.assertEqual(panel.span, (7, "a"))
        self.assertIs(panel.lamps, showcase.types.TestLamps.Name)

    def test_the_package_has_the_contracts_version_and_fingerprint(self):
        self.assertEqual(showcase.VERSION, "1.0.0-beta.2")
        reference = (PACKAGES / "python/heater/REFERENCE.md").read_text(encoding="utf-8")
        self.assertIn(f"{heater.FINGERPRINT:016x}", reference)

    def test_deprecated_items_give_no_warning_and_need_no_other_package(self):
        program = "from showcase_contract.payloads import panel; panel.encode(panel.from_json('{}'))"
        # `-S` hides every installed package.
        command = [sys.executable, "-S", "-W", "error", "-c", program]
        subprocess.run(command, cwd=PACKAGES / "python/showcase/src", check=True)
