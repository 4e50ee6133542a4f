"""Wikipedia's search, with the opening of each article."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from crewroom.news.articles import Article
from crewroom.news.search.feeds import without_markup
from crewroom.news.search.json_services import endpoint, json_object
from crewroom.settings import Settings
from crewroom.web import Web


@dataclass(frozen=True)
class Entry:
    article: Article
    description: str
    is_disambiguation: bool


async def search(text: str, count: int, settings: Settings) -> list[Entry]:
    """Best first. Raises FetchError."""
    found = await _query(settings, list="search", srsearch=text, srlimit=count)
    if not found:
        return []
    details = await _query(
        settings, titles="|".join(found), prop="extracts|pageprops|description", exintro=1, explaintext=1
    )
    site = endpoint(settings.wikipedia_url, "/w/api.php").removesuffix("/w/api.php")
    entries = []
    for title, hit in found.items():
        page = hit | details.get(title, {})
        body = str(page.get("extract") or without_markup(page.get("snippet")))
        url = f"{site}/wiki/{quote(title.replace(' ', '_'))}"
        is_disambiguation = "disambiguation" in (page.get("pageprops") or {}) or " refer to:" in body[:200]
        article = Article(title=title, text=body, url=url, outlet="Wikipedia")
        entries.append(Entry(article, str(page.get("description") or ""), is_disambiguation))
    return entries


async def _query(settings: Settings, **params: Any) -> dict[str, dict[str, Any]]:
    """The pages in the reply, by title."""
    url = endpoint(settings.wikipedia_url, "/w/api.php")
    reply = await Web(settings).ask_service(url, params={"action": "query", "format": "json", **params})
    query = json_object(reply).get("query")
    pages = (query.get("search") or query.get("pages") or []) if isinstance(query, dict) else []
    listed = pages.values() if isinstance(pages, dict) else pages
    return {str(page["title"]): page for page in listed if isinstance(page, dict) and page.get("title")}
