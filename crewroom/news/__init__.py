"""News as plain functions: sources/ -> read/ -> choose.py -> write.py -> verify.py -> edition/."""

from crewroom.news.keyless.claims import Check, check_claim
from crewroom.news.model import Article, Hit
from crewroom.news.read.extract import extract_article
from crewroom.news.sources.feeds import read_feed

__all__ = ["Article", "Check", "Hit", "check_claim", "extract_article", "group_stories", "read_feed"]


def group_stories(articles: list[Article]) -> list[list[Article]]:
    """Each article in one group, with those on the same event. Groups and their articles keep the order given."""
    from crewroom.news.keyless.grouping import groups_of  # noqa: PLC0415  numpy is slow to import.

    return [[articles[index] for index in group] for group in groups_of(articles)]
