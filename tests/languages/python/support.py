"""Finds and loads the Python packages that the Rust test suite generates."""

import importlib
import json
import os
import sys
from pathlib import Path

PACKAGES = Path(os.environ.get("PACKAGES") or Path(__file__).parents[3] / "target/tmp/packages")


def names_in(folder):
    return sorted(path.name for path in (PACKAGES / folder).iterdir() if path.is_dir())


def lines_of(path):
    return [json.loads(line) for line in (PACKAGES / path).read_bytes().splitlines()]


def load(path):
    (package,) = (PACKAGES / path / "src").iterdir()
    sys.path.insert(0, str(package.parent))
    return importlib.import_module(package.name)


def by_name(folder):
    """Returns the modules in a package's `payloads` or `channels`, keyed by their contract names."""
    modules = [getattr(folder, name) for name in getattr(folder, "__all__", [])]
    return {module.NAME: module for module in modules}
