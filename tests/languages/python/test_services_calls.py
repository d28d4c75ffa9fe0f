"""Tests how both clients match replies to calls, against devices that a test scripts."""

import socket

from service_support import (
    BRIEF,
    ERROR,
    PATIENCE,
    PING,
    ClientTest,
    Keyboard,
    Packets,
    Rpc,
    Scale,
    WithAsyncio,
    desk,
    desk_contract,
    folded,
    in_thread,
    lamp,
    lamp_contract,
    rpc_frame,
    varint,
)

GET_LAYER, DOUBLE, LABEL, LABEL_REPLY, RESET = 1, 2, 3, 131, 32769
SCALE_DOUBLE, TARE = 1, 2


class Calls(ClientTest):
    def test_the_first_frame_of_a_cobs_stream_follows_a_zero(self):
        client, device = self.connect(desk.doubler, Rpc)
        for expected in (b"\0\x02\x15\0", b"\x02\x15\0"):
            call = in_thread(client.double, 21)
            self.assertEqual(device.socket.recv(100), expected)
            device.socket.sendall(b"\x02\x2a\0")
            self.assertEqual(call.result(PATIENCE), 42)

    def test_sequence_numbers_start_at_random_and_wrap_past_zero(self):
        starts = set()
        for count in (300, 1, 1, 1, 1, 1, 1):
            client, device = self.connect(desk.keyboard, Keyboard)
            numbers = []
            for _ in range(count):
                call = in_thread(client.get_layer)
                device.reply(request := device.receive(), b"\x01")
                numbers.append(request.number)
                call.result(PATIENCE)
            self.assertEqual(numbers, [(numbers[0] + step - 1) % 255 + 1 for step in range(count)])
            starts.add(numbers[0])
        self.assertGreater(len(starts), 1)

    def test_a_reply_needs_both_its_number_and_its_id(self):
        client, device = self.connect(desk.keyboard, Keyboard)
        call = in_thread(client.label, desk_contract.types.Key(1, 2))
        request = device.receive()
        self.assertEqual((request.address, request.body), (LABEL, b"\x01\x02"))
        device.send(LABEL_REPLY, request.number ^ 1, b"\x01\x01")
        device.send(GET_LAYER, request.number, b"\x02")
        device.send(LABEL, request.number, b"\x01\x03")
        device.send(LABEL_REPLY, request.number, b"\x01\x04")
        self.assertEqual(call.result(PATIENCE), desk_contract.Err(4))
        self.assertEqual(client.bad_frames, 1)

    def test_a_call_waits_for_a_number_that_is_neither_in_use_nor_awaited_late(self):
        client, device = self.connect(desk.keyboard, Keyboard)
        late = self.time_out_once_sent(device, client.double, 1)
        calls = [in_thread(client.get_layer) for _ in range(254)]
        requests = [device.receive() for _ in calls]
        self.assertEqual({late.number, *(it.number for it in requests)}, set(range(1, 256)))
        self.assert_not_sent(client.double, 2)
        client.reset()
        self.assertEqual(device.receive(), (RESET, 0, b""))

        waiting = in_thread(client.double, 3)
        device.reply(late, b"\x02")
        self.assertEqual(device.receive(), (DOUBLE, late.number, b"\x03"))
        device.reply(late, b"\x06")
        self.assertEqual(waiting.result(PATIENCE), 6)
        for request in requests:
            device.reply(request, b"\x01")
        self.assertEqual([call.result(PATIENCE) for call in calls], [1] * 254)

    def test_a_number_is_free_again_when_the_late_reply_window_ends(self):
        client, device = self.connect(desk.keyboard, Keyboard, late_reply_window=0.2)
        for _ in range(254):
            in_thread(client.get_layer)
            device.receive()
        late = self.time_out_once_sent(device, client.double, 1)
        in_thread(client.double, 2)
        self.assertEqual(device.receive(), (DOUBLE, late.number, b"\x02"))

    def test_without_a_sequence_one_call_runs_at_a_time(self):
        client, device = self.connect(desk.scale, Scale)
        first = in_thread(client.double, 1)
        request = device.receive()
        self.assert_not_sent(client.tare)
        second = in_thread(client.double, 2)
        device.reply(request, b"\x02")
        self.assertEqual(device.receive().body, b"\x02")
        device.reply(request, b"\x04")
        self.assertEqual((first.result(PATIENCE), second.result(PATIENCE)), (2, 4))

    def test_without_a_sequence_a_call_is_held_while_a_late_reply_could_be_taken_for_its_own(self):
        def late_reply(_client, device):
            device.send(SCALE_DOUBLE, 0, b"\x02")

        def late_reply_after_that_of_another_call(client, device):
            tare = in_thread(client.tare)
            self.assertEqual(device.receive().address, TARE)
            device.send(TARE, 0, b"")
            tare.result(PATIENCE)
            self.assert_not_sent(client.double, 2)
            late_reply(client, device)

        for release in (late_reply, late_reply_after_that_of_another_call, None):
            client, device = self.connect(desk.scale, Scale, late_reply_window=PATIENCE * 2 if release else 0.1)
            self.time_out_once_sent(device, client.double, 1)
            held = in_thread(client.double, 3)
            if release:
                self.assert_not_sent(client.double, 2)
                release(client, device)
            self.assertEqual(device.receive().body, b"\x03")
            device.send(SCALE_DOUBLE, 0, b"\x06")
            self.assertEqual(held.result(PATIENCE), 6)

    def test_a_request_that_is_invalid_or_too_long_sends_nothing(self):
        client, device = self.connect(lamp, Rpc)
        self.assertRaises(lamp_contract.EncodeError, client.ping, -1)
        self.assertRaises(lamp_contract.EncodeError, client.brightness, "dim")
        with self.assertRaises(lamp_contract.FrameError) as caught:
            client.echo(bytes(1010))
        self.assertEqual(caught.exception.kind, "TooLong")
        self.assertRaises(ValueError, client.ping, 1, timeout=float("nan"))
        in_thread(client.echo, bytes(1009), timeout=float("inf"))
        self.assertEqual(device.receive().body, varint(1009) + bytes(1009))

    def test_the_clients_time_out_is_the_default_of_its_calls(self):
        client, _ = self.connect(lamp, Rpc, timeout=BRIEF)
        with self.assertRaisesRegex(TimeoutError, "`ping` .* within 0.02 s") as caught:
            client.ping(1)
        self.assertIs(type(caught.exception), TimeoutError)

    def test_each_error_of_the_server_has_its_kind(self):
        client, device = self.connect(lamp, Rpc)
        plain = ["DeserFailed", "SerFailed", "UnknownKey", "FailedToSpawn", "KeyTooSmall", "Unreadable"]
        cases = [(bytes([index]), (kind, None, None)) for index, kind in enumerate(plain, 2)]
        cases += [(b"\0\x81\x01\x40", ("FrameTooLong", 129, 64)), (b"\x01\x03", ("FrameTooShort", 3, None))]
        for body, expected in [*cases, (b"", ("Unreadable", None, None))]:
            call = in_thread(client.ping, 1)
            device.send(folded(ERROR, 1), device.receive().number, body)
            error = call.exception(PATIENCE)
            self.assertIsInstance(error, lamp_contract.CallError)
            self.assertEqual((error.kind, error.len, error.max), expected)

    def test_the_error_for_a_topic_does_not_reach_a_call(self):
        client, device = self.connect(lamp, Rpc)
        call = in_thread(client.ping, 1)
        request = device.receive()
        for _ in range(3):
            client.brightness(1)
            device.send(ERROR, device.receive().number, b"\x04")
        device.reply(request, b"\x01")
        self.assertEqual(call.result(PATIENCE), 1)

    def test_a_reply_that_does_not_decode_within_the_limits_fails_its_call(self):
        client, device = self.connect(lamp, Rpc, limits=lamp_contract.Limits(max_input_bytes=2))
        cases = [(b"\x80", "UnexpectedEnd"), (b"\x01\x01", "TrailingBytes"), (b"\x80\x80\x01", "InputTooLarge")]
        for body, kind in cases:
            call = in_thread(client.ping, 1)
            device.reply(device.receive(), body)
            self.assertEqual(call.exception(PATIENCE).kind, kind)

    def test_bad_frames_are_counted_and_do_not_end_the_session(self):
        client, device = self.connect(lamp, Rpc)
        call = in_thread(client.ping, 1)
        request = device.receive()
        reply = rpc_frame(PING, request.number, b"\x02")
        contents = [b"", b"\xe1" + reply[1:], b"\xf0" + reply[1:], reply[:12], rpc_frame(bytes(8), 1, b""), reply * 99]
        device.socket.sendall(b"\x09a\0" + b"".join(map(Rpc.layout.seal, contents)))
        device.reply(request, b"\x01")
        self.assertEqual((call.result(PATIENCE), client.bad_frames), (1, 7))

    def test_a_lost_link_fails_waiting_and_later_calls_with_its_cause(self):
        client, device = self.connect(desk.scale, Scale)
        calls = [in_thread(client.tare) for _ in range(3)]
        device.receive()
        device.socket.shutdown(socket.SHUT_WR)
        errors = [call.exception(PATIENCE) for call in calls] + [in_thread(client.tare).exception(PATIENCE)]
        for error in errors:
            self.assertIsInstance(error, desk_contract.LinkClosedError)
            self.assertIsInstance(error.__cause__, EOFError)

    def test_close_fails_waiting_and_later_calls_and_closes_the_port(self):
        client, device = self.connect(lamp, Rpc)
        call = in_thread(client.ping, 1)
        device.receive()
        client.close()
        for error in (call.exception(PATIENCE), in_thread(client.brightness, 1).exception(PATIENCE)):
            self.assertIsInstance(error, lamp_contract.LinkClosedError)
            self.assertIsNone(error.__cause__)
        self.assertIsNone(device.receive())

    def test_a_write_that_blocks_outlasts_no_time_out_and_cuts_no_frame(self):
        client, device = self.connect(lamp, Rpc)
        stuck = 0
        while stuck < 3:
            calls = [in_thread(client.echo, b"x" * 1000, timeout=BRIEF) for _ in range(50)]
            errors = [call.exception(PATIENCE) for call in calls]
            self.assertEqual({type(error) for error in errors}, {TimeoutError})
            stuck += all("could not be sent" in str(error) for error in errors)
        call = in_thread(client.ping, 1)
        while (request := device.receive()).address != PING:
            self.assertEqual(request.body, varint(1000) + b"x" * 1000)
        device.reply(request, b"\x01")
        self.assertEqual(call.result(PATIENCE), 1)

    def test_postcard_rpc_has_no_framing_on_a_packet_transport(self):
        client = self.open(lamp, transport := Packets())
        call = in_thread(client.ping, 42)
        packet = transport.to_server.get(timeout=PATIENCE)
        self.assertEqual((packet[:9], packet[13:]), (b"\xe0" + PING, b"\x2a"))
        for reply in (b"", packet + bytes(1024), b"\x20\xbd" + packet[9:]):
            transport.to_client.put(reply)
        self.assertEqual((call.result(PATIENCE), client.bad_frames), (42, 2))
        transport.to_client.put(cause := OSError("unplugged"))
        self.assertIs(in_thread(client.ping, 1).exception(PATIENCE).__cause__, cause)
        self.assertTrue(transport.closed.wait(PATIENCE))

    def test_a_contracts_own_framing_applies_inside_packets(self):
        client = self.open(desk.scale, transport := Packets())
        call = in_thread(client.double, 2)
        self.assertEqual(transport.to_server.get(timeout=PATIENCE), b"\x02\0\x01\x02")
        transport.to_client.put(b"\x02\0\x01")
        transport.to_client.put(b"\x04")
        self.assertEqual(call.result(PATIENCE), 4)

    def test_a_service_with_no_framing_takes_only_packets(self):
        with self.assertRaisesRegex(TypeError, "`datagrams` has no framing"):
            self.connect(desk.datagrams, Rpc)
        client = self.open(desk.datagrams, transport := Packets())
        call = in_thread(client.double, 2)
        transport.to_client.put(transport.to_server.get(timeout=PATIENCE)[:-1] + b"\x04")
        self.assertEqual(call.result(PATIENCE), 4)
        client.close()
        self.assertTrue(transport.closed.wait(PATIENCE))


class CallsWithAsyncio(WithAsyncio, Calls):
    pass
