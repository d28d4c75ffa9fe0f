"""Converting floats to and from decimal digits exactly as Rust does.

Python has no shortest digits for an `f32`, and for an `f64` it breaks a tie the other way.
"""

import math
from decimal import Decimal

from ..floats import F64


def shortest(number: float, width: int) -> str:
    """Returns the shortest text that reads as `number`, a finite float of `width` bits."""
    if number == 0:
        return repr(number)
    sign = "-" if number < 0 else ""
    digits, power = _shortest_digits(abs(number), width)
    point = len(digits) + power
    if not -3 <= point <= 16:
        return f"{sign}{digits[0]}{digits[1:] and '.'}{digits[1:]}e{point - 1}"
    if point <= 0:
        return f"{sign}0.{'0' * -point}{digits}"
    return f"{sign}{digits[:point].ljust(point, '0')}.{digits[point:] or '0'}"


def _shortest_digits(number: float, width: int) -> tuple[str, int]:
    """Returns the digits of the positive `number`, and the power of ten of the last one.

    This is Steele and White's method: add digits until they are closer to `number` than
    to its neighbours.
    """
    precision, least_exponent = (24, -149) if width == 32 else (53, -1074)
    exponent = max(math.frexp(number)[1] - precision, least_exponent)
    mantissa = int(math.ldexp(number, -exponent))
    power = math.floor(math.log10(number)) + 1

    # `rest`, `above` and `below` are fractions over `unit`, which stands for 10^power.
    # The last two are half of the distance to each neighbour. The one below a power of
    # two is nearer.
    scale = 10 ** max(-power, 0) << max(exponent, 0)
    unit = 4 * 10 ** max(power, 0) << max(-exponent, 0)
    rest, above = 4 * mantissa * scale, 2 * scale
    below = scale if mantissa == 1 << precision - 1 else above
    # Text that is exactly halfway to a neighbour reads as the float with an even mantissa.
    tie = 1 - mantissa % 2
    digits = 0
    while True:
        digit, rest = divmod(rest, unit)
        digits = 10 * digits + digit
        may_round_down = rest < below + tie
        if unit - rest < above + tie and (not may_round_down or 2 * rest >= unit):
            return str(digits + 1), power
        if may_round_down:
            return str(digits), power
        rest, above, below, power = 10 * rest, 10 * above, 10 * below, power - 1


def for_f32(text: str) -> float:
    """Returns a float that rounds to the same `f32` as the JSON number `text` does.

    `float(text)` alone may land halfway between two `f32`s, and then round the wrong way.
    """
    number = float(text)
    # A halfway point has 25 significant bits, so its last three bytes are zero.
    if number == 0 or math.isinf(number) or any(F64.pack(number)[:3]):
        return number
    written, rounded = Decimal(text), Decimal.from_float(number)
    if written == rounded:
        return number
    return math.nextafter(number, math.inf if written > rounded else -math.inf)
