"""Prints the cost of the motor contract's C library beside nanopb's, on a Cortex-M3.

It needs Debian's package `nanopb` for the generator, and fetches the runtime from that package's source.
"""

import urllib.request
from pathlib import Path

from library import HERE, run, scratch_folder
from motor_cost import cost, generated_cost
from motor_messages import COUNT, as_protobuf_text, messages


def fetch_nanopb(folder):
    """Unpacks the source that lies beside the binary package, and returns its folder."""
    binary_package = run("apt-get", "download", "--print-uris", "nanopb", cwd=folder).decode().split("'")[1]
    pool, file_name = binary_package.rsplit("/", 1)
    version = file_name.split("_")[1].rsplit("-", 1)[0]
    archive, _ = urllib.request.urlretrieve(f"{pool}/nanopb_{version}.orig.tar.gz", folder / "source.tar.gz")
    run("tar", "xzf", archive, cwd=folder)
    return Path(folder, f"nanopb-{version}")


def nanopb_cost():
    folder = scratch_folder("bench/nanopb")
    source = fetch_nanopb(folder)
    protoc = ["protoc", f"-I{HERE / 'bench'}", f"-I{source / 'generator/proto'}", "motor.proto"]
    run(*protoc, f"--nanopb_out={folder}")
    encoded = [run(*protoc, "--encode=Packet", input=as_protobuf_text(it).encode()) for it in messages()]
    flags = ["-DWITH_NANOPB", "-DPB_NO_ERRMSG", "-DPB_BUFFER_ONLY", f"-I{source}", f"-I{folder}"]
    return source.name, cost(folder, encoded, *flags, folder / "motor.pb.c", *source.glob("pb_*.c"))


def main():
    name, theirs = nanopb_cost()
    print(f"| Measure | Generated | {name} | Ratio |\n|---|--:|--:|--:|")
    measures = ["Flash, bytes", f"Instructions for {COUNT} messages", "Peak stack, bytes"]
    for measure, own, other in zip(measures, generated_cost(), theirs):
        print(f"| {measure} | {own:,} | {other:,} | {own / other:.3f}× |")


if __name__ == "__main__":
    main()
