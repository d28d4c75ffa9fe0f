"""Builds firmware for a Cortex-M3, and says how to run it under QEMU."""

from library import HERE, run

FIRMWARE = HERE / "firmware"

QEMU = [
    *["qemu-system-arm", "-machine", "lm3s6965evb", "-cpu", "cortex-m3", "-nic", "none"],
    *["-display", "none", "-monitor", "none", "-serial", "stdio"],
    *["-semihosting-config", "enable=on,target=native"],
]


def build_firmware(image, *arguments):
    """Links the board's start-up code with `arguments`, which are sources and flags."""
    run(
        *["arm-none-eabi-gcc", "-mcpu=cortex-m3", "-mthumb", "-Os", "-ffunction-sections", "-fdata-sections"],
        *["-nostartfiles", "--specs=nano.specs", "-Wl,--gc-sections", "-T", FIRMWARE / "board.ld"],
        *[f"-I{FIRMWARE}", FIRMWARE / "board.c", *arguments, "-o", image],
    )
    return image


def flash_size(image):
    return int(run("arm-none-eabi-size", image).splitlines()[1].split()[0])


def symbols(image):
    """Returns the address of each symbol, by name."""
    lines = [line.split() for line in run("arm-none-eabi-nm", "--defined-only", image).decode().splitlines()]
    return {name: int(address, 16) for address, _, name in lines}
