"""Uses of an installed package that mypy must accept or refuse. This file is never run.

Under `--strict`, a `type: ignore` that ignores nothing is an error.
"""

from typing import NoReturn

from showcase_contract import Err, FrameError, Limits, Ok, types
from showcase_contract.channels import uart
from showcase_contract.payloads import commands, defaults, nested, panel


def unreachable(value: NoReturn) -> NoReturn:
    raise AssertionError(value)


def describe(command: types.Command) -> str:
    match command:
        case types.Command_Off() | types.Command_Play():
            return ""
        case types.Command_Move(types.Point(x, y)):
            return f"{x + y}"
        case types.Command_Label(tag, level=level):
            return tag + level.name
        case types.Command_Reply(_, result):
            return "ok" if isinstance(result, Ok) else result.value
        case _:
            unreachable(command)


def blobs(data: bytearray) -> list[bytes]:
    frames = [it for it in uart.reader(Limits(max_depth=8)).feed(data) if not isinstance(it, FrameError)]
    return [frame.value for frame in frames if isinstance(frame, uart.Frame_Blob)]


def payload_of(line: str) -> bytes:
    frame = uart.from_json(line)
    return frame.value if frame.message == "blob" else b""


again: bytes = commands.encode([*commands.decode(b""), types.Command_Reply(1, Err(""))])
limit: int | None = defaults.decode(defaults.encode(types.Defaults(1))).limit

types.Defaults(name="")  # type: ignore[call-arg]
nested.encode((1, None, None))  # type: ignore[arg-type]
uart.Frame_Blob([])  # type: ignore[arg-type]

panel.decode(b"")  # type: ignore[deprecated]
types.Key_Up()  # type: ignore[deprecated]
lit = types.TestLamps.Name  # type: ignore[deprecated]
fault = types.Fault.Other  # type: ignore[deprecated]
