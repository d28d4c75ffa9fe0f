"""Tests that ordinary keys decode, and that keys which would take quadratic time are refused."""

import gc
import random
import unittest
from itertools import count, islice
from unittest import mock

import key_messages
from support import by_name, load

contract = load("python/ecosystem")
payloads = by_name(contract.payloads)
collisions = contract._runtime.collisions


class Keys(unittest.TestCase):
    def test_ordinary_keys_decode(self):
        for payload, name, message in key_messages.ordinary(100_000):
            with self.subTest(f"{payload} {name}"):
                value = payloads[payload].decode(message)
                self.assertEqual(len(payloads[payload].encode(value)), len(message))

    def test_a_million_keys_fit_in_the_default_limits(self):
        message = key_messages.collection(islice(count(0, 2**20), 10**6), 10**8)
        self.assertEqual(len(payloads["map-u64"].decode(message)), 10**6)

    def test_multiples_of_each_power_of_two_decode(self):
        for shift in range(118):
            keys = [number << shift for number in range(1400)]
            as_map = key_messages.collection(keys, 10**6)
            as_set = key_messages.collection(keys, 10**6, value=b"")
            if keys[-1] < 2**128:
                self.assertEqual(list(payloads["map-u128"].decode(as_map)), keys)
                self.assertEqual(payloads["set-u128"].decode(as_set), set(keys))

    def test_addresses_in_many_subnets_decode_although_their_hashes_repeat(self):
        for step in (1, 2, 8):
            keys = [(1 << 125) + (net << 64) + host * step for net in range(100) for host in range(400)]
            as_map = key_messages.collection(keys, 10**7)
            as_set = key_messages.collection(keys + keys[::7], 10**7, value=b"")
            self.assertEqual(list(payloads["map-u128"].decode(as_map)), keys)
            self.assertEqual(payloads["set-u128"].decode(as_set), set(keys))

    def test_only_the_keys_that_collide_in_cpython_are_refused(self):
        for payload, name, message in key_messages.chosen(100_000):
            with self.subTest(f"{payload} {name}"):
                if name == "for-cpython":
                    with self.assertRaises(contract.DecodeError) as caught:
                        payloads[payload].decode(message)
                    self.assertEqual(caught.exception.kind, "CollidingKeys")
                else:
                    self.assertTrue(payloads[payload].decode(message))

    def test_the_replay_of_a_set_puts_each_key_where_cpython_does(self):
        rng = random.Random(1)
        for length in (4, 5, 19, 77, 5000, 200_000):
            keys = [(key - 2**19) << 7 for key in rng.sample(range(2**20), length)]
            reader = contract._runtime.Reader(b"", contract.Limits(), 0)
            replayed = collisions._replay_set(reader, 0, collisions._hashes(keys), "")
            self.assertEqual(replayed, collisions._hashes(set(keys)))

    def test_variants_with_equal_fields_have_different_hashes(self):
        passed, failed = contract.types.TestResult_Passed, contract.types.TestResult_Failed
        self.assertNotEqual(hash(passed(1)), hash(failed(1)))
        self.assertEqual(payloads["set-result"].decode(b"\3\0\1\1\1\0\1"), {passed(1), failed(1)})

    def test_the_sort_key_of_a_nested_set_is_not_built_again_at_each_level(self):
        orders = contract._orders
        with mock.patch.object(orders, "order_Nest", wraps=orders.order_Nest) as order:
            payloads["nest"].decode(key_messages.nest(60, b"\0\1\1"))
        # The message has 121 values of `Nest`.
        self.assertLess(order.call_count, 3 * 121)

    def test_the_garbage_collector_is_left_as_it_was_after_a_long_message(self):
        message = key_messages.collection(count(), 100_000)
        self.addCleanup(gc.enable)
        for switch, is_enabled in ((gc.enable, True), (gc.disable, False)):
            switch()
            payloads["map-u32"].decode(message)
            self.assertRaises(contract.DecodeError, payloads["map-u32"].decode, message[:-1])
            self.assertEqual(gc.isenabled(), is_enabled)

    def test_the_error_for_memory_names_the_limit(self):
        with self.assertRaisesRegex(contract.DecodeError, "max_allocated_bytes"):
            payloads["map-u32"].decode(b"\1\1\1", contract.Limits(max_allocated_bytes=9))
