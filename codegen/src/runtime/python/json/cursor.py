"""Reading a message that an encoder has just written, and so needs no checks."""


class Cursor:
    __slots__ = ("data", "offset")

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.offset = 0

    def is_at_end(self) -> bool:
        return self.offset == len(self.data)

    def take(self, length: int) -> bytes:
        start = self.offset
        self.offset += length
        return self.data[start : self.offset]

    def varint(self) -> int:
        """Reads an unsigned varint. A `bool` and an option's tag are also read as one."""
        value = shift = 0
        while True:
            byte = self.data[self.offset]
            self.offset += 1
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                return value
            shift += 7
