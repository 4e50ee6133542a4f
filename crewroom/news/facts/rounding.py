"""Whether one number is an honest rounding of another."""

from decimal import Decimal

from crewroom.news.facts.quantities import Figure

# How far the exact value may lie from the rounded one, as a share of that.
_UNSAID = Decimal("0.04")  # "1.2 million" for 1,249,000.
_CLOSE = Decimal("0.05")
_NEAREST = Decimal("0.12")  # "About 20" for 22, which has no nearer ten.
_FARTHEST = Decimal("0.45")  # "More than 100" for 140.
_FARTHEST_SHARE = Decimal("0.25")  # "More than half" for 60%.
_DIRECTIONS = {"nearly": -1, "under": -1, "over": 1}


def is_rounded(figure: Figure, value: Decimal, exact: Decimal) -> bool:
    """Whether `value`, written as in the figure, may stand for `exact`."""
    if value <= 0 or _DIRECTIONS.get(figure.rounding, 0) * (exact - value) < 0:
        return False
    distance = abs(exact - value)
    share = distance / value
    if figure.is_fraction:
        return share <= {"": _CLOSE, "about": _NEAREST, "nearly": _NEAREST}.get(figure.rounding, _FARTHEST_SHARE)
    if not figure.rounding:
        # Only a scale or decimals show by themselves that digits are left out. A bare 150 is a count.
        last_digit = _last_digit(value / figure.numeral.scale) * figure.numeral.scale
        return last_digit != 1 and distance <= last_digit / 2 and share <= _UNSAID

    step = _step(value)
    if figure.rounding in ("over", "under"):
        return distance < step and share <= _FARTHEST
    if distance < step and share <= _CLOSE:
        return True
    if figure.rounding == "nearly":  # It promises more than "about": 140 is about 150, but not nearly.
        step = Decimal(10) ** step.adjusted()
    return distance <= step / 2 and share <= _NEAREST


def are_opposed(one: Figure, other: Figure) -> bool:
    """Whether they are like "over 100" and "nearly 100"."""
    return _DIRECTIONS.get(one.rounding, 0) * _DIRECTIONS.get(other.rounding, 0) < 0


def _last_digit(value: Decimal) -> Decimal:
    """What the last digit is worth: 0.1 in 1.2, and 1 in 150."""
    return Decimal(1).scaleb(min(0, int(value.normalize().as_tuple().exponent)))


def _step(value: Decimal) -> Decimal:
    """What a number seems to be rounded to: 100 for 300, 10 for 140, and 5 for 25."""
    _sign, digits, exponent = value.normalize().as_tuple()
    step = Decimal(1).scaleb(int(exponent))
    is_a_half_step = len(digits) > 1 and digits[-1] == 5
    return step * 5 if is_a_half_step else step
