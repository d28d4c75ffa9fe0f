"""Simulates a thermostat: serves the page, and answers the frames that the page posts."""

import sys
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from thermostat_contract import FrameError, types
from thermostat_contract.channels import down, up

status = types.Status(room=18.0, target=None)


def answer(frame: down.Frame | FrameError) -> Iterator[up.Frame]:
    match frame:
        case FrameError():
            yield up.Frame_Log(f"bad frame: {frame}")
        case down.Frame_Command(types.Command_Heat(celsius)):
            status.target = celsius
            status.room += (celsius - status.room) / 2
            yield up.Frame_Log(f"heating to {celsius} °C")
        case down.Frame_Command(types.Command_Off()):
            status.target = None
    yield up.Frame_Status(status)


class Handler(SimpleHTTPRequestHandler):
    def do_POST(self) -> None:
        # The body is a stream of frames. Feed a reader the bytes of a serial port or socket in the
        # same way.
        frames = down.reader().feed(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(200)
        self.end_headers()
        for frame in frames:
            for reply in answer(frame):
                self.wfile.write(up.encode(reply))


if __name__ == "__main__":
    port = int(sys.argv[1]) if sys.argv[1:] else 8000
    handler = partial(Handler, directory=str(Path(__file__).parent))
    with ThreadingHTTPServer(("127.0.0.1", port), handler) as server:
        print(f"http://127.0.0.1:{server.server_port}/", flush=True)
        server.serve_forever()
