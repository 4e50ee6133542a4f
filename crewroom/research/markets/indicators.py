"""Technical indicators. Each series is as long as the closes, with None until there are enough of them."""

from statistics import fmean, pstdev

Series = list[float | None]


def sma(closes: list[float], days: int) -> Series:
    return [fmean(closes[end - days : end]) if end >= days else None for end in range(1, len(closes) + 1)]


def ema(values: list[float], days: int, weight: float | None = None) -> Series:
    """It starts from the plain average of the first days."""
    if len(values) < days:
        return [None] * len(values)
    averages = [fmean(values[:days])]
    for value in values[days:]:
        averages.append(averages[-1] + (weight or 2 / (days + 1)) * (value - averages[-1]))
    return [*[None] * (days - 1), *averages]


def rsi(closes: list[float], days: int = 14) -> Series:
    """With Wilder's smoothing."""
    changes = [later - earlier for earlier, later in zip(closes, closes[1:], strict=False)]  # noqa: RUF007
    gains = ema([max(change, 0) for change in changes], days, 1 / days)
    moves = ema([abs(change) for change in changes], days, 1 / days)
    pairs = zip(gains, moves, strict=True)
    return [None, *(None if gain is None else 100 * gain / move if move else 50 for gain, move in pairs)]


def macd(closes: list[float]) -> tuple[Series, Series]:
    """The 12-day average less the 26-day one, and its own 9-day average, which is the signal line."""
    pairs = zip(ema(closes, 12), ema(closes, 26), strict=True)
    line = [fast - slow for fast, slow in pairs if fast is not None and slow is not None]
    lead: Series = [None] * (len(closes) - len(line))
    return [*lead, *line], [*lead, *ema(line, 9)]


def bollinger(closes: list[float], days: int = 20) -> tuple[Series, Series]:
    """The lower and the upper band, two standard deviations from the average."""
    lower: Series = []
    upper: Series = []
    for end, middle in enumerate(sma(closes, days), 1):
        width = 0 if middle is None else 2 * pstdev(closes[end - days : end])
        lower.append(None if middle is None else middle - width)
        upper.append(None if middle is None else middle + width)
    return lower, upper
