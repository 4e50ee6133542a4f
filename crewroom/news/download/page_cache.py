"""Articles that were read before, so that an unchanged page is not downloaded again."""

import hashlib
import re
import time
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from crewroom.news.articles import Article
from crewroom.web import Reply

_UNASKED_SECONDS = 3600
_KEPT_SECONDS = 14 * 86_400


class Cached(BaseModel):
    article: Article
    conditions: dict[str, str]  # Headers that ask the site whether the page has changed.
    fresh_until: float


class PageCache:
    """It only saves work, so a fault in it is never an error."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        with suppress(OSError):
            folder.mkdir(exist_ok=True)
            for path in folder.iterdir():
                if path.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    path.unlink()

    def get(self, url: str) -> Cached | None:
        with suppress(OSError, ValueError):
            return Cached.model_validate_json(self._path(url).read_bytes())
        return None

    def put(self, url: str, article: Article, reply: Reply) -> None:
        rules = reply.headers.get("cache-control", "").lower()
        asks = {"If-None-Match": reply.headers.get("etag"), "If-Modified-Since": reply.headers.get("last-modified")}
        conditions = {name: value for name, value in asks.items() if value and value.isascii()}
        # A site that can be asked is asked. Any other is taken at its word, or trusted for a while.
        age = int(match[1]) if (match := re.search(r"max-age=(\d{1,9})", rules)) else _UNASKED_SECONDS
        seconds = 0 if conditions or "no-cache" in rules else min(age, _UNASKED_SECONDS)
        if "no-store" not in rules:
            cached = Cached(article=article, conditions=conditions, fresh_until=time.time() + seconds)
            with suppress(OSError):
                self._path(url).write_text(cached.model_dump_json(), encoding="utf-8")

    def _path(self, url: str) -> Path:
        return self._folder / hashlib.sha256(url.encode(errors="replace")).hexdigest()
