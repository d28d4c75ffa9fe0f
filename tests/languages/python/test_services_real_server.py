"""Tests both clients against postcard-rpc's own dispatcher."""

import contextlib
import socket

from service_support import (
    PATIENCE,
    ClientTest,
    WithAsyncio,
    in_thread,
    lamp,
    lamp_contract,
    real_server,
)

types = lamp_contract.types


class RealServer(ClientTest):
    def client(self, *flags):
        return self.open(lamp, socket.create_connection(self.enter(real_server(*flags))))

    def test_each_call_and_topic_works_with_keys_of_each_length(self):
        for flags in ([], ["--long-keys"], ["--long-keys=4"], ["--long-keys=8"]):
            with self.subTest(flags):
                client = self.client(*flags)
                self.assertEqual(client.ping(2**32 - 1), 2**32 - 1)
                self.assertEqual(client.set_led(types.SetLed(1, b"a\0c")), lamp_contract.Ok(None))
                refusal = lamp_contract.Err(types.LedError_NoSuchLed(4))
                self.assertEqual(client.set_led(types.SetLed(4, b"abc")), refusal)
                self.assertEqual([client.get_led(1), client.get_led(4)], [b"a\0c", None])
                self.assertEqual(client.info(), types.Info("lamp", 4))
                self.assertEqual(client.echo(bytes(range(256)) * 3), bytes(range(256)) * 3)
                client.brightness(7)
                self.assertEqual(client.get_brightness(), 7)
                with client.sample() as samples, client.logging() as log:
                    self.assertIsNone(client.burst(3))
                    self.assertEqual([samples.get(0) for _ in range(3)], [types.Sample(n, 2150) for n in range(3)])
                    self.assertEqual(log.get(0), "burst")
                with self.assertRaisesRegex(lamp_contract.CallError, "`blink`.*no such path") as caught:
                    client.blink()
                self.assertEqual(caught.exception.kind, "UnknownKey")
                self.assertEqual(client.bad_frames, 0)

    def test_replies_that_come_out_of_order_reach_their_calls(self):
        client = self.client()
        calls = [in_thread(client.delay, types.Delay(5 * (8 - token), token)) for token in range(8)]
        self.assertEqual([call.result(PATIENCE) for call in calls], list(range(8)))

    def test_a_late_reply_is_dropped(self):
        client = self.client()
        # On a busy machine, the reply may come before the caller sees that its time is up.
        with contextlib.suppress(TimeoutError):
            client.delay(types.Delay(100, 1), timeout=0.01)
        self.assertEqual((client.delay(types.Delay(200, 2)), client.bad_frames), (2, 0))

    def test_half_a_frame_from_an_earlier_client_does_no_harm(self):
        port = socket.create_connection(self.enter(real_server()))
        port.sendall(b"\x09\xe0\x91\x7c")
        self.assertEqual(self.open(lamp, port).ping(5), 5)


class RealServerWithAsyncio(WithAsyncio, RealServer):
    pass
