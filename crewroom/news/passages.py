"""Parts of an article: an excerpt for the reader, and a brief for the model."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate

from crewroom.news.articles import Article
from crewroom.text import estimate_tokens, is_unspaced, join_sentences, key_words, sentences

MAX_WORDS = 150
MAX_UNSPACED_CHARACTERS = 250
_EXCERPT_SENTENCES = 3
_SHARE_OF_LEAD = 2 / 3
_SHORT_SENTENCE_PENALTY = 8
_DATELINE = re.compile(
    r"^(?:[A-Z]{3}[\w .,/]{0,40}(?:\([\w ]{2,20}\))?|\([\w ]{2,20}\)) ?(?:--|[—–]| - ) ?(?=[A-Z“\"])"
)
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


def brief(article: Article, tokens: int) -> str:
    """The lead, then the passages closest to the article's main theme, in their own order and within `tokens`."""
    parts = prose(article)
    chosen: list[int] = []

    def take(indexes: Iterable[int], budget: float) -> None:
        for index in indexes:
            text = " ".join(parts[taken] for taken in [*chosen, index])
            if estimate_tokens(text) > budget:
                return
            chosen.append(index)

    take(range(len(parts)), tokens * _SHARE_OF_LEAD)

    scores = _theme_scores(parts, article.title)
    after_lead = range(len(chosen), len(parts))
    take(sorted(after_lead, key=lambda index: -scores[index]), tokens)

    return join_sentences(parts[index] for index in sorted(chosen)) or article.text[: tokens // 2]


def prose(article: Article) -> list[str]:
    """The article's sentences without its dateline, subheadings, captions and table marks."""
    parts = [_DATELINE.sub("", part.strip("| ")) for part in sentences(article.text)]
    whole = [part for part in parts if _SENTENCE_END.search(part)]
    if len("".join(whole)) > len("".join(parts)) / 2:
        return whole
    # Thai, and articles that are lists, end no sentence with a mark.
    return [part for part in parts if part]


def _theme_scores(parts: list[str], title: str) -> list[float]:
    """For each sentence, how much it uses the words of the title and those that the article repeats."""
    keys_by_part = [key_words(part) for part in parts]
    weights = Counter(word for keys in keys_by_part for word in keys)
    top_weight = max(weights.values(), default=0)
    for word in key_words(title):
        weights[word] += top_weight
    return [sum(weights[word] for word in keys) / (len(keys) + _SHORT_SENTENCE_PENALTY) for keys in keys_by_part]


def _is_too_long(text: str) -> bool:
    if is_unspaced(text):
        return len(text) > MAX_UNSPACED_CHARACTERS
    return len(text.split()) > MAX_WORDS


def _cut_to_limit(sentence: str) -> str:
    if is_unspaced(sentence):
        return sentence[: MAX_UNSPACED_CHARACTERS - 1] + "…"
    return " ".join(sentence.split()[:MAX_WORDS]) + "…"
