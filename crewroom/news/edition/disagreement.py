"""Where two outlets give different figures for one thing."""

import re
from collections import Counter
from itertools import product
from typing import NamedTuple

from crewroom.news.edition.languages import labels
from crewroom.news.factcheck.figures import missing_figures
from crewroom.news.links import outlet_of
from crewroom.news.model import Article, Report
from crewroom.news.passages import prose
from crewroom.text import UNSPACED, key_words

_OPENING_SENTENCES = 6  # The figures that matter come early.
_SHARED_WORDS = 0.4  # Of the shorter sentence's key words.
_MIN_SHARED_WORDS = 3
_MAX_SHOWN = 2


class _Count(NamedTuple):
    """A figure that only one of two articles has."""

    phrase: str  # As written, with what it counts: "12 people", "$4 million".
    thing: str
    context: set[str]  # Its sentence's key words.


def disagreement(report: Report, language: str) -> str:
    """A sentence for readers that gives each outlet's figure, or "" if they agree."""
    versions: dict[str, dict[str, str]] = {}  # For each figure of the first outlet: phrases, and who has them.
    for other in report.others:
        for own, theirs in product(_own_counts(report, other), _own_counts(other, report)):
            if _count_the_same(own, theirs):
                found = versions.setdefault(own.phrase, {own.phrase: _name_of(report)})
                found.setdefault(theirs.phrase, _name_of(other))

    lists = [", ".join(f"{phrase} ({outlet})" for phrase, outlet in found.items()) for found in versions.values()]
    return labels(language)["disagreement"].format(figures="; ".join(lists[:_MAX_SHOWN])) if lists else ""


def _own_counts(article: Article, other: Article) -> list[_Count]:
    counts = []
    for sentence in prose(article)[:_OPENING_SENTENCES]:
        for figure in missing_figures(sentence, other.with_title):
            written = rf"(?<![\w.,-])([$€£¥]?){re.escape(figure)}|(?<=[{UNSPACED}])(){re.escape(figure)}"
            if match := re.search(rf"(?i)(?:{written})(?P<after>%|[{UNSPACED}]|[ -][^\W\d]+)?", sentence):
                counts += _as_count(match, sentence)

    # With several figures of a kind, as in a list of prices, nobody can tell which is which.
    kinds = Counter(count.thing for count in counts)
    return [count for count in counts if kinds[count.thing] == 1]


def _as_count(match: re.Match[str], sentence: str) -> list[_Count]:
    """The figure, if it is of money or of something named. A year or a day is followed by any word."""
    after = match["after"] or ""
    if match[1]:
        return [_Count(match[0].removesuffix(after), match[1], key_words(sentence))]
    thing = "%" if after == "%" else " ".join(key_words(after))
    return [_Count(match[0], thing, key_words(sentence))] if thing else []


def _count_the_same(one: _Count, other: _Count) -> bool:
    needed = max(_MIN_SHARED_WORDS, _SHARED_WORDS * min(len(one.context), len(other.context)))
    return one.thing == other.thing and len(one.context & other.context) >= needed


def _name_of(article: Article) -> str:
    return article.outlet or outlet_of(article.url)
