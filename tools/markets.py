"""The data behind the crypto crew. Each tool gives its findings in words as `facts`, also when a source is missing."""

from typing_extensions import TypedDict

import crewroom
from crewroom.news.dates import Since, parse_since
from crewroom.news.model import PlainLine
from crewroom.research.headlines import recent_headlines
from crewroom.research.markets.facts import Analysis, analyse, describe_prices
from crewroom.research.markets.price_file import PriceFile, from_file
from crewroom.research.markets.prices import Day, from_exchange, identify
from crewroom.research.markets.report import write_report
from crewroom.research.social import MAX_POSTS, recent_posts

_KEPT_DAYS = 1000  # By then the first day has no weight left in any average.


class Prices(TypedDict):
    """An asset's days, oldest first."""

    name: str
    days: list[Day]
    facts: str


class Posts(TypedDict):
    """The newest texts on a subject."""

    texts: list[str]
    facts: str


class Headlines(Posts):
    """Headlines, and where each is from."""

    links: list[str]


@crewroom.tool
async def fetch_prices(ctx: crewroom.Context, asset: str, file: PriceFile = "") -> Prices:
    """Get a crypto asset's daily closes and volumes: from a file, or else from Kraken or Coinbase."""
    ticker, name = identify(asset)
    prices = from_file(file) if file else await from_exchange(ticker, ctx.settings)
    facts = describe_prices(name, prices)
    ctx.say(facts)
    return {"name": name, "days": prices.days[-_KEPT_DAYS:], "facts": facts}


@crewroom.tool
def compute_indicators(ctx: crewroom.Context, days: list[Day]) -> Analysis:
    """Compute SMA, EMA, RSI 14, MACD and Bollinger bands, and the trend that they show."""
    analysis, chart = analyse(days)
    ctx.say(analysis["facts"], data=chart)
    return analysis


@crewroom.tool
async def find_headlines(ctx: crewroom.Context, subject: str, since: Since = "7d") -> Headlines:
    """Find recent headlines. Returns them as `texts`, with their `links`."""
    found = await recent_headlines(subject, parse_since(since), ctx.settings)
    links = [(hit.title, hit.url) for hit in found.hits]
    ctx.say(found.summary, links=links)
    return {"texts": found.texts, "links": [f"{title}: {url}" for title, url in links], "facts": found.facts}


@crewroom.tool
async def find_posts(ctx: crewroom.Context, subject: str, since: Since = "7d") -> Posts:
    """Find recent posts on Mastodon and Hacker News. Returns the newest as `texts`, and counts them."""
    limit = 5 if ctx.model_is_local else MAX_POSTS
    posts = await recent_posts(subject, parse_since(since), limit, ctx.settings)
    ctx.say(posts.facts)
    return {"texts": posts.texts, "facts": posts.facts}


@crewroom.tool(hidden=True)
def write_market_report(
    ctx: crewroom.Context,
    title: str,
    findings: dict[str, list[str | None]],
    links: list[str],
    view: dict[str, PlainLine] | None,
) -> str:
    """Put a view's `stance`, `reasons` and `risks` above the findings, less any figure that those lack."""
    return write_report(title, findings, links, view or {}, ctx.fallback_reason)
