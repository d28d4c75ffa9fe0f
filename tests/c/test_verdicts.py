"""Tests that each contract's library compiles without a warning, and reads and writes as Rust does."""

import re
import unittest
from collections import Counter

from library import HERE, PACKAGES, STRICT_C, WARNINGS, Library, in_parallel, run
from replay import compare, lines_of, printed_lines, replay_with_sanitizers, vectors

# Rust has recorded no verdicts on these contracts, so the inspector's vectors stand in.
WITHOUT_VERDICTS = {"awkward", "desk", "ecosystem", "json-forms", "lamp", "showcase"}

# Common headers, and macros that firmware often defines, come before the contract's header.
COMMON_MACROS = """
#include <assert.h>
#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
"""


def use_every_default(library):
    """Writes a program that includes the header and uses each of its initializers."""
    header = library.header.read_text()
    types = set(re.findall(r"\b\w+\b", header))
    text = f'#define {library.prefix.upper()}_CONTRACT_DEPRECATED(why)\n{COMMON_MACROS}#include "{library.header.name}"\n'
    for number, macro in enumerate(re.findall(r"^#define (\w+_(?:default|zero)) ", header, re.MULTILINE)):
        stem = macro.rsplit("_", 1)[0]
        # A variant's macro initializes a value of its enum.
        owners = [stem[:cut] for cut in range(len(stem)) if stem[cut] == "_" and f"{stem[:cut]}_tag" in types]
        owner = owners[-1] if owners and re.search(rf"^    {stem}\b.* = ", header, re.MULTILINE) else stem
        text += f"extern const {owner} value{number};\nconst {owner} value{number} = {macro};\n"
    path = library.folder / "defaults.c"
    path.write_text(text)
    return path


def check_warnings(library):
    """GCC compiles each file by itself, and optimizes, since some of its warnings need that."""
    defaults = use_every_default(library)
    run("gcc", *STRICT_C, "-Os", "-S", library.include, *library.sources, cwd=library.folder)
    for compiler in [["gcc", "-std=gnu99"], ["clang", "-std=gnu99"], ["g++", "-std=c++20", "-xc++"]]:
        run(*compiler, *WARNINGS, "-fsyntax-only", library.include, defaults)
    run("clang++", "-std=c++11", "-xc++-header", *WARNINGS, "-fsyntax-only", library.include, library.header)


def check_vectors(contract, library):
    """Asserts that each of the inspector's vectors is read, and written again as it was."""
    lines = vectors(contract)
    for printed, line in zip(printed_lines(replay_with_sanitizers(library, lines), lines), lines):
        assert printed.endswith(f" ={line['hex']}"), f"{contract.stem}: {line} became {printed}"
    return Counter(vectors=len(lines))


class Verdicts(unittest.TestCase):
    def test_every_library_is_free_of_warnings_and_gives_the_results_recorded_from_rust(self):
        def check(contract):
            library = Library(contract, f"verdicts/{contract.stem}")
            check_warnings(library)
            if contract.stem in WITHOUT_VERDICTS:
                return check_vectors(contract, library)
            lines = lines_of(f"verdicts/{contract.stem}.jsonl")
            return compare(contract.stem, replay_with_sanitizers(library, lines), lines)

        contracts = [HERE / "awkward.json", *sorted((PACKAGES / "contracts").iterdir())]
        total = sum(in_parallel(check, contracts), Counter())
        print(len(contracts), "contracts:", dict(total))
        self.assertGreater(total["accepted"], 10_000)
        self.assertGreater(total["refused"], 20_000)
        self.assertGreater(total["vectors"], 100)

    def test_each_stress_test_message_gives_a_value_or_an_error_that_rust_may_give(self):
        def check(contract):
            lines = lines_of(f"stress/messages/{contract.stem}.jsonl")
            output = replay_with_sanitizers(Library(contract, f"stress/{contract.stem}"), lines)
            for printed, line in zip(printed_lines(output, lines), lines):
                end = printed.split("@")[0].strip() if "@" in printed else "Ok"
                self.assertIn(end, line["ends"], f"{contract.stem}: {line['hex'][:60]}")

        contracts = sorted((PACKAGES / "stress/contracts").iterdir())
        self.assertGreaterEqual(len(contracts), 14)
        in_parallel(check, contracts)
