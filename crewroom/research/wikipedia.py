"""Wikipedia's search, with the opening of each article."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from crewroom.errors import FetchError
from crewroom.news.model import Article
from crewroom.news.sources.feeds import without_markup
from crewroom.news.sources.services import endpoint, json_object
from crewroom.settings import Settings
from crewroom.web import Web

_API = "/w/api.php"


@dataclass(frozen=True)
class Entry:
    """A page that a search found. The article has only its opening."""

    article: Article
    description: str
    is_disambiguation: bool


async def search(text: str, count: int, settings: Settings) -> list[Entry]:
    """Search Wikipedia, and return the best page first. Raises FetchError."""
    hits = await _query(settings, list="search", srsearch=text, srlimit=count)
    if not hits:
        return []
    titles = "|".join(hits)
    details = await _query(settings, titles=titles, prop="extracts|pageprops|description", exintro=1, explaintext=1)
    site = endpoint(settings.wikipedia_url, _API).removesuffix(_API)
    return [_entry(site, title, hit | details.get(title, {})) for title, hit in hits.items()]


def _entry(site: str, title: str, page: dict[str, Any]) -> Entry:
    text = str(page.get("extract") or without_markup(page.get("snippet")))
    url = f"{site}/wiki/{quote(title.replace(' ', '_'))}"
    return Entry(
        article=Article(title=title, text=text, url=url, outlet="Wikipedia"),
        description=str(page.get("description") or ""),
        is_disambiguation="disambiguation" in (page.get("pageprops") or {}) or " refer to:" in text[:200],
    )


async def _query(settings: Settings, **params: Any) -> dict[str, dict[str, Any]]:
    """Call the API, and return the pages in its reply by title."""
    url = endpoint(settings.wikipedia_url, _API)
    try:
        reply = await Web(settings).ask_service(url, params={"action": "query", "format": "json", **params})
    except FetchError as error:
        if error.status in (403, 429) and not settings.public_url:
            advice = "Wikipedia limits clients that name no contact, and Crewroom's contact is CREWROOM_PUBLIC_URL"
            raise FetchError(f"{error}; {advice}", error.status) from None
        raise

    query = json_object(reply).get("query")
    if not isinstance(query, dict):
        return {}

    pages = query.get("search") or query.get("pages") or []
    if isinstance(pages, dict):
        pages = pages.values()
    return {str(page["title"]): page for page in pages if isinstance(page, dict) and page.get("title")}
