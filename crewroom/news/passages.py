"""Parts of an article: an excerpt for the reader, and a brief for the model."""

import re
from collections import Counter
from itertools import accumulate

from crewroom.news.articles import Article
from crewroom.text import estimate_tokens, is_unspaced, join_sentences, key_words, sentences

MAX_WORDS = 150
MAX_UNSPACED_CHARACTERS = 250
_EXCERPT_SENTENCES = 3
_DATELINE = re.compile(
    r"^(?:[A-Z]{3}[\w .,/]{0,40}(?:\([\w ]{2,20}\))?|\([\w ]{2,20}\)) ?(?:--|[—–]| - ) ?(?=[A-Z“\"])"
)
_SENTENCE_END = re.compile(r"[.!?。！？।؟][\"”’'»」)）]*$")


def within_limit(parts: list[str]) -> list[str]:
    """As many whole sentences, from the first, as a summary may hold."""
    kept: list[str] = []
    for part in parts:
        text = join_sentences([*kept, part])
        if len(text) > MAX_UNSPACED_CHARACTERS if is_unspaced(text) else len(text.split()) > MAX_WORDS:
            break
        kept.append(part)
    return kept


def within_tokens(parts: list[str], tokens: int) -> str:
    """As many whole sentences, from the first, as fit."""
    sizes = accumulate(map(estimate_tokens, parts))
    return join_sentences(part for part, size in zip(parts, sizes, strict=True) if size <= tokens or part is parts[0])


def excerpt(article: Article) -> list[str]:
    """The opening sentences. Central ones would read badly: they lean on what came before."""
    parts = prose(article)
    if not parts or (opening := within_limit(parts[:_EXCERPT_SENTENCES])):
        return parts and opening
    if is_unspaced(parts[0]):
        return [parts[0][: MAX_UNSPACED_CHARACTERS - 1] + "…"]
    return [" ".join(parts[0].split()[:MAX_WORDS]) + "…"]


def brief(article: Article, tokens: int) -> str:
    """The lead, then the passages closest to the article's main theme, in their own order and within `tokens`."""
    parts = prose(article)
    keys = [key_words(part) for part in parts]
    weight = Counter(word for found in keys for word in found)
    weight.update(dict.fromkeys(key_words(article.title), max(weight.values(), default=0)))
    chosen: list[int] = []

    def take(places: list[int], budget: float) -> None:
        for place in places:
            if estimate_tokens(" ".join(parts[index] for index in [*chosen, place])) > budget:
                return
            chosen.append(place)

    take(list(range(len(parts))), tokens * 2 / 3)
    rest = range(len(chosen), len(parts))
    take(sorted(rest, key=lambda place: -sum(weight[word] for word in keys[place]) / (len(keys[place]) + 8)), tokens)
    return join_sentences(parts[place] for place in sorted(chosen)) or article.text[: tokens // 2]


def prose(article: Article) -> list[str]:
    """The article's sentences without its dateline, subheadings, captions and table marks."""
    parts = [_DATELINE.sub("", part.strip("| ")) for part in sentences(article.text)]
    whole = [part for part in parts if _SENTENCE_END.search(part)]
    # Thai, and articles that are lists, end no sentence with a mark.
    return whole if len("".join(whole)) > len("".join(parts)) / 2 else list(filter(None, parts))
