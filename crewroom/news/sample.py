"""Fictional articles, for trying Crewroom with no network."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from crewroom.news.model import Article
from crewroom.text import is_about, key_words

# The .example domain is reserved, so these links can never lead to a real site.
_SITE = "https://fiction.example/"


def topics() -> list[str]:
    return list(_samples())


def is_sample(url: str) -> bool:
    return url.startswith(_SITE)


def about(topic: str) -> list[Article]:
    """The subjects that a topic names, and single articles that have its words. With no topic, all articles."""
    articles = []
    for name, subject in _samples().items():
        names_subject = not topic or bool(key_words(topic) & key_words(subject["words"]))
        for number, entry in enumerate(subject["articles"], 1):
            url = f"{_SITE}{name}/{number}"
            outlet = entry.get("outlet", "Sample (fiction)")
            article = Article(title=entry["title"], text=entry["text"], url=url, outlet=outlet)
            if names_subject or is_about(topic, f"{article.title} {article.text}"):
                articles.append(article)
    return articles


@cache
def _samples() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("sample.toml").read_text(encoding="utf-8"))
