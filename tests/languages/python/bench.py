"""Times Manifold's package and other libraries for `cargo xtask bench languages`, and prints JSON."""

import importlib
import json
import statistics
import sys
import time
from functools import partial
from pathlib import Path

from msgpack import fallback

BUDGET = 8.0
SAMPLE = 0.02

DIR = Path(sys.argv[1])
sys.path += [str(DIR / "python/src"), str(DIR / "bindgen/src")]
payloads = importlib.import_module("manifold_contract.payloads")
bindgen = importlib.import_module("bindgen")


def sample(inputs, operation):
    start = time.perf_counter()
    laps = 0
    while time.perf_counter() - start < SAMPLE:
        for item in inputs:
            operation(item)
        laps += 1
    return (time.perf_counter() - start) / laps


def median_times(contenders):
    """Returns the median seconds per pass, garbage collection included, for each name.

    `contenders` maps a name to `(inputs, operation)`. They are timed in turn.
    """
    times = {name: [] for name in contenders}
    start = time.perf_counter()
    while time.perf_counter() - start < BUDGET:
        for name, contender in contenders.items():
            times[name].append(sample(*contender))
    return {name: statistics.median(samples) for name, samples in times.items()}


def contenders_on(path):
    lines = [line.split(b" ", 1) for line in path.read_bytes().splitlines()]
    messages = [bytes.fromhex(digits.decode()) for digits, _ in lines]
    plain = [json.loads(text) for _, text in lines]
    payload = getattr(payloads, path.name.replace("-", "_"))
    values = [payload.decode(message) for message in messages]
    assert [payload.encode(value) for value in values] == messages

    root = getattr(bindgen, "Payload" + path.name.title().replace("-", ""))
    deserialize = partial(bindgen.deserialize, root)
    theirs = [deserialize(message)[0] for message in messages]
    assert [bindgen.serialize(value) for value in theirs] == messages, path.name

    pack = fallback.Packer().pack
    return {
        "decode": (messages, payload.decode),
        "encode": (values, payload.encode),
        "decode bindgen": (messages, deserialize),
        "encode bindgen": (theirs, bindgen.serialize),
        "decode msgpack": ([pack(value) for value in plain], fallback.unpackb),
        "encode msgpack": (plain, pack),
        "decode json": ([json.dumps(value) for value in plain], json.loads),
        "encode json": (plain, json.dumps),
    }


workloads = sorted((DIR / "workloads").iterdir())
print(json.dumps({path.name: median_times(contenders_on(path)) for path in workloads}))
