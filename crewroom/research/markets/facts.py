"""Prices and indicators in words. A report may quote these figures and no others."""

from datetime import UTC, datetime, timedelta
from statistics import fmean
from typing import Any

from crewroom.research.markets import indicators
from crewroom.research.markets.prices import Day
from crewroom.text import counted

_CHART_DAYS = 180


def figure(value: float) -> str:
    decimals = 2 if abs(value) >= 1 or not value else min(12, 3 - int(f"{value:e}".partition("e")[2]))
    return f"{value:,.{decimals}f}"


def describe_prices(name: str, source: str, days: list[Day]) -> str:
    last, closes = days[-1], {day.date: day.close for day in days}
    lines = [f"{name} closed at {figure(last.close)} on {last.date} ({source}, {counted(len(days), 'day')} of prices)."]
    if (age := (datetime.now(UTC).date() - last.date).days) > 3:
        lines.append(f"These prices are {age:,} days old.")
    changes = [
        f"{last.close / earlier - 1:+.1%} in {counted(span, 'day')}"
        for span in (1, 7, 30)
        if (earlier := closes.get(last.date - timedelta(span)))
    ]
    if changes:
        lines.append(f"Change: {', '.join(changes)}.")
    if last.volume is None:
        return "\n".join([*lines, "Volumes are missing."])
    volumes = [day.volume for day in days[-30:] if day.volume is not None]
    average = f"an average of {figure(fmean(volumes))} over {counted(len(volumes), 'day')}"
    return "\n".join([*lines, f"Volume: {figure(last.volume)}, against {average}."])


def analyse(days: list[Day]) -> dict[str, Any]:
    """The latest value of each indicator, a trend, those in words as `facts`, and a chart."""
    closes = [day.close for day in days]
    series = {
        "SMA 20": indicators.sma(closes, 20),
        "SMA 50": indicators.sma(closes, 50),
        "EMA 20": indicators.ema(closes, 20),
        "RSI 14": indicators.rsi(closes),
        **dict(zip(("MACD", "MACD signal"), indicators.macd(closes), strict=True)),
        **dict(zip(("Lower Bollinger band", "Upper Bollinger band"), indicators.bollinger(closes), strict=True)),
    }
    latest = {name: value for name, values in series.items() if (value := values[-1]) is not None}
    lines = [f"{name}: {figure(value)}" for name, value in latest.items()]
    if missing := [name for name in series if name not in latest]:
        lines.append(f"Missing, because there are too few days of prices: {', '.join(missing)}.")
    trend, outlook = _outlook(latest | {"close": closes[-1]})
    drawn = {"Close": closes} | {name: series[name] for name in latest if name.startswith(("SMA", "Lower", "Upper"))}
    chart = {
        "kind": "chart",
        "dates": [day.date for day in days[-_CHART_DAYS:]],
        "lines": {name: values[-_CHART_DAYS:] for name, values in drawn.items()},
    }
    return {"indicators": latest, "trend": trend, "facts": "\n".join([outlook, *lines]), "chart": chart}


def _outlook(values: dict[str, float]) -> tuple[str, str]:
    """Up or down only if every signal that can be had agrees."""
    pairs = [("close", "SMA 20"), ("SMA 20", "SMA 50"), ("MACD", "MACD signal")]
    signals = {
        (one, other): "above" if values[one] > values[other] else "below" if values[one] < values[other] else "at"
        for one, other in pairs
        if one in values and other in values
    }
    if not signals:
        return "unknown", "The trend is unknown."
    sides = set(signals.values())
    trend = "up" if sides == {"above"} else "down" if sides == {"below"} else "mixed"
    reasons = ", ".join(f"the {one} is {side} the {other}" for (one, other), side in signals.items())
    momentum = "overbought" if values["RSI 14"] > 70 else "oversold" if values["RSI 14"] < 30 else "neutral"
    return trend, f"The trend is {trend}: {reasons}. The RSI is {momentum}."
