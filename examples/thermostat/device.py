"""Simulates a thermostat, and serves the page that controls it.

HTTP stands in for a serial port. A page reads the device's bytes from one endless response to
`GET /link/ID`, and posts its own bytes to the same path.
"""

import contextlib
import queue
import random
import sys
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from thermostat_contract import Err, FrameError, Ok, types
from thermostat_contract.channels import thermostat_to_client as to_client
from thermostat_contract.channels import thermostat_to_server as to_server

UNHEATED = 16
TARGETS = types.Range(min=UNHEATED, max=30)
reading = types.Reading(room=18.0, target=None)
# The frames that wait to go to each page, by the path of its link.
links: dict[str, queue.SimpleQueue[to_client.Frame]] = {}


def answer(request: to_server.Frame) -> to_client.Frame:
    # A reply has its request's header, whose sequence number tells the client which call it is for.
    match request:
        case to_server.Frame_Heat(celsius):
            if not TARGETS.min <= celsius <= TARGETS.max:
                return to_client.Frame_Heat(Err(TARGETS), header=request.header)
            reading.target = celsius
            return to_client.Frame_Heat(Ok(None), header=request.header)
        case to_server.Frame_Off():
            reading.target = None
            return to_client.Frame_Off(header=request.header)


def simulate() -> None:
    while True:
        reading.room += ((reading.target or UNHEATED) - reading.room) / 20 + random.gauss(0, 0.02)
        for link in list(links.values()):
            link.put(to_client.Frame_Reading(reading))
        time.sleep(0.2)


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self) -> None:
        if not self.path.startswith("/link/"):
            return super().do_GET()
        link = links[self.path] = queue.SimpleQueue()
        with contextlib.suppress(ConnectionError):
            self.send_response(200)
            self.send_header("Content-Type", "application/octet-stream")
            self.end_headers()
            while True:
                self.wfile.write(to_client.encode(link.get()))
        del links[self.path]

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        link = links.get(self.path)
        if link is None:
            return self.send_error(404)
        # Feed a reader the bytes of a serial port or socket in the same way.
        for request in to_server.reader().feed(body):
            if not isinstance(request, FrameError):
                link.put(answer(request))
        self.send_response(204)
        self.end_headers()


if __name__ == "__main__":
    port = int(sys.argv[1]) if sys.argv[1:] else 8000
    handler = partial(Handler, directory=str(Path(__file__).parent))
    threading.Thread(target=simulate, daemon=True).start()
    with ThreadingHTTPServer(("127.0.0.1", port), handler) as server:
        print(f"http://127.0.0.1:{server.server_port}/", flush=True)
        server.serve_forever()
