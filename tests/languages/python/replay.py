"""Holds a package to the verdicts of the Rust crate."""

import re
from collections import Counter

from support import by_name


def replay(contract, lines):
    """Counts the lines that were accepted and refused, and fails at one that differs."""
    payloads, channels = by_name(contract.payloads), by_name(getattr(contract, "channels", None))
    tally = Counter()
    for line in lines:
        data, expected = bytes.fromhex(line["hex"]), line["verdict"]
        if "payload" in line:
            ours = [judge_message(contract, payloads[line["payload"]], data)]
        else:
            channel = channels[line["channel"]]
            ours = [judge_stream(contract, channel, data, piece) for piece in (1, 5, 1 << 20)]
        for verdict in ours:
            assert matches(verdict, expected), f"{contract.__name__}: {line} became {verdict}"
        parts = expected if isinstance(expected, list) else [expected]
        tally["refused" if any("kind" in part for part in parts) else "accepted"] += 1
    return tally


def matches(ours, theirs):
    if isinstance(ours, list):
        return len(ours) == len(theirs) and all(map(matches, ours, theirs))
    # Rust shortens a long path in its own way.
    shortened = re.search(r"…\S*(: .*)", ours.get("message", ""), re.DOTALL)
    if shortened and theirs.get("message", "").endswith(shortened[1]):
        return ours | {"message": theirs["message"]} == theirs
    return ours == theirs


def judge_message(contract, payload, data):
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


def judge_stream(contract, channel, data, piece):
    def attempt(action, *arguments):
        try:
            return action(*arguments)
        except contract.FrameError as error:
            return error

    def judge(frame):
        if isinstance(frame, contract.FrameError):
            return {"kind": frame.kind, "message": str(frame)}
        again = attempt(channel.encode, frame)
        return {"again": again.hex() if isinstance(again, bytes) else None}

    if not hasattr(channel, "reader"):
        return [judge(attempt(channel.decode, data))]
    reader = channel.reader()
    verdicts = [
        judge(frame) | {"content": reader.content.hex()}
        for start in range(0, len(data), piece)
        for frame in reader.feed(data[start : start + piece])
    ]
    cut_off = attempt(reader.finish)
    return [*verdicts, judge(cut_off)] if cut_off else verdicts
