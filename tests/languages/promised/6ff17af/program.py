"""A program that was written for the Python package of release 6ff17af's `hub` contract.

`.ci/languages` type-checks and runs it with the path of the stored release as its argument.
It passes on that release. Never change what it asserts: a failure means that users break.
"""

import json
import sys
import unittest
from pathlib import Path

from hub_contract import (
    DecodeError,
    EncodeError,
    Err,
    FrameError,
    FrameReader,
    Limits,
    Ok,
    Pending,
    Some,
    constants,
    types,
)
from hub_contract.channels import radio, tcp, uart
from hub_contract.payloads import blob, command, nothing, samples, settings, status


def stored(file: str, count: int) -> list[tuple[bytes, dict[str, str]]]:
    lines = [json.loads(line) for line in Path(sys.argv[1], file).read_bytes().splitlines()]
    assert len(lines) == count
    return [(bytes.fromhex(line["hex"]), line) for line in lines]


class Promises(unittest.TestCase):
    def test_stored_messages_are_read_and_written_again(self) -> None:
        modules = {module.NAME: module for module in (command, nothing, samples, settings, status)}
        for data, line in stored("messages.jsonl", 26):
            module = modules[line["payload"]]
            self.assertEqual(module.encode(module.decode(data)), data)

    def test_stored_frames_are_read_and_written_again(self) -> None:
        reader: FrameReader[uart.Frame] = uart.reader(Limits())
        for data, line in stored("frames.jsonl", 33):
            if line["channel"] == uart.NAME:
                (frame,) = [frame for byte in data for frame in reader.feed(bytes([byte]))]
                assert not isinstance(frame, FrameError)
                self.assertEqual(uart.encode(frame), data)
                self.assertEqual(uart.encode_content(reader.content), data)
            elif line["channel"] == tcp.NAME:
                (only,) = tcp.reader().feed(data)
                assert isinstance(only, tcp.Frame_Status)
                self.assertEqual(tcp.encode(only), data)
            else:
                self.assertEqual(radio.encode(radio.decode(data)), data)

    def test_each_shape_keeps_its_form(self) -> None:
        commands: list[tuple[command.Value, str]] = [
            (types.Command_Off(), "00"),
            (types.Command_Move(value=types.Point(4, -1)), "0104ff"),
            (types.Command_Drive(types.Pin("u", 2), level=types.Level.High), "0301750201"),
            (types.Command_Reply(1, Ok(None)), "040100"),
            (types.Command_Reply(value_0=1, value_1=Err("a")), "0401010161"),
        ]
        for value, data in commands:
            self.assertEqual(command.decode(bytearray.fromhex(data)), value)
            self.assertEqual(command.encode(value).hex(), data)

        sent = types.Status(7, "a", 3, limit=Some(None), counts={"b": 1}, seen={types.Point(1, 2)})
        self.assertEqual(status.decode(memoryview(status.encode(sent))), sent)
        self.assertEqual((sent.keys, sent.digest, types.Level.High.value), ([], b"\x01\x02", 9))
        self.assertEqual(len(samples.encode([samples.Record(at=7, level=9)])), samples.RECORD_SIZE)
        self.assertEqual(blob.decode(blob.encode(b"a")), b"a")
        self.assertEqual(command.SITES, ("demo:hub/link.send#body",))
        self.assertEqual((constants.MAX_KEYS, uart.MAX_FRAME), (4, 600))

    def test_an_envelope_is_read_and_written_in_an_older_format(self) -> None:
        value = types.Settings(200, 0.5)
        older = settings.encode_at(value, settings.OLDEST_FORMAT_VERSION)
        self.assertEqual((older, settings.peek_version(older)), (b"\x01\xc8", 1))
        self.assertEqual(settings.decode_versioned(older), (value, 1))
        self.assertEqual(value.format, settings.FORMAT_VERSION)

    def test_errors_keep_their_classes_kinds_and_attributes(self) -> None:
        for class_ in (DecodeError, EncodeError, FrameError):
            self.assertTrue(issubclass(class_, ValueError))

        limits = Limits(max_depth=8, max_input_bytes=1, max_allocated_bytes=1000)
        with self.assertRaises(DecodeError) as decoding:
            command.decode(b"\x01\x04", limits)
        self.assertEqual(decoding.exception.kind, "InputTooLarge")
        with self.assertRaises(DecodeError) as decoding:
            command.decode(b"\x01\x04")
        self.assertEqual((decoding.exception.offset, decoding.exception.path), (2, "Move.y"))

        with self.assertRaises(EncodeError) as encoding:
            status.encode(types.Status(7, "a", -1))
        error = encoding.exception
        self.assertEqual((error.kind, error.offset, error.path), ("OutOfRange", 3, "took"))
        with self.assertRaises(EncodeError) as encoding:
            command.encode(types.Command_Play(Pending()))
        self.assertEqual(encoding.exception.kind, "Pending")

    def test_a_reader_yields_each_bad_frame_and_goes_on(self) -> None:
        reader = uart.reader()
        sent = uart.Frame_Blob(b"a", header=types.Header(255, seq=3))
        stream = b"\x07\x00" + uart.encode_content(b"\x01\x00\x00\x09") + uart.encode(sent) + b"\x01"
        noise, bad_payload, frame = reader.feed(stream)
        assert isinstance(noise, FrameError) and isinstance(bad_payload, FrameError)
        self.assertEqual((noise.kind, bad_payload.kind, frame), ("BadFraming", "BadPayload", sent))
        self.assertIsInstance(bad_payload.cause, DecodeError)
        with self.assertRaises(FrameError):
            reader.finish()


unittest.main(argv=sys.argv[:1])
