"""Builds the program that times Manifold's C library on this machine, and prints its path."""

import os

from library import HERE, PROGRAMS, ROOT, STRICT_C, Library, run
from subjects import write_subjects


def write_names(library):
    """Writes the tables of `subjects.py`, and the names by which the timer finds a payload in them."""
    names = [name for _, name in write_subjects(library)]
    (library.folder / "names.inc").write_text(", ".join(f'"{name}"' for name in names))


def build():
    library = Library(ROOT / "contract/contract.json", "bench/host")
    write_names(library)
    program = library.folder / "timer"
    # The sources are compiled one by one, as a user's build would.
    includes = [library.include, f"-I{library.folder}", f"-I{PROGRAMS}"]
    run(os.environ.get("CC", "gcc"), *STRICT_C, "-O2", *includes, HERE / "bench/timer.c", *library.sources, "-o", program)
    return program


if __name__ == "__main__":
    print(build())
