"""Market indicators, against values worked out from their definitions, and the words for them."""

import random
from datetime import date, timedelta

import pytest
from pytest import approx

from crewroom.research.markets.facts import analyse, describe_prices, figure
from crewroom.research.markets.indicators import bollinger, ema, macd, rsi, sma
from crewroom.research.markets.prices import Day, Prices, identify


def days_of(closes):
    return [Day(date=date(2024, 1, 1) + timedelta(index), close=close) for index, close in enumerate(closes)]


def test_sma():
    assert sma([2, 4, 9, 5, 1], 3) == [None, None, 5, 6, 5]


def test_ema_starts_from_the_plain_average():
    # Over 3 days the weight is 1/2: 5, then (5 + 7) / 2, then (6 + 1) / 2.
    assert ema([2, 4, 9, 7, 1], 3) == [None, None, 5, 6, 3.5]


def test_rsi_uses_wilders_smoothing():
    # The changes are +2, -1, +4, -3, +6. The average gain is 2, 4/3, 26/9, and the average loss 1/3, 11/9, 22/27.
    # The RSI is 100 - 100 / (1 + gain / loss), with gain / loss = 6, 12/11, 39/11.
    assert rsi([10, 12, 11, 15, 12, 18], 3) == approx([None, None, None, 600 / 7, 1200 / 23, 78])


@pytest.mark.parametrize(("step", "expected"), [(1, 100), (-1, 0), (0, 50)])
def test_rsi_of_a_straight_line_needs_fifteen_closes(step, expected):
    assert rsi([100 + step * day for day in range(15)]) == [*[None] * 14, expected]


def test_macd_of_a_straight_line_is_the_gap_between_the_two_lags():
    # An n-day EMA trails a straight line by (n - 1) / 2 days, so the gap is 12.5 - 5.5 days, at 3 a day.
    line, signal = macd([100 + 3 * day for day in range(40)])

    assert line == approx([*[None] * 25, *[21] * 15])
    assert signal == approx([*[None] * 33, *[21] * 7])


def test_macd_after_a_jump():
    # A jump of 351 moves the fast average by 2/13 of it, 54, and the slow one by 2/27, 26. The signal moves by 2/10.
    line, signal = macd([100] * 34 + [451])

    assert line[-2:] == approx([0, 28]) and signal[-2:] == approx([0, 5.6])


def test_bollinger_bands_use_the_populations_deviation():
    # The mean is 5, and the squared deviations add up to 32, so the deviation is the root of 32 / 8.
    lower, upper = bollinger([2, 4, 4, 4, 5, 5, 7, 9], 8)

    assert lower == [*[None] * 7, 1] and upper == [*[None] * 7, 9]


def test_no_indicator_looks_ahead_or_changes_the_length():
    chance = random.Random(1)
    closes = [chance.uniform(1, 100) for _ in range(45)]

    def all_series(values):
        return [sma(values, 20), ema(values, 20), rsi(values), *macd(values), *bollinger(values)]

    whole = all_series(closes)
    for length in range(len(closes)):
        assert all_series(closes[:length]) == [series[:length] for series in whole]


@pytest.mark.parametrize(
    ("closes", "trend", "words"),
    [
        ([100 + day**2 for day in range(60)], "up", "The RSI is overbought."),
        ([4000 - day**2 for day in range(60)], "down", "The RSI is oversold."),
        ([100] * 60, "mixed", "the close is at the SMA 20"),
        ([100 + day for day in range(20)], "up", "too few days of prices: SMA 50, MACD, MACD signal."),
        ([100] * 19, "unknown", "The trend is unknown."),
    ],
)
def test_the_trend_is_up_or_down_only_if_all_signals_agree(closes, trend, words):
    analysis, _chart = analyse(days_of(closes))

    assert analysis["trend"] == trend and words in analysis["facts"]


def test_changes_are_by_date_and_not_by_row():
    days = days_of([80, 1, 1, 1, 1, 1, 125, 100])
    del days[3]

    text = describe_prices("Ether", Prices("a file", days))

    assert "Change: -20.0% in 1 day, +25.0% in 7 days.\nVolumes are missing." in text


@pytest.mark.parametrize(
    ("value", "text"), [(1234.567, "1,234.57"), (0, "0.00"), (0.5, "0.5000"), (-0.000012346, "-0.00001235")]
)
def test_a_small_figure_keeps_four_digits(value, text):
    assert figure(value) == text


@pytest.mark.parametrize(
    ("asset", "expected"),
    [(" bitcoin ", ("BTC", "Bitcoin")), ("eth/usdt", ("ETH", "Ethereum")), ("Pepe", ("PEPE", "Pepe"))],
)
def test_an_asset_is_known_by_name_ticker_or_pair(asset, expected):
    assert identify(asset) == expected
