"""Prices and indicators in words. A report may quote these figures and no others."""

from datetime import UTC, datetime, timedelta
from statistics import fmean
from typing import Any

from typing_extensions import TypedDict

from crewroom.research.markets import indicators
from crewroom.research.markets.indicators import Series
from crewroom.research.markets.prices import Day, Prices
from crewroom.text import counted

_STALE_AFTER_DAYS = 3
_CHART_DAYS = 180
_CHARTED = ("SMA 20", "SMA 50", "Lower Bollinger band", "Upper Bollinger band")
# In a rising market, the first of each pair is above the second.
_TREND_SIGNALS = (("close", "SMA 20"), ("SMA 20", "SMA 50"), ("MACD", "MACD signal"))


class Analysis(TypedDict, total=False):
    """The latest value of each indicator, a trend, and those in words."""

    indicators: dict[str, float]
    trend: str
    facts: str


def figure(value: float) -> str:
    """A number with two decimals, or with four significant digits if it is below 1."""
    if value == 0 or abs(value) >= 1:
        return f"{value:,.2f}"
    exponent = int(f"{value:e}".partition("e")[2])
    return f"{value:.{min(12, 3 - exponent)}f}"


def describe_prices(name: str, prices: Prices) -> str:
    """The last close, its changes and its volume, and each exchange that failed."""
    failures = [f"No prices from {failure}." for failure in prices.failures]
    if not prices.days:
        return " ".join(["Prices are missing.", *failures])

    last = prices.days[-1]
    source = f"{prices.source}, {counted(len(prices.days), 'day')} of prices"
    lines = [f"{name} closed at {figure(last.close)} on {last.date} ({source})."]
    age = (datetime.now(UTC).date() - last.date).days
    if age > _STALE_AFTER_DAYS:
        lines.append(f"These prices are {age:,} days old.")
    if changes := _changes(prices.days):
        lines.append(f"Change: {', '.join(changes)}.")
    lines.append(_describe_volume(prices.days))
    return "\n".join(lines + failures)


def analyse(days: list[Day]) -> tuple[Analysis, dict[str, Any] | None]:
    """The analysis, and a chart."""
    if not days:
        return {"facts": "Indicators are missing, because prices are."}, None
    closes = [day.close for day in days]
    series = _indicators(closes)
    latest = {name: values[-1] for name, values in series.items() if values[-1] is not None}
    trend, outlook = _trend(latest | {"close": closes[-1]})

    lines = [outlook, *(f"{name}: {figure(value)}" for name, value in latest.items())]
    if missing := [name for name in series if name not in latest]:
        lines.append(f"Missing, because there are too few days of prices: {', '.join(missing)}.")

    charted = {"Close": closes} | {name: series[name] for name in _CHARTED if name in latest}
    chart = {
        "kind": "chart",
        "dates": [day.date for day in days[-_CHART_DAYS:]],
        "lines": {name: values[-_CHART_DAYS:] for name, values in charted.items()},
    }
    return {"indicators": latest, "trend": trend, "facts": "\n".join(lines)}, chart


def _changes(days: list[Day]) -> list[str]:
    """The change over a day, a week and a month, where there is a close on that very date."""
    last = days[-1]
    closes = {day.date: day.close for day in days}
    changes = []
    for span in (1, 7, 30):
        if earlier := closes.get(last.date - timedelta(span)):
            changes.append(f"{last.close / earlier - 1:+.1%} in {counted(span, 'day')}")
    return changes


def _describe_volume(days: list[Day]) -> str:
    last = days[-1].volume
    if last is None:
        return "Volumes are missing."
    volumes = [day.volume for day in days[-30:] if day.volume is not None]
    average = figure(fmean(volumes))
    return f"Volume: {figure(last)}, against an average of {average} over {counted(len(volumes), 'day')}."


def _indicators(closes: list[float]) -> dict[str, Series]:
    macd_line, signal_line = indicators.macd(closes)
    lower_band, upper_band = indicators.bollinger(closes)
    return {
        "SMA 20": indicators.sma(closes, 20),
        "SMA 50": indicators.sma(closes, 50),
        "EMA 20": indicators.ema(closes, 20),
        "RSI 14": indicators.rsi(closes),
        "MACD": macd_line,
        "MACD signal": signal_line,
        "Lower Bollinger band": lower_band,
        "Upper Bollinger band": upper_band,
    }


def _trend(latest: dict[str, float]) -> tuple[str, str]:
    """The trend, and a sentence with its reasons. It is up or down only if every signal that can be had agrees."""
    sides = set()
    reasons = []
    for one, other in _TREND_SIGNALS:
        if one in latest and other in latest:
            side = _side(latest[one], latest[other])
            sides.add(side)
            reasons.append(f"the {one} is {side} the {other}")

    if not sides:
        return "unknown", "The trend is unknown."
    if sides == {"above"}:
        trend = "up"
    elif sides == {"below"}:
        trend = "down"
    else:
        trend = "mixed"
    return trend, f"The trend is {trend}: {', '.join(reasons)}. The RSI is {_momentum(latest['RSI 14'])}."


def _side(value: float, other: float) -> str:
    if value == other:
        return "at"
    return "above" if value > other else "below"


def _momentum(rsi: float) -> str:
    if rsi > 70:
        return "overbought"
    return "oversold" if rsi < 30 else "neutral"
