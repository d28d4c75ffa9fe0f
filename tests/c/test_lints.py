"""Runs clang-tidy on the runtime, on generated libraries and on the test programs."""

import unittest

from bench_host import write_names
from library import CASES, HERE, PROGRAMS, ROOT, Library, in_parallel, run

RUNTIME = ROOT / "codegen/src/runtime/c"


def tidy(sources, config_folder, *flags):
    command = ["clang-tidy", "--quiet", f"--config-file={config_folder / '.clang-tidy'}"]
    in_parallel(lambda source: run(*command, source, "--", "-xc", "-std=c99", *flags), sources)


class Lints(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        names = ["languages/showcase", "services/lamp", "services/desk", "firmware/motor"]
        cls.libraries = [Library(CASES / f"{name}.json", f"tidy/{name}") for name in names]
        cls.includes = [library.include for library in cls.libraries]

    def test_clang_tidy_finds_nothing_in_the_runtime(self):
        # This header includes the others that no source of the runtime does.
        sources = [*RUNTIME.glob("src/*.c"), RUNTIME / "src/prefix_int128.h"]
        self.assertGreater(len(sources), 6)
        tidy(sources, ROOT, f"-I{RUNTIME / 'include'}")

    def test_clang_tidy_finds_nothing_in_generated_code(self):
        copies = tuple(source.name.removeprefix("prefix") for source in RUNTIME.glob("src/*.c"))
        sources = [it for library in self.libraries for it in library.sources if not it.name.endswith(copies)]
        self.assertGreater(len(sources), 12)
        tidy(sources, ROOT, *self.includes)

    def test_clang_tidy_finds_nothing_in_the_test_programs(self):
        showcase = self.libraries[0]
        write_names(showcase)
        sources = list(HERE.glob("*/*.c"))
        self.assertGreater(len(sources), 8)
        includes = [f"-I{folder}" for folder in [showcase.folder, PROGRAMS, HERE / "firmware"]]
        macros = ["-DFUZZ_FRAMES=1", "-DWITH_GENERATED", "-Wno-unknown-attributes"]
        tidy([it for it in sources if it.name != "board.c"], HERE, *self.includes, *includes, *macros)
        tidy([HERE / "firmware/board.c"], HERE, "--target=thumbv7m-none-eabi", "-ffreestanding")
