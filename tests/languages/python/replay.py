"""Replays recorded inputs on a Python package, and compares its results with the Rust crate's."""

import re
from collections import Counter

from support import by_name


def replay(contract, lines):
    """Asserts that the generated package `contract` decodes each input as Rust did.

    Each of `lines` has an input's bytes and Rust's result. Returns a `Counter` of the
    inputs that were "accepted" and "refused".
    """
    payloads = by_name(contract.payloads)
    channels = by_name(getattr(contract, "channels", None))
    tally = Counter()
    for line in lines:
        data = bytes.fromhex(line["hex"])
        expected = line["verdict"]
        if "payload" in line:
            ours = [message_result(contract, payloads[line["payload"]], data)]
        else:
            channel = channels[line["channel"]]
            skipped = line.get("skipped")
            ours = [stream_results(contract, channel, data, it, skipped) for it in (1, 5, 1 << 20)]
        for verdict in ours:
            assert matches(verdict, expected), f"{contract.__name__}: {line} became {verdict}"
        parts = expected if isinstance(expected, list) else [expected]
        tally["refused" if any("kind" in part for part in parts) else "accepted"] += 1
    return tally


def matches(ours, theirs):
    if isinstance(ours, list):
        return len(ours) == len(theirs) and all(map(matches, ours, theirs))
    # Rust abbreviates a long error path differently, so compare only the text after the path.
    shortened = re.search(r"…\S*(: .*)", ours.get("message", ""), re.DOTALL)
    if shortened and theirs.get("message", "").endswith(shortened[1]):
        return ours | {"message": theirs["message"]} == theirs
    return ours == theirs


def message_result(contract, payload, data):
    try:
        value = payload.decode(data)
    except contract.DecodeError as error:
        return {"kind": error.kind, "offset": error.offset, "path": error.path, "message": str(error)}

    def in_format(version):
        try:
            return {"again": payload.encode_at(value, version).hex()}
        except contract.EncodeError as error:
            return {"kind": error.kind, "path": error.path}

    verdict = {"again": payload.encode(value).hex()}
    if hasattr(payload, "encode_at"):
        versions = range(payload.OLDEST_FORMAT_VERSION, payload.FORMAT_VERSION + 1)
        verdict["formats"] = [[version, in_format(version)] for version in versions]
    return verdict


def stream_results(contract, channel, data, piece, skipped):
    def attempt(action, *arguments):
        try:
            return action(*arguments)
        except contract.FrameError as error:
            return error

    def frame_result(frame):
        if isinstance(frame, contract.FrameError):
            return {"kind": frame.kind, "message": str(frame)}
        again = attempt(channel.encode, frame)
        return {"again": again.hex() if isinstance(again, bytes) else None}

    if not hasattr(channel, "reader"):
        return [frame_result(attempt(channel.decode, data))]
    reader = channel.reader()
    verdicts = [
        frame_result(frame) | {"content": reader.content.hex()}
        for start in range(0, len(data), piece)
        for frame in reader.feed(data[start : start + piece])
    ]
    cut_off = attempt(reader.finish)
    assert reader.skipped == skipped, f"{data.hex()}: {reader.skipped} skipped, not {skipped}"
    return [*verdicts, frame_result(cut_off)] if cut_off else verdicts
