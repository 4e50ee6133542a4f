"""The data behind the crypto crew. Each tool gives its findings in words as `facts`, also when a source is missing."""

from pathlib import Path
from typing import Any

import crewroom
from crewroom.news.dates import Since, parse_since
from crewroom.news.factcheck.claims import without_inventions
from crewroom.news.search.searching import search
from crewroom.research.markets import facts
from crewroom.research.markets.price_file import PriceFile, read_days
from crewroom.research.markets.prices import Day, fetch_days, identify
from crewroom.research.social import MOST_POSTS, recent_posts
from crewroom.settings import load_settings
from crewroom.text import counted

_KEPT_DAYS = 1000  # By then the first day has no weight left in any average.


@crewroom.tool
async def fetch_prices(ctx: crewroom.Context, asset: str, file: PriceFile = "") -> dict[str, Any]:
    """Get a crypto asset's daily closes and volumes: from a CSV file, or else from Kraken or Coinbase."""
    ticker, name = identify(asset)
    if file:
        source, days, failures = Path(file).name, read_days(Path(file).expanduser()), list[str]()
    else:
        source, days, failures = await fetch_days(ticker, load_settings())
        source += ", in US dollars"
    missing = f"{'' if days else 'Prices are missing. '}{''.join(f'No prices from {line}. ' for line in failures)}"
    text = f"{facts.describe_prices(name, source, days) if days else ''}\n{missing}".strip()
    ctx.say(text)
    return {"name": name, "days": days[-_KEPT_DAYS:], "facts": text}


@crewroom.tool
def compute_indicators(ctx: crewroom.Context, days: list[Day]) -> dict[str, Any]:
    """Compute SMA, EMA, RSI 14, MACD and Bollinger bands, and the trend that they show."""
    analysis: dict[str, Any] = facts.analyse(days) if days else {"facts": "Indicators are missing, because prices are."}
    ctx.say(analysis["facts"], data=analysis.pop("chart", None))
    return analysis


@crewroom.tool
async def find_headlines(ctx: crewroom.Context, subject: str, since: Since = "7d") -> dict[str, Any]:
    """Find recent headlines. Returns them as `texts`, with their `links`."""
    try:
        hits, hauls = await search(subject, 8, parse_since(since), [], load_settings())
    except crewroom.RunError as error:
        reasons = " ".join(f"{line}." for line in str(error).splitlines()[1:-1])
        ctx.say(missing := f"News is missing. {reasons}")
        return {"texts": [], "links": [], "facts": missing}
    ctx.say("\n".join(map(str, hauls)), links=[(hit.title, hit.url) for hit in hits])
    texts = [f"{hit.title}. {hit.snippet[:160]}".strip() for hit in hits]
    links = [f"{hit.title}: {hit.url}" for hit in hits]
    return {"texts": texts, "links": links, "facts": f"Found {counted(len(hits), 'headline')}."}


@crewroom.tool
async def find_posts(ctx: crewroom.Context, subject: str, since: Since = "7d") -> dict[str, Any]:
    """Find recent posts on Mastodon and Hacker News. Returns the newest as `texts`, and counts them."""
    texts, lines, shown = [], [], 5 if ctx.model_is_local else MOST_POSTS
    for site, posts in (await recent_posts(subject, parse_since(since), load_settings())).items():
        if isinstance(posts, list):
            read = f", of which the newest {shown} were read" if len(posts) > shown else ""
            lines.append(f"{site}: {counted(len(posts), 'post')}{' or more' * (len(posts) == MOST_POSTS)}{read}.")
            texts += posts[:shown]
        else:
            lines.append(f"{site} is missing: {posts}.")
    ctx.say(text := "\n".join(lines))
    return {"texts": texts, "facts": text}


@crewroom.tool(hidden=True)
def write_market_report(
    ctx: crewroom.Context,
    title: str,
    findings: dict[str, list[str | None]],
    links: list[str],
    view: dict[str, str] | None,
) -> str:
    """Put a view's `stance`, `reasons` and `risks` above the findings, less any figure that those lack."""
    sections = {heading: "\n".join(filter(None, parts)) for heading, parts in findings.items()}
    data = "\n".join([title, *sections, *sections.values()])
    reasons, risks = (without_inventions((view or {}).get(key, ""), data) for key in ("reasons", "risks"))
    stance = f"Stance: {view['stance']}. {reasons}" if view and reasons else ""
    parts = [
        title,
        stance or f"No stance, because {ctx.fallback_reason or 'the data does not support the reasons given'}.",
        f"Risks: {risks or 'Crypto prices can fall fast, and indicators describe only the past.'}",
        *(f"{heading}\n{text}" for heading, text in sections.items()),
        "\n".join(["Headlines", *(f"- {link}" for link in links)]) if links else "",
        "This is not financial advice.",
    ]
    return "\n\n".join(filter(None, parts))
