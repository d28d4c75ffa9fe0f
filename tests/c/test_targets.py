"""Runs the codecs on this machine, on a big-endian one, and on one whose `int` has 16 bits."""

import json
import re
import unittest
from collections import Counter

from library import (
    CASES,
    PACKAGES,
    PROGRAMS,
    SANITIZERS,
    STRICT_C,
    Library,
    in_parallel,
    run,
    scratch_folder,
)
from replay import compare, lines_of, pack_inputs
from subjects import write_subjects

SHOWCASE = CASES / "languages/showcase.json"

BIG_ENDIAN = ["s390x-linux-gnu-gcc", *STRICT_C, "-O2", "-static"]
# The chip has 16 KiB of RAM.
AVR = ["avr-gcc", "-mmcu=atmega1284p", *STRICT_C, "-Os", "-DARENA_SIZE=3000", "-DOUTPUT_SIZE=1500"]
# One array in the chip's flash holds the inputs.
MAX_AVR_INPUT = 30_000

# Between them these have every kind of number, key, older format, framing and record.
CONTRACTS = ["all-numbers", "gauge", "keyboard", "link", "narrow-revisions", "packed", "stamps", "tables", "tour"]


def simulate(program):
    """Returns what an AVR program writes to its UART. simavr colours it, breaks it into lines, and
    shows a line break as a dot."""
    printed = run("sh", "-c", 'simavr --mcu atmega1284p --freq 16000000 "$0" 2>&1', program).decode()
    return "".join(re.findall(r"\x1b\[32m(.*)\n", printed)).replace(".", "\n")


def for_avr(name, text):
    """Returns the library of a contract. An `f64` becomes an integer of the same bytes, since this
    compiler's `double` has only 32 bits."""
    path = scratch_folder(f"avr/{name}-contract") / "contract.json"
    path.write_text(re.sub(r"\bf64\b", "u64le", text))
    return Library(path, f"avr/{name}")


class Values(unittest.TestCase):
    def test_members_hold_the_right_values_on_this_machine(self):
        library = Library(SHOWCASE, "values")
        for compiler in [["gcc", "-O2"], ["clang", "-Os", *SANITIZERS]]:
            self.assertEqual(run(library.build([*compiler, *STRICT_C], PROGRAMS / "values.c")), b"passed\n")

    def test_members_hold_the_right_values_on_a_big_endian_machine(self):
        program = Library(SHOWCASE, "big-endian/values").build(BIG_ENDIAN, PROGRAMS / "values.c")
        self.assertEqual(run("qemu-s390x", program), b"passed\n")

    def test_members_hold_the_right_values_with_a_16_bit_int(self):
        contract = json.loads(SHOWCASE.read_text())
        del contract["payloads"]["await"], contract["types"]["Nans"]
        program = for_avr("values", json.dumps(contract)).build(AVR, PROGRAMS / "values.c")
        self.assertEqual(simulate(program), "passed\n")

    def test_an_f64_does_not_compile_where_a_double_has_32_bits(self):
        with self.assertRaisesRegex(AssertionError, "`double` must have 64 bits"):
            Library(SHOWCASE, "avr/double").build(AVR, PROGRAMS / "values.c")

    def test_a_usize_default_compiles_only_where_it_fits(self):
        contract = json.loads(SHOWCASE.read_text()) | {"payloads": {"size": "Size"}, "pending": {}, "channels": {}}
        compile_only = [*AVR, "-c"]
        for shape, fits, does_not_fit in [("usize", 65535, 65536), ("isize", -32768, -32769), ("isize", 32767, 32768)]:
            contract["types"] = {"Size": {"tuple": [shape], "default": fits}}
            for_avr("size", json.dumps(contract)).build(compile_only)
            contract["types"]["Size"]["default"] = does_not_fit
            with self.assertRaisesRegex(AssertionError, "does not fit `size_t`"):
                for_avr("size", json.dumps(contract)).build(compile_only)


class Verdicts(unittest.TestCase):
    def test_a_big_endian_machine_gives_the_results_recorded_from_rust(self):
        def check(name):
            library = Library(PACKAGES / f"contracts/{name}.json", f"big-endian/{name}")
            lines = lines_of(f"verdicts/{name}.jsonl")
            inputs = pack_inputs(write_subjects(library), lines)
            program = library.build(BIG_ENDIAN, PROGRAMS / "replay.c")
            return compare(name, run("qemu-s390x", program, input=inputs).decode(), lines)

        total = sum(in_parallel(check, CONTRACTS), Counter())
        print("big-endian:", dict(total))
        self.assertGreater(min(total["accepted"], total["refused"]), 1000)

    def test_a_16_bit_int_gives_the_results_recorded_from_rust(self):
        def check(name):
            library = for_avr(name, (PACKAGES / f"contracts/{name}.json").read_text())
            subjects = write_subjects(library)
            lines = [line for line in lines_of(f"verdicts/{name}.jsonl") if len(line["hex"]) < 600]
            lines = lines[:: len(pack_inputs(subjects, lines)) // (MAX_AVR_INPUT - 3000) + 1]
            (library.folder / "inputs.inc").write_text(",".join(map(str, pack_inputs(subjects, lines))))
            printed = simulate(library.build(AVR, PROGRAMS / "replay.c")).split(";\n")
            self.assertEqual(len(printed), len(lines) + 1, f"{name}: {printed[-1]}")
            # A `usize` has 16 bits here, and 64 where the verdicts were recorded.
            pairs = [pair for pair in zip(printed, lines) if "TooLargeForTarget" not in pair[0]]
            output = "".join(f"{text};\n" for text, _ in pairs)
            return compare(name, output, [line for _, line in pairs]) + Counter(too_large=len(lines) - len(pairs))

        total = sum(in_parallel(check, CONTRACTS), Counter())
        print("16-bit int:", dict(total))
        self.assertGreater(min(total["accepted"], total["refused"]), 500)
        self.assertGreater(total["too_large"], 0)
