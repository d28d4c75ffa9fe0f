"""Random messages of the motor contract, as its JSON and in Protocol Buffers' text format."""

import random
import re

COUNT = 40


class Variant(dict):
    """A variant of an enum whose variants have fields."""


def messages():
    """Returns five of each variant of `Packet`. An integer has a random number of bits."""
    rng = random.Random(1)

    def unsigned(bits):
        return rng.getrandbits(rng.randint(1, bits))

    def signed(bits):
        return rng.choice([-1, 1]) * unsigned(bits - 1)

    def number():
        return rng.randint(-4000, 4000) / 16

    def axis():
        return rng.choice("XYZ")

    def gains():
        return {name: number() for name in "pid"}

    def one_of(**variants):
        return Variant([rng.choice(list(variants.items()))])

    def maybe(value):
        return rng.choice([None, value])

    def fault():
        limit = {"axis": axis(), "high": rng.random() < 0.5}
        return one_of(Stall=axis(), OverTemp=number(), UnderVolt=unsigned(16), Limit=limit)

    def profile():
        return one_of(Linear={}, Trapezoid={"accel": unsigned(16), "decel": unsigned(16)}, Curve=rng.randbytes(8))

    def each_variant():
        return {
            "Ping": unsigned(32),
            "Telemetry": {
                "uptime": unsigned(64),
                "position": [signed(32) for _ in range(3)],
                "current": [signed(16) for _ in range(3)],
                "temp": number(),
                "flags": unsigned(16),
                "fault": maybe(fault()),
            },
            "SetGains": {"axis": axis(), "gains": gains()},
            "Move": {"axis": axis(), "target": signed(32), "speed": unsigned(16), "profile": maybe(profile())},
            "Fault": fault(),
            "Config": {
                "id": rng.randbytes(12),
                "baud": unsigned(32),
                "gains": [gains() for _ in range(3)],
                "home": maybe([signed(32) for _ in range(3)]),
                "watchdog": maybe(unsigned(16)),
            },
            "Stop": {},
            "Ack": {"seq": unsigned(16), "ok": rng.random() < 0.5},
        }

    return [Variant([variant]) for _ in range(COUNT // 8) for variant in each_variant().items()]


def as_json(value):
    if isinstance(value, Variant) and list(value.values()) == [{}]:
        return next(iter(value))
    if isinstance(value, dict):
        return {name: as_json(part) for name, part in value.items()}
    return [as_json(part) for part in value] if isinstance(value, (list, bytes)) else value


def as_protobuf_text(message):
    def value_text(value):
        if isinstance(value, dict):
            return f"{{ {as_protobuf_text(value)} }}"
        if isinstance(value, list):
            return f"[{', '.join(map(value_text, value))}]"
        if isinstance(value, bytes):
            return '"' + "".join(f"\\x{byte:02x}" for byte in value) + '"'
        return str(value)

    fields = [(re.sub("(?<=.)(?=[A-Z])", "_", name).lower(), value) for name, value in message.items()]
    return " ".join(f"{name}: {value_text(value)}" for name, value in fields if value is not None)
