"""Technical indicators. Each series is as long as the closes, with None until there are enough of them."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean, pstdev

Series = list[float | None]


def sma(closes: list[float], days: int) -> Series:
    """The simple moving average."""
    return _padded([fmean(window) for window in _windows(closes, days)], closes)


def ema(closes: list[float], days: int) -> Series:
    """The exponential moving average."""
    return _padded(_exponential(closes, days), closes)


def rsi(closes: list[float], days: int = 14) -> Series:
    """The relative strength index, with Wilder's smoothing: the gains as a percentage of all moves."""
    changes = [later - earlier for earlier, later in pairwise(closes)]
    gains = _smoothed([max(change, 0) for change in changes], days, weight=1 / days)
    moves = _smoothed([abs(change) for change in changes], days, weight=1 / days)
    percentages = [100 * gain / move if move else 50 for gain, move in zip(gains, moves, strict=True)]
    return _padded(percentages, closes)


def macd(closes: list[float]) -> tuple[Series, Series]:
    """The MACD line, which is the 12-day EMA less the 26-day one, and its own 9-day EMA, the signal line."""
    pairs = zip(ema(closes, 12), ema(closes, 26), strict=True)
    line = [fast - slow for fast, slow in pairs if fast is not None and slow is not None]
    return _padded(line, closes), _padded(_exponential(line, 9), closes)


def bollinger(closes: list[float], days: int = 20) -> tuple[Series, Series]:
    """The lower and the upper Bollinger band, two standard deviations from the moving average."""
    lower = []
    upper = []
    for window in _windows(closes, days):
        width = 2 * pstdev(window)
        lower.append(fmean(window) - width)
        upper.append(fmean(window) + width)
    return _padded(lower, closes), _padded(upper, closes)


def _windows(values: list[float], days: int) -> list[list[float]]:
    return [values[end - days : end] for end in range(days, len(values) + 1)]


def _exponential(values: list[float], days: int) -> list[float]:
    return _smoothed(values, days, weight=2 / (days + 1))


def _smoothed(values: list[float], days: int, weight: float) -> list[float]:
    """Start from the plain average of the first days, and move by `weight` towards each later value."""
    if len(values) < days:
        return []
    averages = [fmean(values[:days])]
    for value in values[days:]:
        averages.append(averages[-1] + weight * (value - averages[-1]))
    return averages


def _padded(values: Sequence[float], closes: list[float]) -> Series:
    missing: Series = [None] * (len(closes) - len(values))
    return [*missing, *values]
