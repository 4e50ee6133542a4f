"""Parts of an article: its prose, an excerpt, and limits on length."""

import re
from functools import lru_cache
from itertools import accumulate

from crewroom.news.model import Article
from crewroom.text import estimate_tokens, is_unspaced, join_sentences, sentences

MAX_WORDS = 150
MAX_UNSPACED_CHARACTERS = 250
_EXCERPT_SENTENCES = 3
_DATELINE = re.compile(
    r"^(?:[A-Z]{3}[\w .,/]{0,40}(?:\([\w ]{2,20}\))?|\([\w ]{2,20}\)) ?(?:--|[—–]| - ) ?(?=[A-Z“\"])"
)
_LIST_MARK = re.compile(r"^[-*•] ")
_SENTENCE_END = re.compile(r"[.!?。！？।؟][\"”’'»」)）]*$")


def within_limit(parts: list[str]) -> list[str]:
    """As many whole sentences, from the first, as a summary may hold."""
    kept: list[str] = []
    for part in parts:
        if _is_too_long(join_sentences([*kept, part])):
            break
        kept.append(part)
    return kept


def within_tokens(parts: list[str], tokens: int) -> str:
    """The first sentence, and as many whole ones after it as fit."""
    totals = accumulate(map(estimate_tokens, parts))
    fitting = sum(total <= tokens for total in totals)
    return join_sentences(parts[: max(fitting, 1)])


def excerpt(article: Article) -> list[str]:
    """The opening sentences. Central ones would read badly: they lean on what came before."""
    parts = prose(article)
    if not parts:
        return []
    return within_limit(parts[:_EXCERPT_SENTENCES]) or [_cut_to_limit(parts[0])]


def prose(article: Article) -> list[str]:
    """The article's sentences without its dateline, subheadings, captions and the marks of lists and tables."""
    return list(_prose_of(article.text))


@lru_cache(maxsize=128)
def _prose_of(text: str) -> list[str]:
    parts = [_LIST_MARK.sub("", part.strip("| ")) for part in sentences(text)]
    parts = [_DATELINE.sub("", part) for part in parts]
    whole = [part for part in parts if _SENTENCE_END.search(part)]
    if len("".join(whole)) > len("".join(parts)) / 2:
        return whole
    # Thai, and articles that are lists, end no sentence with a mark.
    return [part for part in parts if part]


def _is_too_long(text: str) -> bool:
    if is_unspaced(text):
        return len(text) > MAX_UNSPACED_CHARACTERS
    return len(text.split()) > MAX_WORDS


def _cut_to_limit(sentence: str) -> str:
    if is_unspaced(sentence):
        return sentence[: MAX_UNSPACED_CHARACTERS - 1] + "…"
    return " ".join(sentence.split()[:MAX_WORDS]) + "…"
