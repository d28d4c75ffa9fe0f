"""Fuzzes a contract's C library: `fuzz.py payloads|frames CONTRACT [LIBFUZZER_FLAG]...`."""

import json
import sys
from pathlib import Path

from library import PROGRAMS, SANITIZERS, STRICT_C, TOOL, Library, run
from replay import vectors
from subjects import write_subjects


def seeds(contract, library, is_of_frames):
    """Yields the contract's test vectors as inputs, after the two bytes that `programs/fuzz.c` reads."""
    if not is_of_frames:
        numbers = {name: number for number, name in enumerate(library.sections("payload"))}
        for vector in vectors(contract):
            yield bytes([numbers[vector["payload"]], 0]) + bytes.fromhex(vector["hex"])
        return
    count = len(library.sections("channel")) + len(library.sections("service"))
    for line in run(TOOL, "vectors", contract, "--frames").splitlines():
        yield from (bytes([number, 40]) + bytes.fromhex(json.loads(line)["hex"]) for number in range(count))


def fuzz(target, contract, *flags):
    """Runs the fuzzer, and returns the last line of its log. The input of a failure stays in its folder."""
    library = Library(contract, f"fuzz/{Path(contract).stem}-{target}")
    write_subjects(library)
    is_of_frames = {"payloads": False, "frames": True}[target]
    compiler = ["clang", *STRICT_C, *SANITIZERS, "-fsanitize=fuzzer", "-O1", "-g", f"-DFUZZ_FRAMES={int(is_of_frames)}"]
    program = library.build(compiler, PROGRAMS / "fuzz.c")
    corpus = library.folder / "corpus"
    corpus.mkdir()
    for number, seed in enumerate(seeds(contract, library, is_of_frames)):
        (corpus / str(number)).write_bytes(seed)
    script = '"$0" "$@" 2>fuzz.log || { tail -40 fuzz.log; exit 1; }; tail -1 fuzz.log'
    return run("sh", "-c", script, program, corpus, "-max_len=4096", *flags, cwd=library.folder, timeout=None).decode()


if __name__ == "__main__":
    print(fuzz(sys.argv[1], Path(sys.argv[2]).resolve(), *sys.argv[3:]), end="")
