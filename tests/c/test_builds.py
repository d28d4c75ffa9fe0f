"""Tests how the libraries build and link: with CMake, from C++, and with no C library."""

import re
import unittest

from library import (
    CASES,
    PROGRAMS,
    STRICT_C,
    WARNINGS,
    Library,
    run,
    scratch_folder,
)
from motor_cost import generated_cost

SHOWCASE = CASES / "languages/showcase.json"
LAMP = CASES / "services/lamp.json"
DESK = CASES / "services/desk.json"

# What nanopb 0.4.7 takes in `bench_nanopb.py`.
NANOPB_FLASH = 5880
NANOPB_INSTRUCTIONS = 368_731


class Builds(unittest.TestCase):
    def test_cmake_links_two_contracts_into_one_c_plus_plus_program(self):
        folder = scratch_folder("cmake")
        for contract in [LAMP, DESK]:
            Library(contract, f"cmake/{contract.stem}")
        (folder / "main.cpp").write_text('#include "packets.c"\n')
        (folder / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.13)\nproject(both C CXX)\n"
            "add_subdirectory(lamp)\nadd_subdirectory(desk)\nadd_executable(both main.cpp)\n"
            f"target_include_directories(both PRIVATE {PROGRAMS})\n"
            f"target_compile_options(both PRIVATE {' '.join(WARNINGS)})\n"
            "target_link_libraries(both lamp_contract desk_contract)\n"
        )
        run("cmake", "-Werror=dev", "-S", folder, "-B", folder / "build")
        run("cmake", "--build", folder / "build")
        self.assertEqual(run(folder / "build/both"), b"passed\n")
        self.assertNotIn(b"status_name", run("nm", folder / "build/both"))

    def test_a_library_has_no_state_and_needs_only_the_mem_functions(self):
        own_headers = run("clang", "-print-resource-dir").decode().strip() + "/include"
        # MSP430 has a 16-bit `int`, and RISC-V's 32-bit base set needs helpers for the most operations.
        for contract, target in [(SHOWCASE, "msp430"), (SHOWCASE, "thumbv7m-none-eabi"), (LAMP, "riscv32")]:
            library = Library(contract, f"freestanding/{target}")
            flags = [f"--target={target}", "-ffreestanding", "-nostdinc", "-isystem", own_headers, "-Os", "-c"]
            listing = run("nm", library.build(["clang", *STRICT_C, *flags], name="library.o")).decode()
            symbols = re.findall(r"(\w) (\S+)$", listing, re.MULTILINE)
            self.assertGreater(len(symbols), 30)
            for kind, name in symbols:
                self.assertIn(kind, "TtRrUa", f"{name} can be changed")
                if kind == "U":
                    # Names that start with `__` are the compiler's own helpers.
                    self.assertRegex(name, "^(memcmp|memcpy|memmove|memset|__.*)$")
                elif kind.isupper():
                    self.assertTrue(name.startswith(f"{library.prefix}_"), name)

    def test_using_what_is_deprecated_gives_a_warning_and_including_it_does_not(self):
        library = Library(SHOWCASE, "deprecated")
        source = library.folder / "use.c"
        for compiler in ["gcc", "clang"]:
            check = [compiler, *STRICT_C, "-fsyntax-only", library.include, source]
            source.write_text('#include "showcase_contract.h"\nshowcase_Panel panel = showcase_Panel_default;\n')
            run(*check)
            for use, why in [("showcase_Volts", "millivolts"), ("showcase_Key_Down", "use `Up`"), ("panel.supply", "always 0")]:
                source.write_text(f'#include "showcase_contract.h"\nextern showcase_Panel panel;\nint size = sizeof({use});\n')
                with self.assertRaisesRegex(AssertionError, f"deprecated.*{why}"):
                    run(*check)

    def test_the_motor_codec_stays_within_its_share_of_nanopbs_cost(self):
        cost = generated_cost()
        print(cost)
        self.assertLessEqual(cost.flash, 0.4 * NANOPB_FLASH)
        self.assertLessEqual(cost.instructions, 0.07 * NANOPB_INSTRUCTIONS)
