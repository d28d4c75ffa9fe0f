"""Generates a contract's C library, and compiles programs with it."""

import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
CASES = ROOT / "tests/data/cases"
PROGRAMS = HERE / "programs"
TARGET = Path(os.environ.get("CARGO_TARGET_DIR") or ROOT / "target")
PACKAGES = Path(os.environ.get("PACKAGES") or TARGET / "tmp/packages")
TOOL = os.environ.get("CONTRACT_TOOL") or TARGET / "debug/tool"
SCRATCH = TARGET / "tmp/c"

WARNINGS = ["-Wall", "-Wextra", "-Wconversion", "-pedantic", "-Werror"]
STRICT_C = ["-std=c99", *WARNINGS, "-Wshadow", "-Wcast-qual", "-Wmissing-prototypes", "-Wvla"]
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


def run(*command, timeout=900, **options):
    """Runs a command that must succeed, and returns its standard output as bytes."""
    words = [str(word) for word in command]
    result = subprocess.run(words, capture_output=True, check=False, timeout=timeout, **options)
    output = (result.stdout[-2000:] + result.stderr[:6000]).decode(errors="replace")
    assert result.returncode == 0, f"{' '.join(words)}\n{output}"
    return result.stdout


def in_parallel(function, items):
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(function, items))


def scratch_folder(name):
    """Returns an empty folder for one test's files."""
    folder = SCRATCH / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


class Library:
    """The output of `generate --lang c`, in a scratch folder called `name`."""

    def __init__(self, contract, name):
        self.folder = scratch_folder(name)
        run(TOOL, "generate", contract, "--lang", "c", "--out", self.folder)
        (self.header,) = (self.folder / "include").glob("*.h")
        self.prefix = self.header.name.removesuffix("_contract.h")
        self.sources = sorted((self.folder / "src").glob("*.c"))
        self.include = f"-I{self.folder / 'include'}"

    def sections(self, noun):
        """Returns the header's text about each payload, channel or service, by its contract name."""
        parts = re.split(r"^// ---- The (\w+) `(.*)` ----$", self.header.read_text(), flags=re.MULTILINE)
        return {name: text for own, name, text in zip(parts[1::3], parts[2::3], parts[3::3]) if own == noun}

    def as_one_source(self):
        """Returns a file that includes every source, which compiles faster than they do one by one."""
        path = self.folder / "whole.c"
        path.write_text("".join(f'#include "src/{source.name}"\n' for source in self.sources))
        return path

    def build(self, compiler, *sources, name="program"):
        """Links `sources` with the library. `compiler` is a command with its flags."""
        program = self.folder / name
        includes = [self.include, f"-I{self.folder}", f"-I{PROGRAMS}"]
        run(*compiler, *includes, *sources, self.as_one_source(), "-o", program)
        return program
