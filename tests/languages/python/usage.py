"""Uses of an installed package that mypy must accept or refuse. This file is never run.

Under `--strict`, a `type: ignore` that ignores nothing is an error.
"""

import asyncio
import io
import socket
from typing import NoReturn

import lamp_contract
from desk_contract.services import keyboard
from lamp_contract.services import lamp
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


def use_a_client(port: socket.socket | io.FileIO | lamp_contract.PacketTransport) -> str:
    with lamp.Client(port, timeout=1) as device, device.sample(capacity=8) as samples:
        queued: lamp_contract.Subscription[lamp_contract.types.Sample] = samples
        device.brightness(next(queued).number + samples.get(0.5).temp + samples.missed)
        device.ping("1")  # type: ignore[arg-type]
        device.info(None)  # type: ignore[call-arg]
        device.blink()  # type: ignore[deprecated]
        match device.set_led(lamp_contract.types.SetLed(1, b"abc"), timeout=0.5):
            case lamp_contract.Ok():
                return device.info().label
            case lamp_contract.Err(error):
                return repr(error)
            case other:
                unreachable(other)


async def use_an_async_client(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> int | None:
    async with keyboard.AsyncClient(reader, writer) as device, device.layer() as layers:
        async for layer in layers:
            await device.double(layer + await layers.get(timeout=1) + device.bad_frames)
        device.reset()  # type: ignore[unused-coroutine]
        return await device.close_(None)


def is_unknown(error: lamp_contract.CallError) -> bool:
    return error.kind == "UnknownKey" or error.kind == "Unknown"  # type: ignore[comparison-overlap]


lamp.Client(lamp_contract.UsbTransport(object()))
lamp.AsyncClient(lamp_contract.UsbTransport(object(), interface=1))
lamp.Client("/dev/ttyACM0")  # type: ignore[arg-type]
