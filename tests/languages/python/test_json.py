"""Tests that `to_json` and `from_json` agree with the inspector, and withstand hostile text."""

import time
import unittest
from collections import Counter

from support import by_name, lines_of, load, names_in

showcase = load("python/showcase")
forms = load("python/json-forms")
payloads = showcase.payloads
types = showcase.types


class Json(unittest.TestCase):
    def assert_refused(self, error, kind, path, action, *arguments):
        with self.assertRaises(error) as caught:
            action(*arguments)
        # The path to the depth limit is long, so the table of inputs does not give it.
        found = "" if kind == "TooDeep" else getattr(caught.exception, "path", None)
        self.assertEqual((caught.exception.kind, found), (kind, path), caught.exception)

    def check(self, contract, case):
        """Checks one case of `suite/batch/json_cases.rs`."""
        folder = contract.payloads if "payload" in case else contract.channels
        module = by_name(folder)[case.get("payload") or case["channel"]]
        if "kind" in case:
            refusal = (contract.JsonError, case["kind"], case["path"])
            self.assert_refused(*refusal, module.from_json, case["text"])
            return
        values = [module.from_json(case["text"])]
        self.assertEqual(module.encode(values[0]).hex(), case["hex"])
        if "from" in case:
            data = bytes.fromhex(case["from"])
            is_stream = hasattr(module, "reader")
            values += module.reader().feed(data) if is_stream else [module.decode(data)]
        for value in values if "printed" in case else []:
            self.assertEqual(module.to_json(value), case["printed"])
            if "channel" in case:
                self.assertIn(f'"message":"{value.message}"', case["printed"])

    def test_every_package_writes_and_reads_json_as_the_inspector_does(self):
        total = Counter()
        for name in names_in("python"):
            contract = load(f"python/{name}")
            for case in lines_of(f"json/{name}.jsonl"):
                total["refused" if "kind" in case else "same"] += 1
                with self.subTest(name, text=case["text"][:300]):
                    self.check(contract, case)
        print(dict(total))
        self.assertGreater(total["same"], 2000)
        self.assertGreater(total["refused"], 80)

    def test_to_json_takes_what_encode_takes_and_refuses_the_rest(self):
        self.assertEqual(payloads.by_name.to_json({"b": 1, "a": 2}), '{"a":2,"b":1}')
        self.assertEqual(payloads.await_.to_json(types.Nans(l=0.1, wide=2)), '{"l":0.1,"wide":2.0}')
        self.assertEqual(payloads.blob.to_json(payloads.blob.from_json("[1, 2]")), "[1,2]")
        error = showcase.EncodeError
        self.assert_refused(error, "WrongType", "id", payloads.defaults.to_json, types.Defaults(True))
        settings = types.Settings(None, b"", [], percent=300)
        self.assert_refused(error, "OutOfRange", "percent", payloads.settings.to_json, settings)
        uart = showcase.channels.uart
        self.assert_refused(showcase.FrameError, "TooLong", None, uart.to_json, uart.Frame_Blob(bytes(32)))
        loop = types.Tree([])
        loop.kids.append(loop)
        self.assert_refused(error, "TooDeep", "", payloads.tree.to_json, loop)

    def test_a_removed_field_is_in_json_and_still_not_in_the_bytes(self):
        settings = payloads.settings
        value = settings.from_json('{"format":2,"percent":50,"level":5,"marks":[],"tags":[]}')
        self.assertIn('"percent":50', settings.to_json(value))
        self.assertEqual(settings.encode(value).hex(), "0201050000")
        self.assertEqual(settings.encode_at(value, 1).hex(), "01320500")

    def test_hostile_text_gives_an_error_in_linear_time(self):
        start = time.process_time()
        long = 1_000_000
        for payload, text, kind, path in [
            (payloads.tree, "[" * long, "TooDeep", ""),
            (payloads.numbers, f'{{"byte":{"9" * long}}}', "OutOfRange", "byte"),
            (payloads.defaults, f'{{"limit":"{"0" * long}x"}}', "WrongType", "limit"),
            (payloads.tree, '"' + "\\n" * long, "BadJson", ""),
        ]:
            self.assert_refused(showcase.JsonError, kind, path, payload.from_json, text)
        no_depth_limit = showcase.Limits(max_depth=long)
        self.assert_refused(showcase.JsonError, "TooDeep", "", payloads.chain.from_json, "5", no_depth_limit)
        self.assert_refused(forms.JsonError, "BadText", "", forms.payloads.ambiguous.from_json, f'"{"-" * 4000}"')
        self.assertEqual(len(forms.payloads.route.from_json(f'"a{".b" * 20_000}"').steps), 20_000)
        past_halfway = f"[1.000000059604644775390625{'0' * long}1]"
        self.assertEqual(forms.payloads.singles.from_json(past_halfway), [1 + 2**-23])
        self.assertLess(time.process_time() - start, 60)

    def test_from_json_applies_the_limits(self):
        def nested(depth):
            return '{"kids":[' * depth + "]}" * depth

        tree = payloads.tree
        self.assertEqual(tree.to_json(tree.from_json(nested(128))), nested(128))
        self.assert_refused(showcase.JsonError, "TooDeep", "", tree.from_json, nested(129))
        self.assertEqual(tree.to_json(tree.from_json(nested(200), showcase.Limits(max_depth=200))), nested(200))
        read = forms.payloads.pages.from_json
        for text, limits, kind, path in [
            ("[]", forms.Limits(max_input_bytes=1), "InputTooLarge", ""),
            ("[{},{}]", forms.Limits(max_input_bytes=1000), "InputTooLarge", "[1].cells"),
            ("[{}]", forms.Limits(max_allocated_bytes=100), "TooMuchMemory", ""),
        ]:
            self.assert_refused(forms.JsonError, kind, path, read, text, limits)
        self.assertRaises(TypeError, read, b"[]")
