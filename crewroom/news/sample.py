"""Fictional articles, for trying Crewroom with no network."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from crewroom.news.articles import Article
from crewroom.text import is_about, key_words

# The .example domain is reserved, so these links can never lead to a real site.
_SITE = "https://fiction.example/"


def topics() -> list[str]:
    return list(_library())


def is_sample(url: str) -> bool:
    return url.startswith(_SITE)


def about(topic: str) -> list[Article]:
    return [
        Article(title=entry["title"], text=entry["text"], url=f"{_SITE}{name}/{number}", outlet="Sample (fiction)")
        for name, shelf in _library().items()
        for number, entry in enumerate(shelf["articles"], 1)
        if key_words(topic) & key_words(shelf["words"]) or is_about(topic, f"{entry['title']} {entry['text']}")
    ]


@cache
def _library() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("sample.toml").read_text(encoding="utf-8"))
