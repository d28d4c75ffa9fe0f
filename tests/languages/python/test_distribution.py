"""Tests the wheel and the source distribution that a generated package builds."""

import contextlib
import os
import tarfile
import tempfile
import unittest
import zipfile
from pathlib import Path

from flit_core import buildapi
from packaging.metadata import Metadata
from support import PACKAGES


@contextlib.contextmanager
def built(build):
    """Yields the path of the file that `build` makes of the package `ecosystem`."""
    before = Path.cwd()
    with tempfile.TemporaryDirectory() as out:
        os.chdir(PACKAGES / "python/ecosystem")
        try:
            yield Path(out) / build(out)
        finally:
            os.chdir(before)


class Distribution(unittest.TestCase):
    def test_the_source_distribution_has_the_reference_page(self):
        with built(buildapi.build_sdist) as path, tarfile.open(path) as archive:
            self.assertIn("ecosystem_contract-1.0.0.dev3/REFERENCE.md", archive.getnames())

    def test_the_wheel_has_the_reference_page_and_valid_metadata(self):
        with built(buildapi.build_wheel) as path, zipfile.ZipFile(path) as archive:
            self.assertIn("ecosystem_contract/REFERENCE.md", archive.namelist())
            text = archive.read("ecosystem_contract-1.0.0.dev3.dist-info/METADATA")
        metadata = Metadata.from_email(text, validate=True)
        self.assertIsNone(metadata.version.local)
        self.assertEqual(metadata.license_expression, "MIT OR Apache-2.0 WITH LLVM-exception")
        self.assertEqual(metadata.summary, 'Says "héllo" \\ */')
        self.assertEqual(metadata.classifiers, ["Private :: Do Not Upload"])
        self.assertEqual(metadata.project_urls, {"Repository": "https://example.com/team/ecosystem.git"})
        self.assertIn("# The `ecosystem` contract", metadata.description)
