"""Builds and runs the examples in the manual's pages about C."""

import re
import shlex
import unittest

from library import ROOT, STRICT_C, TOOL, run, scratch_folder


def follow(page):
    """Writes the page's files into a folder, and runs its commands. Returns the folder and the page."""
    folder = scratch_folder(f"manual/{page}")
    text = (ROOT / f"docs/{page}.md").read_text()
    for name, content in re.findall(r"^```\w+ file=(\S+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    for arguments in re.findall(r"^\$ postcard-contract (.*)", text, re.MULTILINE):
        run(TOOL, *shlex.split(arguments), cwd=folder)
    return folder, text


class Manual(unittest.TestCase):
    def test_the_first_example_passes_its_assertions_with_each_cmake_recipe(self):
        folder, text = follow("reference/c")
        (own_target,) = re.findall(r"^```cmake\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
        start = "cmake_minimum_required(VERSION 3.13)\nproject(app C)\nadd_executable(app main.c)\n"
        for number, recipe in enumerate([(folder / "CMakeLists.txt").read_text(), start + own_target]):
            (folder / "CMakeLists.txt").write_text(recipe)
            build = folder / f"build{number}"
            run("cmake", "-Werror=dev", "-S", folder, "-B", build, f"-DCMAKE_C_FLAGS={' '.join(STRICT_C)}")
            run("cmake", "--build", build)
            self.assertEqual(run(build / "app"), b"")

    def test_the_channel_example_passes_its_assertion(self):
        folder, _ = follow("reference/c-frames")
        run("gcc", *STRICT_C, "-Ikettle/include", "channel.c", *folder.glob("kettle/src/*.c"), "-o", "channel", cwd=folder)
        self.assertEqual(run(folder / "channel"), b"")

    def test_the_firmware_of_the_guide_compiles_with_every_warning_on(self):
        folder, _ = follow("guides/c-firmware")
        run("gcc", *STRICT_C, "-Ikettle-c/include", "-fsyntax-only", "firmware.c", cwd=folder)
