"""Runs `programs/replay.c` on inputs, and compares its lines with the verdicts of the Rust crate."""

import json
import struct
from collections import Counter

from library import PACKAGES, PROGRAMS, SANITIZERS, STRICT_C, TOOL, run
from subjects import write_subjects


def lines_of(path):
    return [json.loads(line) for line in (PACKAGES / path).read_bytes().splitlines()]


def vectors(contract):
    """Returns the `payload` and `hex` of each test vector that the inspector writes."""
    # A vector's value may nest too deep for the JSON parser, so it is cut off.
    lines = run(TOOL, "vectors", contract).decode().splitlines()
    return [json.loads('","'.join(line.split('","')[:2]) + '"}') for line in lines]


def pack_inputs(subjects, lines):
    """Returns the program's input. It fails if the library lacks the subject of a line."""
    numbers = {subject: number for number, subject in enumerate(subjects)}
    packed = bytearray()
    for line in lines:
        noun = next(it for it in ["payload", "channel", "service"] if it in line)
        data = bytes.fromhex(line["hex"])
        packed += struct.pack("<II", numbers[noun, line[noun]], len(data)) + data
    return bytes(packed)


def replay_with_sanitizers(library, lines):
    subjects = write_subjects(library)
    program = library.build(["clang", *STRICT_C, *SANITIZERS], PROGRAMS / "replay.c")
    # With sanitizers and no optimization, a function that takes 100 bytes of stack may take 200 KiB.
    with_large_stack = ["sh", "-c", 'ulimit -s 262144 && exec "$0"', program]
    return run(*with_large_stack, input=pack_inputs(subjects, lines)).decode()


def result(verdict):
    if "kind" in verdict:
        return f" {verdict['kind']}"
    # A frame in an older format may be too long to be written again.
    return " TooLong" if verdict["again"] is None else f" ={verdict['again']}"


def expected_line(line):
    verdict = line["verdict"]
    if "channel" in line:
        frames = [result(it) + (f"/{it['content']}" if "content" in it else "") for it in verdict]
        skipped = f" skipped:{line['skipped']}" if "skipped" in line else ""
        # The program cuts each stream in three ways.
        return 3 * ("".join(frames) + skipped)
    if "kind" in verdict:
        return f" {verdict['kind']}@{verdict['offset']}"
    return "".join(result(it) for _, it in verdict.get("formats", [])) + result(verdict)


def printed_lines(output, lines):
    printed = output.split(";\n")
    assert len(printed) == len(lines) + 1, f"{len(lines)} inputs, but the output ends in {output[-300:]}"
    return printed[:-1]


def compare(name, output, lines):
    """Asserts that `output` has Rust's verdict on each of `lines`. Returns how many were accepted and refused."""
    tally = Counter()
    for printed, line in zip(printed_lines(output, lines), lines):
        expected = expected_line(line)
        assert printed == expected, f"{name}: {str(line)[:900]}\nC:   {printed[:900]}\nRust:{expected[:900]}"
        tally["accepted" if " =" in printed else "refused"] += 1
    return tally
