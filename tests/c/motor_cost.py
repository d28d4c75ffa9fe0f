"""Measures the flash, instructions and stack that a codec of the motor contract takes on a Cortex-M3."""

import json
import re
from typing import NamedTuple

from board import QEMU, build_firmware, flash_size, symbols
from library import CASES, HERE, STRICT_C, TOOL, Library, run
from motor_messages import as_json, messages

CONTRACT = CASES / "firmware/motor.json"
PROGRAM = HERE / "bench/round_trips.c"


class Cost(NamedTuple):
    flash: int
    instructions: int
    stack: int


def generated_cost():
    library = Library(CONTRACT, "bench/generated")
    encoded = [run(TOOL, "encode", CONTRACT, "message", input=json.dumps(as_json(it)).encode()) for it in messages()]
    return cost(library.folder, encoded, "-DWITH_GENERATED", *STRICT_C, library.include, *library.sources)


def cost(folder, encoded, *arguments):
    """Builds the firmware with `arguments`, and checks that it writes each of `encoded` back."""
    empty = build_firmware(folder / "empty.elf", PROGRAM)
    image = build_firmware(folder / "codec.elf", PROGRAM, *arguments)
    stream = b"".join(bytes([len(message)]) + message for message in encoded)
    log = folder / "trace.log"
    # QEMU 8.1 renamed `-singlestep`.
    is_renamed = b"one-insn-per-tb" in run(QEMU[0], "-help")
    single_step = ["-accel", "tcg,one-insn-per-tb=on"] if is_renamed else ["-singlestep"]
    replies = run(*QEMU, *single_step, "-d", "cpu,nochain", "-D", log, "-kernel", image, input=stream + b"\0")
    assert replies == stream, f"{image} does not write back what it read"

    entry = symbols(image)["round_trip"] & ~1
    calls = instructions = stack = 0
    return_address = None
    for registers in re.finditer(r"R13=(\w+) R14=(\w+) R15=(\w+)", log.read_text()):
        stack_pointer, link, counter = (int(it, 16) for it in registers.groups())
        if counter == entry:
            calls += 1
            return_address = link & ~1
            stack_start = stack_pointer
        if counter == return_address:
            return_address = None
        if return_address is not None:
            instructions += 1
            stack = max(stack, stack_start - stack_pointer)
    assert calls == len(encoded), f"the log has {calls} calls for {len(encoded)} messages"
    return Cost(flash_size(image) - flash_size(empty), instructions, stack)
