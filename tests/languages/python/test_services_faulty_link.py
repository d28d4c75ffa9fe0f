"""Tests that no call gets the reply to another, on a link that drops, repeats, delays and cuts frames."""

import contextlib
import itertools
import random
from collections import Counter

from service_support import (
    PATIENCE,
    ClientTest,
    Keyboard,
    Rpc,
    Scale,
    WithAsyncio,
    desk,
    desk_contract,
    folded,
    in_thread,
    lamp,
    lamp_contract,
    varint,
)

TIMEOUT = 0.03
FAULTS = ["drop", "repeat", "delay", "cut", "split", *["none"] * 20]


def doubled(body):
    return varint(2 * desk_contract.payloads.keyboard_double_request.decode(body))


def serve_out_of_order(device, chance, answer):
    """Answers with faults until the client closes. Returns how often each fault happened."""
    faults = Counter()
    delayed = {}
    with contextlib.suppress(ConnectionError):
        for step, request in enumerate(iter(device.receive, None)):
            frame = answer(request)
            # Each lost reply keeps a sequence number taken, and there may be only 255.
            fault = chance.choice(FAULTS) if faults["drop"] + faults["cut"] < 100 else "none"
            faults[fault] += 1
            cut = chance.randrange(1, len(frame) - 1)
            if fault == "delay":
                # Some replies come after the sequence numbers have gone all the way round.
                delayed.setdefault(step + chance.choice([3, 40, 255, 300]), []).append(frame)
            parts = {
                "repeat": [frame * 2],
                "cut": [frame[:cut] + b"\0"],
                "split": [frame[:cut], frame[cut:]],
                "none": [frame],
            }
            for part in parts.get(fault, []) + delayed.pop(step, []):
                device.socket.sendall(part)
    return faults


class FaultyLink(ClientTest):
    def run_callers(self, call, expected, threads, count):
        """Makes calls until `count` have their replies, each of which must be `expected(request)`."""
        tokens = itertools.count(1000)

        def caller():
            for _ in range(count // threads):
                for tries, token in enumerate(tokens, 1):
                    with contextlib.suppress(TimeoutError, lamp_contract.DecodeError):
                        self.assertEqual(call(token, timeout=TIMEOUT * tries), expected(token))
                        break

        for each in [in_thread(caller) for _ in range(threads)]:
            each.result(PATIENCE * 2)

    def test_with_a_one_byte_sequence_number(self):
        for seed in range(2):
            client, device = self.connect(desk.keyboard, Keyboard, late_reply_window=PATIENCE * 9)

            def answer(request, device=device):
                return device.frame(request.address, request.number, doubled(request.body))

            server = in_thread(serve_out_of_order, device, random.Random(seed), answer)
            self.run_callers(client.double, lambda token: 2 * token, threads=8, count=640)
            client.close()
            self.assertEqual(set(server.result(PATIENCE)), set(FAULTS))
            self.assertGreater(client.bad_frames, 0)

    def test_with_postcard_rpc(self):
        for seed, key_length in enumerate([1, 8]):
            client, device = self.connect(lamp, Rpc)

            def answer(request, device=device, key_length=key_length):
                return device.frame(folded(request.address, key_length), request.number, request.body)

            server = in_thread(serve_out_of_order, device, random.Random(seed), answer)
            self.run_callers(client.ping, lambda token: token, threads=16, count=640)
            client.close()
            self.assertEqual(set(server.result(PATIENCE)), set(FAULTS))

    def test_with_no_sequence_number(self):
        """The device is told when a call has timed out, so that it can be late."""
        client, device = self.connect(desk.scale, Scale, late_reply_window=PATIENCE * 9)
        chance = random.Random(0)
        faults = chance.choices(["overtake", "repeat", "delay", "split", "none"], k=40)
        self.assertEqual(len(set(faults)), 5)
        late = b""
        for token, fault in enumerate(faults):
            if fault in ("overtake", "delay"):
                device.socket.sendall(late)
                request = self.time_out_once_sent(device, client.double, token)
                late = device.frame(request.address, 0, doubled(request.body))
                if fault == "overtake":
                    tare = in_thread(client.tare)
                    device.reply(device.receive(), b"")
                    tare.result(PATIENCE)
                continue
            call = in_thread(client.double, token)
            if late:
                self.assert_not_sent(client.double, 0)
            device.socket.sendall(late)
            late = b""
            request = device.receive()
            frame = device.frame(request.address, 0, doubled(request.body))
            for part in {"repeat": [frame * 2], "split": [frame[:1], frame[1:]], "none": [frame]}[fault]:
                device.socket.sendall(part)
            self.assertEqual(call.result(PATIENCE), 2 * token)


class FaultyLinkWithAsyncio(WithAsyncio, FaultyLink):
    pass
