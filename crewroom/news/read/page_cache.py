"""Articles that were read before, so that an unchanged page is not downloaded again."""

import hashlib
import re
import time
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from crewroom.news.model import Article
from crewroom.web import Reply

_MAX_FRESH_SECONDS = 3600
_KEPT_SECONDS = 14 * 86_400
_FORMAT = 5  # Raise it when articles are extracted differently, or an unchanged page would keep its old one.


class CachedPage(BaseModel):
    """An article, and how to tell whether its page has changed."""

    article: Article
    conditions: dict[str, str]  # Headers that ask the site whether the page has changed.
    fresh_until: float

    @property
    def is_fresh(self) -> bool:
        return time.time() < self.fresh_until


class PageCache:
    """A folder with a file for each page. It only saves work, so a fault in it is never an error."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        with suppress(OSError):
            folder.mkdir(exist_ok=True)
            for path in folder.iterdir():
                if path.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    path.unlink()

    def get(self, url: str) -> CachedPage | None:
        with suppress(OSError, ValueError):
            return CachedPage.model_validate_json(self._path(url).read_bytes())
        return None

    def put(self, url: str, article: Article, reply: Reply) -> None:
        cache_control = reply.headers.get("cache-control", "").lower()
        if "no-store" in cache_control:
            return

        conditions = _conditions(reply)
        # A site that can be asked whether the page has changed is always asked.
        fresh_seconds = 0 if conditions else _fresh_seconds(cache_control)
        page = CachedPage(article=article, conditions=conditions, fresh_until=time.time() + fresh_seconds)
        with suppress(OSError):
            self._path(url).write_text(page.model_dump_json(), encoding="utf-8")

    def _path(self, url: str) -> Path:
        return self._folder / hashlib.sha256(f"{_FORMAT} {url}".encode(errors="replace")).hexdigest()


def _conditions(reply: Reply) -> dict[str, str]:
    headers = {"If-None-Match": reply.headers.get("etag"), "If-Modified-Since": reply.headers.get("last-modified")}
    return {name: value for name, value in headers.items() if value and value.isascii()}


def _fresh_seconds(cache_control: str) -> int:
    """How long a page may be reused without asking: as long as its site says, up to an hour."""
    if "no-cache" in cache_control:
        return 0
    if max_age := re.search(r"max-age=(\d{1,9})", cache_control):
        return min(int(max_age[1]), _MAX_FRESH_SECONDS)
    return _MAX_FRESH_SECONDS
