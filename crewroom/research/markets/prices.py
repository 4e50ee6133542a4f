"""An asset's daily prices, and fetching them from an exchange."""

import json
import re
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Annotated, Any

from pydantic import BaseModel, Field

from crewroom.errors import FetchError
from crewroom.news.sources.services import endpoint, json_object
from crewroom.settings import Settings
from crewroom.web import Web

Candle = tuple[Any, Any, Any]  # A day's Unix time, close and volume, as an exchange gave them.

_NAMES = {
    "BTC": "Bitcoin",
    "ETH": "Ethereum",
    "SOL": "Solana",
    "XRP": "Ripple",
    "ADA": "Cardano",
    "DOGE": "Dogecoin",
    "DOT": "Polkadot",
    "LTC": "Litecoin",
    "AVAX": "Avalanche",
    "LINK": "Chainlink",
    "XLM": "Stellar",
    "XMR": "Monero",
    "USDT": "Tether",
    "BCH": "Bitcoin Cash",
}
_TICKERS = {name.upper(): ticker for ticker, name in _NAMES.items()} | {"XBT": "BTC", "ETHER": "ETH"}
_ON_KRAKEN = {"BTC": "XBT", "DOGE": "XDG"}


class Day(BaseModel):
    """One day of trading."""

    date: date
    close: Annotated[float, Field(gt=0, lt=1e15)]
    volume: Annotated[float, Field(ge=0, lt=1e30)] | None = None


@dataclass(frozen=True)
class Prices:
    """An asset's days, from the oldest. There are none if every exchange failed."""

    source: str
    days: list[Day]
    failures: tuple[str, ...] = ()  # Why each exchange that was tried first gave none.


def identify(asset: str) -> tuple[str, str]:
    """The ticker and the name, from either, or from a pair such as BTC-USD."""
    word = re.sub(r"[-/ ]USD[TC]?$", "", asset.strip().upper())
    ticker = _TICKERS.get(word) or re.sub("[^A-Z0-9]", "", word)
    return ticker, _NAMES.get(ticker, asset.strip())


async def from_exchange(ticker: str, settings: Settings) -> Prices:
    """The prices in US dollars from the first exchange that has any."""
    failures: list[str] = []
    for exchange, fetch in (("Kraken", _kraken), ("Coinbase", _coinbase)):
        try:
            days = _closed_days(await fetch(ticker, settings))
        except FetchError as error:
            failures.append(f"{exchange}: {error}")
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, OSError):
            failures.append(f"{exchange}: its reply was not a list of prices")
        else:
            return Prices(f"{exchange}, in US dollars", days, tuple(failures))
    return Prices("", [], tuple(failures))


async def _kraken(ticker: str, settings: Settings) -> list[Candle]:
    url = endpoint(settings.kraken_url, "/0/public/OHLC")
    params = {"pair": f"{_ON_KRAKEN.get(ticker, ticker)}USD", "interval": 1440}
    reply = await Web(settings).ask_service(url, params=params)
    if b"Unknown asset pair" in reply.body:
        raise FetchError(f"it does not trade {ticker}")
    rows_by_pair = [rows for name, rows in json_object(reply)["result"].items() if name != "last"]
    return [(row[0], row[4], row[6]) for row in rows_by_pair[0]]


async def _coinbase(ticker: str, settings: Settings) -> list[Candle]:
    url = endpoint(settings.coinbase_url, f"/products/{ticker}-USD/candles")
    reply = await Web(settings).ask_service(url, params={"granularity": 86_400})
    return [(row[0], row[4], row[5]) for row in json.loads(reply.body)]


def _closed_days(candles: list[Candle]) -> list[Day]:
    """The days from the oldest, without today, which has no close yet."""
    days = {}
    for timestamp, close, volume in candles:
        day = Day(date=datetime.fromtimestamp(timestamp, UTC).date(), close=close, volume=volume)
        days[day.date] = day
    days.pop(datetime.now(UTC).date(), None)
    if not days:
        raise FetchError("no prices")
    return [days[key] for key in sorted(days)]
