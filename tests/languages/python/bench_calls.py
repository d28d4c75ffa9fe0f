"""Measures how many calls a second each client makes to the real server, and its memory.

Usage: bench_calls.py PACKAGE_DIR HOST:PORT IN_FLIGHT CALLS

The blocking client has a thread for each call in flight, and the asyncio client a task. Memory
is the process's resident size in bytes, so this runs on Linux.
"""

import asyncio
import gc
import importlib
import json
import mmap
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

WARM_UP_CALLS = 10_000


def memory():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE


def measure(name, make_calls, calls):
    make_calls(WARM_UP_CALLS)
    before = memory()
    start = time.perf_counter()
    make_calls(calls)
    rate = round(calls / (time.perf_counter() - start))
    line = {"client": name, "calls_per_second": rate, "memory_before": before, "memory_after": memory()}
    print(json.dumps(line), flush=True)


def shares(calls, in_flight):
    return [range(first, calls, in_flight) for first in range(in_flight)]


def measure_blocking(lamp, address, in_flight, calls):
    def ping(numbers):
        for number in numbers:
            assert client.ping(number) == number

    with lamp.Client(socket.create_connection(address)) as client, ThreadPoolExecutor(in_flight) as pool:
        measure("python", lambda count: list(pool.map(ping, shares(count, in_flight))), calls)


def measure_asyncio(lamp, address, in_flight, calls):
    async def connect():
        return lamp.AsyncClient(*await asyncio.open_connection(*address))

    async def ping(numbers):
        for number in numbers:
            assert await client.ping(number) == number

    async def make_calls(count):
        await asyncio.gather(*map(ping, shares(count, in_flight)))

    loop = asyncio.new_event_loop()
    client = loop.run_until_complete(connect())
    measure("python-asyncio", lambda count: loop.run_until_complete(make_calls(count)), calls)
    loop.run_until_complete(client.close())
    loop.close()


def main(package, address, in_flight, calls):
    sys.path.insert(0, str(Path(package) / "src"))
    lamp = importlib.import_module("lamp_contract.services.lamp")
    host, port = address.rsplit(":", 1)
    for each in (measure_blocking, measure_asyncio):
        each(lamp, (host, int(port)), int(in_flight), int(calls))


if __name__ == "__main__":
    main(*sys.argv[1:])
