"""Tests that a frame reader loses nothing, holds little, and says what it skipped."""

import tracemalloc
import unittest

from support import load

contract = load("python/ecosystem")
uart, tcp = contract.channels.uart, contract.channels.tcp


def frames(channel, *values):
    return b"".join(channel.encode(channel.Frame_Count(value)) for value in values)


def values(found):
    return [getattr(frame, "kind", None) or frame.value for frame in found]


class Streams(unittest.TestCase):
    def test_frames_that_are_not_taken_come_with_the_next_feed(self):
        for channel in (uart, tcp):
            reader = channel.reader()
            buffer = bytearray(frames(channel, 1, 2, 3))
            self.assertEqual(next(reader.feed(memoryview(buffer))).value, 1)
            buffer[:] = frames(channel, 4)
            reader.feed(buffer)
            buffer.clear()
            self.assertEqual(values(reader.feed(b"")), [2, 3, 4])

    def test_finish_keeps_the_complete_frames_that_are_not_taken(self):
        for channel in (uart, tcp):
            reader = channel.reader()
            next(reader.feed(frames(channel, 1, 2, 3)[:-1]))
            with self.assertRaises(contract.FrameError) as caught:
                reader.finish()
            self.assertEqual(caught.exception.kind, "CutOff")
            reader.finish()
            self.assertEqual(values(reader.feed(frames(channel, 4))), [2, 4])

    def test_a_long_recording_takes_the_memory_of_one_frame(self):
        recording = frames(uart, 1) * 30_000
        tracemalloc.start()
        count = sum(1 for _ in uart.reader().feed(recording))
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        self.assertEqual(count, 30_000)
        self.assertLess(peak, 20_000)

    def test_finishing_an_idle_stream_keeps_no_memory(self):
        reader = uart.reader()
        tracemalloc.start()
        for _ in range(10_000):
            reader.finish()
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        self.assertLess(peak, 20_000)

    def test_finish_counts_the_skipped_bytes_behind_a_frame_that_is_not_taken(self):
        reader = tcp.reader()
        next(reader.feed(frames(tcp, 1, 2) + b"\xff\0\0\0abc"))
        self.assertRaises(contract.FrameError, reader.finish)
        self.assertEqual(reader.skipped, 3)
        self.assertEqual((values(reader.feed(b"")), reader.skipped), ([2, "TooLong"], 3))

    def test_a_damaged_length_reports_the_bytes_that_it_hid(self):
        stream = bytearray(frames(tcp, *range(10)))
        stream[7] ^= 1
        reader = tcp.reader()
        self.assertEqual(values(reader.feed(stream)), [0, "TooLong"])
        self.assertEqual(reader.skipped, 41)
        with self.assertRaisesRegex(contract.FrameError, "bytes skipped: 41$") as caught:
            reader.finish()
        self.assertEqual(caught.exception.kind, "Skipped")
        self.assertEqual((values(reader.feed(frames(tcp, 7))), reader.skipped), ([7], 41))
