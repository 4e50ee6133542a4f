"""Daily prices from an exchange."""

import json
import re
from datetime import UTC, date, datetime
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from crewroom.errors import FetchError
from crewroom.news.search.json_services import endpoint, json_object
from crewroom.settings import Settings
from crewroom.web import Web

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
_ON_KRAKEN = {"BTC": "XBT", "DOGE": "XDG"}


class Day(BaseModel):
    date: date
    close: Annotated[float, Field(gt=0, lt=1e15)]
    volume: Annotated[float, Field(ge=0, lt=1e30)] | None = None


def identify(asset: str) -> tuple[str, str]:
    """The ticker and the name, from either."""
    word = re.sub(r"[-/ ]USD[TC]?$", "", asset.strip().upper())
    tickers = {name.upper(): ticker for ticker, name in _NAMES.items()} | {"XBT": "BTC", "ETHER": "ETH"}
    ticker = tickers.get(word) or re.sub("[^A-Z0-9]", "", word)
    return ticker, _NAMES.get(ticker, asset.strip())


async def fetch_days(ticker: str, settings: Settings) -> tuple[str, list[Day], list[str]]:
    """The first exchange that has prices in US dollars, its days from the oldest, and why others had none."""
    failures: list[str] = []
    for label, ask in (("Kraken", _kraken), ("Coinbase", _coinbase)):
        try:
            days = {day.date: day for day in map(_day, await ask(ticker, Web(settings), settings))}
            days.pop(datetime.now(UTC).date(), None)  # It has no close yet.
            if not days:
                raise FetchError("no prices")
            return label, [days[key] for key in sorted(days)], failures
        except FetchError as error:
            failures.append(f"{label}: {error}")
        except (ValidationError, ValueError, LookupError, TypeError, AttributeError, OverflowError, OSError):
            failures.append(f"{label}: its reply was not a list of prices")
    return "", [], failures


async def _kraken(ticker: str, web: Web, settings: Settings) -> list[tuple[Any, Any, Any]]:
    params = {"pair": f"{_ON_KRAKEN.get(ticker, ticker)}USD", "interval": 1440}
    reply = await web.ask_service(endpoint(settings.kraken_url, "/0/public/OHLC"), params=params)
    if b"Unknown asset pair" in reply.body:
        raise FetchError(f"it does not trade {ticker}")
    pairs = [rows for name, rows in json_object(reply)["result"].items() if name != "last"]
    return [(row[0], row[4], row[6]) for row in pairs[0]]


async def _coinbase(ticker: str, web: Web, settings: Settings) -> list[tuple[Any, Any, Any]]:
    url = endpoint(settings.coinbase_url, f"/products/{ticker}-USD/candles")
    reply = await web.ask_service(url, params={"granularity": 86_400})
    return [(row[0], row[4], row[5]) for row in json.loads(reply.body)]


def _day(row: tuple[Any, Any, Any]) -> Day:
    return Day(date=datetime.fromtimestamp(row[0], UTC).date(), close=row[1], volume=row[2])
