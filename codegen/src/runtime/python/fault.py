"""The internal exception of the codecs, which builds its path as it propagates.

Each codec function takes `at`, the path from its caller's value to its own value. These pieces
are joined only when an error occurs, so tracking paths costs nothing otherwise.
"""

from .errors import DecodeErrorKind, EncodeErrorKind, JsonErrorKind

_MAX_SHOWN_PATH = 100


class Fault(Exception):
    """An internal error, which becomes one of the public errors for the caller."""

    def __init__(
        self,
        kind: DecodeErrorKind | EncodeErrorKind | JsonErrorKind,
        detail: str,
        offset: int,
        at: str,
    ) -> None:
        self.kind = kind
        self.detail = detail
        self.offset = offset
        self.path = at

    def within(self, at: str, index: int | None = None) -> None:
        """Prepends `at`, the path to the enclosing value, to this error's path.

        If `index` is given, prepends `at[index]`.
        """
        outer = at if index is None else f"{at}[{index}]"
        inner = self.path
        dot = "." if outer and inner and inner[0] != "[" else ""
        self.path = outer + dot + inner

    def describe(self, ending: str) -> str:
        """Returns `path: detail`, followed by `ending`.

        A long path is cut to its last 100 characters.
        """
        path = self.path
        shown = "\u2026" + path[-_MAX_SHOWN_PATH:] if len(path) > _MAX_SHOWN_PATH else path
        return f"{shown}{shown and ': '}{self.detail}{ending}"


def out_of_memory(offset: int, at: str) -> Fault:
    detail = "value exceeds the memory limit (max_allocated_bytes)"
    return Fault("TooMuchMemory", detail, offset, at)


def too_deep(offset: int, at: str) -> Fault:
    return Fault("TooDeep", "nesting exceeds the depth limit (max_depth)", offset, at)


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
