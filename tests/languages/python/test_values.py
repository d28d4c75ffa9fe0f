"""Tests which Python value each contract type maps to, and that bad values are refused.

A round trip alone would not check that mapping.
"""

import array
import dataclasses
import math
import pickle
import unittest

from support import load

contract = load("python/showcase")
payloads = contract.payloads
types = contract.types
DecodeError = contract.DecodeError
EncodeError = contract.EncodeError
Limits = contract.Limits
Err = contract.Err
Ok = contract.Ok
Some = contract.Some
Point = types.Point
Level = types.Level

NUMBERS = types.Numbers(255, -(2**31), -(2**63), 2**128 - 1, 258, 1.5)


def text(index, part):
    parts = ["", "a", "", b""]
    parts[index] = part
    return tuple(parts)


class Values(unittest.TestCase):
    def assert_round_trip(self, payload, value, digits):
        self.assertEqual(payload.encode(value), bytes.fromhex(digits))
        self.assertEqual(payload.decode(bytes.fromhex(digits)), value)

    def assert_refused(self, error, kind, path, action, *arguments):
        with self.assertRaises(error) as caught:
            action(*arguments)
        self.assertEqual((caught.exception.kind, caught.exception.path), (kind, path))
        return caught.exception

    def test_integers_keep_every_bit(self):
        digits = f"ff ffffffff0f {'ff' * 9}01 {'ff' * 18}03 0102 0000c03f"
        self.assert_round_trip(payloads.numbers, NUMBERS, digits)

    def test_text_is_utf8_and_keeps_a_byte_order_mark(self):
        value = ("\ufeffé", "😀", "éé", b"\1\2")
        self.assert_round_trip(payloads.text, value, "05efbbbfc3a9 04f09f9880 04c3a9c3a9 020102")

    def test_the_input_may_be_any_buffer(self):
        message = bytes.fromhex("01016101")
        spaced = memoryview(bytes.fromhex("01ff01ff61ff01"))[::2]
        for data in [bytearray(message), memoryview(b"\0" + message)[1:], spaced, array.array("H", message)]:
            self.assertEqual(payloads.by_name.decode(data), {"a": 1})
        for data in [4, "00", [0]]:
            self.assertRaises(TypeError, payloads.by_name.decode, data)

    def test_nested_options_keep_none_and_some_none_distinct(self):
        self.assert_round_trip(payloads.nested, (None, None, None), "00 00 00")
        self.assert_round_trip(payloads.nested, (Some(None),) * 3, "0100 01 0100")
        self.assert_round_trip(payloads.nested, (Some(0), None, Some(False)), "010100 00 010100")

    def test_keys_sort_as_in_rust_and_only_a_bounded_set_keeps_its_order(self):
        self.assert_round_trip(payloads.by_name, {"😀": 0, "\ufffd": 1}, "02 03efbfbd01 04f09f988000")
        points = {Point(0, 0): 8, Point(-1, 5): 7}
        value = types.Keyed(points, {Level.High, Level.None_}, [[], [2, 1], [10]], [9, 3])
        self.assert_round_trip(payloads.keyed, value, "02ff0507000008 020100 0300020201010a 020903")
        backwards = dataclasses.replace(value, paths=value.paths[::-1])
        self.assertEqual(payloads.keyed.encode(backwards), payloads.keyed.encode(value))
        value.recent = [1, 2, 1]
        self.assert_refused(EncodeError, "DuplicateKey", "recent[2]", payloads.keyed.encode, value)

    def test_variants_are_classes_that_support_pattern_matching(self):
        value = [
            types.Command_Off(),
            types.Command_Move(Point(1, -1)),
            types.Command_Label("a", level=Level.None_),
            types.Command_Reply(7, Ok(None)),
            types.Command_Reply(7, Err("b")),
        ]
        self.assert_round_trip(payloads.commands, value, "05 00 0101ff 02016101 030700 0307010162")
        found = []
        for command in value:
            self.assertIsInstance(command, types.Command)
            match command:
                case types.Command_Move(Point(x, y)):
                    found += [x, y]
                case types.Command_Label(tag, level=Level.None_) | types.Command_Reply(7, Err(tag)):
                    found.append(tag)
        self.assertEqual(found, [1, -1, "a", "b"])

        class Mine(types.Command_Off):
            pass

        self.assertEqual(payloads.commands.encode((Mine(),)), b"\1\0")

    def test_each_value_gets_a_fresh_copy_of_its_defaults(self):
        value = types.Defaults(1)
        self.assertEqual((value.limit, value.name), (2**64 - 1, '"\\é😀\n'))
        self.assertEqual(value.gains, (0.10000000149011612, -math.inf, 0))
        self.assertEqual(math.copysign(1, value.gains[2]), -1)
        self.assertEqual((value.table, value.grid), ({"a": [Point(-1, 1)]}, (Point(0, 0),) * 5))
        self.assertEqual(payloads.await_.encode(types.Nans()).hex(), "0100c0ff230100000000f87f")
        self.assertIsNot(value.table, types.Defaults(1).table)
        self.assertIsNot(value.grid[0], value.grid[1])
        self.assertEqual(payloads.defaults.decode(payloads.defaults.encode(value)), value)

    def test_names_that_clash_with_python_keywords_or_builtins_work(self):
        value = types.Object(
            proto=types.Map({1: b"\2"}), bytes=b"\3", from_={4}, mro_=5, low_power=True, self=Some(6)
        )
        self.assertIs(value.constructor, types.Error.True_)
        self.assert_round_trip(payloads.class_, value, "01010102 00 0103 00 0104 05 01 010106")
        self.assertEqual((payloads.class_.NAME, payloads.class_.SITES), ("class", ("demo:net/http.post#body",)))
        self.assertEqual((contract.constants.MAX_KEYS, contract.constants.N2X), (3, 2))

    def test_doc_text_cannot_break_out_of_its_docstring(self):
        self.assertIn('*/ throw 1; /* """; raise SystemExit # \\\n', contract.__doc__)
        self.assertEqual(types.Command_Off.__doc__, '@deprecated {@link x}\u2028*/ """')

    def test_an_envelope_reads_and_writes_its_older_format(self):
        settings = payloads.settings
        old = bytes.fromhex("0132c80107")
        value = types.Settings(200, b"\7", ["new"], percent=50)
        self.assertEqual(settings.decode_versioned(old), (value, 1))
        self.assertEqual(settings.encode_at(value, 1), old)
        self.assertEqual((settings.peek_version(b"\xac\2\xff"), settings.SETTINGS_FORMAT), (300, 2))
        for name, out_of_range in [("level", 256), ("level", None), ("marks", b"\0")]:
            changed = dataclasses.replace(value, **{name: out_of_range})
            self.assert_refused(EncodeError, "ValueNotInFormat", name, settings.encode_at, changed, 1)
        # Encoding a set sorts its entries by all their fields. So `Badge.tags` must be
        # a list even in format version 1, which does not write that field.
        badges = types.Badges([types.Badge(1, None), types.Badge(2, None)])
        self.assert_refused(EncodeError, "WrongType", "all", payloads.badges.encode_at, badges, 1)
        for version in [0, 3, 1.0, None]:
            self.assert_refused(EncodeError, "UnsupportedFormat", "", settings.encode_at, value, version)

    def test_packed_and_opaque_payloads_have_no_length_in_front(self):
        records = [payloads.samples.Record(258, (-2, 3))]
        self.assert_round_trip(payloads.samples, records, "0201000000000000 feff 0300")
        self.assert_round_trip(payloads.blob, b"\0\1", "0001")

    def test_a_value_that_does_not_fit_its_shape_is_refused_with_its_path(self):
        def number(name, value, kind):
            return payloads.numbers, dataclasses.replace(NUMBERS, **{name: value}), kind, name

        halved = Point(1, 2)
        del halved.y
        cases = [
            *[number("byte", value, "OutOfRange") for value in [300, -1, 10**5000]],
            *[number("byte", value, "WrongType") for value in [1.0, "1", True, None]],
            number("small", 2**31, "OutOfRange"),
            number("large", -(2**63) - 1, "OutOfRange"),
            number("huge", -1, "OutOfRange"),
            number("port", 0, "UnexpectedZero"),
            number("port", 65536, "OutOfRange"),
            *[number("ratio", value, "OutOfRange") for value in [1e39, 10**400]],
            (payloads.numbers, dataclasses.asdict(NUMBERS), "WrongType", ""),
            (payloads.text, text(0, "\ud800"), "BadUtf8", "0"),
            (payloads.text, text(0, b"a"), "WrongType", "0"),
            *[(payloads.text, text(1, char), "BadChar", "1") for char in ["", "ab"]],
            (payloads.text, text(2, "ééé"), "BoundExceeded", "2"),
            *[(payloads.text, text(3, other), "WrongType", "3") for other in [5, memoryview(array.array("H", [300]))]],
            (payloads.text, (*text(0, ""), 1), "WrongLength", ""),
            (payloads.nested, (5, None, None), "WrongType", "0"),
            (payloads.by_name, [("a", 1)], "WrongType", ""),
            (payloads.by_name, {"a": 1, 2: 2}, "WrongType", "[1].key"),
            (payloads.commands, "", "WrongType", ""),
            (payloads.commands, [types.Command_Off], "WrongType", "[0]"),
            (payloads.commands, [types.Command_Off(), types.Command_Move(halved)], "MissingField", "[1].Move.y"),
            (payloads.commands, [types.Command_Label("", level=9)], "WrongType", "[0].Label.level"),
            (payloads.commands, [types.Command_Reply(1, "b")], "WrongType", "[0].Reply.1"),
            (payloads.commands, [types.Command_Play(contract.Pending())], "Pending", "[0].Play"),
            (payloads.defaults, types.Defaults(1, grid=()), "WrongLength", "grid"),
            (payloads.samples, [payloads.samples.Record(0, (0, 32768))], "OutOfRange", "[0].level[1]"),
        ]
        for payload, value, kind, path in cases:
            self.assert_refused(EncodeError, kind, path, payload.encode, value)

    def test_an_error_can_be_pickled(self):
        error = self.assert_refused(EncodeError, "BoundExceeded", "2", payloads.text.encode, text(2, "abcde"))
        again = pickle.loads(pickle.dumps(error))
        self.assertEqual((str(again), again.offset), ("2: length 5 exceeds the bound of 4", 3))

    def test_each_limit_is_enforced_and_a_stack_overflow_becomes_too_deep(self):
        def nested(levels):
            return b"\1" * (levels - 1) + b"\0"

        tree = payloads.tree
        long = payloads.text.encode(text(0, "a" * 100))
        wide = payloads.text.encode(text(0, "a" * 100 + "😀"))
        self.assertEqual(tree.encode(tree.decode(nested(128))), nested(128))
        cases = [
            (tree, nested(129), Limits(), "TooDeep", ".".join(["kids[0]"] * 128)),
            (tree, nested(3), Limits(max_depth=1), "TooDeep", "kids[0]"),
            (payloads.chain, nested(10**6), Limits(max_depth=10**9), "TooDeep", ""),
            (payloads.blob, bytearray((64 << 20) + 1), Limits(), "InputTooLarge", ""),
            (tree, nested(3), Limits(max_input_bytes=2), "InputTooLarge", ""),
            (payloads.text, long, Limits(max_allocated_bytes=99), "TooMuchMemory", "0"),
            (payloads.text, wide, Limits(max_allocated_bytes=300), "TooMuchMemory", "0"),
            (payloads.samples, bytes(60 << 20), Limits(), "TooMuchMemory", ""),
        ]
        for payload, data, limits, kind, path in cases:
            self.assert_refused(DecodeError, kind, path, payload.decode, data, limits)

        # A message fits a limit that is too low for the most that its strings could have taken.
        self.assertEqual(payloads.text.decode(long, Limits(max_allocated_bytes=300)), text(0, "a" * 100))

        cycle = types.Tree([])
        cycle.kids.append(cycle)
        self.assert_refused(EncodeError, "TooDeep", "", tree.encode, cycle)

    def test_a_channel_writes_its_ids_and_reads_on_past_a_bad_frame(self):
        uart = contract.channels.uart
        first = uart.Frame_Commands([types.Command_Off()])
        older = uart.encode_content(b"\7\2" + payloads.settings.encode_at(types.Settings(1, b"", []), 1))
        last = uart.encode(uart.Frame_Blob(b"\5", header=types.Header(9, 1)))
        reader = uart.reader()
        one, bad, two, three = reader.feed(uart.encode(first) + uart.encode_content(b"\0\1\11") + older + last + b"\1")
        self.assertEqual(one, first)
        self.assertEqual(list(uart.reader().feed(uart.encode(uart.Frame_Marker(None)))), [uart.Frame_Marker(None)])
        self.assertEqual((bad.kind, bad.cause.kind, two.value.tags), ("BadPayload", "LengthTooLong", ["new"]))
        self.assertEqual(three, uart.Frame_Blob(b"\5", header=types.Header(9, 3)))
        self.assertRaisesRegex(contract.FrameError, "ends inside", reader.finish)
        self.assertRaisesRegex(contract.FrameError, "too long", uart.encode, uart.Frame_Blob(bytes(29)))
        self.assert_refused(EncodeError, "WrongType", "", uart.encode, b"")
        wrong = uart.Frame_Blob(b"", header=types.Header(256, 0))
        self.assert_refused(EncodeError, "OutOfRange", "header.seq", uart.encode, wrong)
