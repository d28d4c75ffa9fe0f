"""Tests the subscriptions of both clients, and frames whose shortened keys fit several messages."""

import socket
from types import SimpleNamespace

from service_support import (
    BRIEF,
    ERROR,
    LOGGING,
    PATIENCE,
    ClientTest,
    Keyboard,
    Rpc,
    WithAsyncio,
    desk,
    desk_contract,
    folded,
    in_thread,
    lamp,
    lamp_contract,
    rpc_frame,
)

LAYER, WAKE = 32769, 32770


class Topics(ClientTest):
    def setUp(self):
        self.client, self.device = self.connect(desk.keyboard, Keyboard)

    def publish(self, *bodies):
        """Sends a `layer` message for each body, and returns once the client has received them."""
        call = in_thread(self.client.get_layer)
        request = self.device.receive()
        for body in bodies:
            self.device.send(LAYER, request.number, bytes(body))
        self.device.reply(request, b"\x63")
        self.assertEqual(call.result(PATIENCE), 99)

    def test_each_subscriber_gets_what_comes_after_it_subscribed(self):
        self.publish([1])
        first = self.client.layer()
        self.publish([2])
        second = self.client.layer()
        self.publish([3])
        self.client.close()
        self.assertEqual((list(first), list(second), self.client.bad_frames), ([2, 3], [3], 0))

    def test_a_full_queue_drops_its_oldest_message(self):
        small, usual = self.client.layer(capacity=2), self.client.layer()
        self.publish(*[[number % 256] for number in range(300)])
        self.client.close()
        self.assertEqual((list(small), small.missed), ([42, 43], 298))
        self.assertEqual((len(list(usual)), usual.missed), (256, 44))
        self.assertRaises(ValueError, self.client.layer, capacity=0)

    def test_a_message_that_does_not_decode_is_missed(self):
        layers = self.client.layer()
        self.publish([], [1, 2], [3])
        self.assertEqual((layers.get(0), layers.missed), (3, 2))

    def test_get_can_time_out_and_then_go_on(self):
        wakes = self.client.wake()
        self.assertRaises(TimeoutError, wakes.get, BRIEF)
        waiting = in_thread(wakes.get)
        self.device.send(WAKE, 0, b"")
        self.assertIsNone(waiting.result(PATIENCE))

    def test_closing_a_subscription_ends_its_readers_and_no_other(self):
        other = self.client.layer()
        with self.client.layer(capacity=1) as layers:
            readers = [in_thread(list, layers) for _ in range(3)]
            self.publish()
        self.assertEqual([reader.result(PATIENCE) for reader in readers], [[], [], []])
        self.publish([1], [2])
        self.assertEqual((other.get(0), layers.missed), (1, 0))
        self.assertRaisesRegex(desk_contract.LinkClosedError, "subscription is closed", layers.get)

    def test_a_subscription_that_is_dropped_is_removed(self):
        for _ in range(100):
            self.client.layer()
        self.publish([1])
        self.assertLessEqual(sum(map(len, self.client._link.session._inboxes.values())), 1)

    def test_a_lost_link_raises_after_the_queued_messages(self):
        layers = self.client.layer()
        self.publish([1])
        self.device.socket.shutdown(socket.SHUT_WR)
        messages = iter(layers)
        self.assertEqual(next(messages), 1)
        with self.assertRaises(desk_contract.LinkClosedError) as caught:
            next(messages)
        self.assertIsInstance(caught.exception.__cause__, EOFError)
        self.assertRaises(desk_contract.LinkClosedError, list, self.client.layer())


class TopicsWithAsyncio(WithAsyncio, Topics):
    def setUp(self):
        WithAsyncio.setUp(self)
        Topics.setUp(self)


SHORT = folded(ERROR, 1)


def lamp_where(**colliding):
    """Returns a service with the call `ask` and the topic `tell`, whose keys fold as the error's does.

    `colliding` has the payload of each. A member that it leaves out gets a key that does not collide.
    """
    runtime = lamp_contract._runtime.services
    payloads = lamp_contract.payloads

    def incoming(name, serial):
        key = bytes([serial, serial, 0, 0, 0, 0, 0, SHORT[0] if name in colliding else serial])
        return int.from_bytes(key, "big"), colliding.get(name, payloads.lamp_ping_response).decode

    ask = runtime.Call("ask", 1, payloads.lamp_info_request.encode, *incoming("ask", 1))
    tell = runtime.TopicToClient("tell", *incoming("tell", 2))
    members = {
        "_service": runtime.Service("lamp", Rpc.layout, runtime.POSTCARD_RPC, [ask, tell, lamp._PING]),
        "ask": lambda self, timeout=None: self._call(ask, None, timeout),
        "tell": lambda self: self._subscribe(tell, 8),
    }
    return SimpleNamespace(**{it.__name__: type("Colliding", (it,), members) for it in (lamp.Client, lamp.AsyncClient)})


class ShortKeys(ClientTest):
    NUMBER = lamp_contract.payloads.lamp_ping_response
    TEXT = lamp_contract.payloads.lamp_logging

    def test_keys_and_sequence_numbers_may_have_any_of_their_lengths(self):
        client, device = self.connect(lamp, Rpc)
        log = client.logging()
        for key_length in (1, 2, 4, 8):
            for number_length in (1, 2, 4):
                frame = rpc_frame(folded(LOGGING, key_length), 7, b"\x02hi", number_length)
                device.socket.sendall(Rpc.layout.seal(frame))
                self.assertEqual(log.get(PATIENCE), "hi")

    def test_the_body_tells_a_response_from_an_error_or_the_call_fails(self):
        client, device = self.connect(lamp_where(ask=self.NUMBER), Rpc)
        cases = [(b"\x63", 99), (b"\x01\x05", "FrameTooShort"), (b"\x04", "AmbiguousKey"), (b"", "AmbiguousKey")]
        for body, expected in cases:
            call = in_thread(client.ask)
            device.send(SHORT, device.receive().number, body)
            error = call.exception(PATIENCE)
            self.assertEqual(error.kind if error else call.result(), expected)
        self.assertEqual(client.bad_frames, 0)

    def test_a_frame_that_could_be_a_topic_or_an_error_is_neither(self):
        client, device = self.connect(lamp_where(tell=self.NUMBER), Rpc)
        told = client.tell()
        call = in_thread(client.ping, 1)
        request = device.receive()
        device.send(SHORT, request.number, b"\x04")
        device.send(SHORT, request.number, b"\x63")
        device.reply(request, b"\x01")
        self.assertEqual((call.result(PATIENCE), told.get(0), client.bad_frames), (1, 99, 1))

    def test_a_frame_that_could_be_a_late_reply_is_not_an_error_or_a_topic(self):
        client, device = self.connect(lamp_where(ask=self.NUMBER, tell=self.TEXT), Rpc)
        told = client.tell()
        call = in_thread(client.ping, 1)
        request = device.receive()
        for body in (b"\x04", b"\0", b"\x02hi", b"\0\x09\x08"):
            device.send(SHORT, request.number, body)
        self.assertEqual((call.exception(PATIENCE).kind, told.get(0), client.bad_frames), ("FrameTooLong", "hi", 0))


class ShortKeysWithAsyncio(WithAsyncio, ShortKeys):
    pass
