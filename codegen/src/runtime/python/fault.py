"""A fault on its way out of a codec, which gathers its path as it goes.

Each function of a codec takes `at`, the way to its value from the value of its caller.
So a path costs nothing until there is a fault.
"""

from .errors import DecodeErrorKind, EncodeErrorKind

_SHOWN_PATH = 100


class Fault(Exception):
    def __init__(
        self, kind: DecodeErrorKind | EncodeErrorKind, detail: str, offset: int, at: str
    ) -> None:
        self.kind = kind
        self.detail = detail
        self.offset = offset
        self.path = at

    def within(self, at: str, index: int | None = None) -> None:
        """Records that this lies inside the value at `at`, or inside one entry of it."""
        outer, inner = at if index is None else f"{at}[{index}]", self.path
        dot = "." if outer and inner and inner[0] != "[" else ""
        self.path = outer + dot + inner

    def describe(self, ending: str) -> str:
        path = self.path
        shown = "\u2026" + path[-_SHOWN_PATH:] if len(path) > _SHOWN_PATH else path
        return f"{shown}{shown and ': '}{self.detail}{ending}"


def too_deep_for_the_stack(offset: int) -> Fault:
    return Fault("TooDeep", "nesting exceeds Python's recursion limit", offset, "")


def pending(part: str, work: str, offset: int, at: str) -> Fault:
    detail = f"pending part {part} (to be described by {work})"
    return Fault("Pending", detail, offset, at)


def bound_exceeded(length: int, bound: int, offset: int, at: str) -> Fault:
    detail = f"length {length} exceeds the bound of {bound}"
    return Fault("BoundExceeded", detail, offset, at)


def unsupported_format(found: object, oldest: int, current: int, at: str) -> Fault:
    detail = f"unsupported format {found!r} (oldest {oldest}, current {current})"
    return Fault("UnsupportedFormat", detail, 0, at)
