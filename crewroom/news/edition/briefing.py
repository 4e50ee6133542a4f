"""The numbered passages that a story is written from: the best of up to four outlets, within a budget of tokens."""

import re
from collections import Counter
from functools import lru_cache
from itertools import groupby

from crewroom.news.edition.citations import without_citations
from crewroom.news.language import language_code
from crewroom.news.model import Article, Passage, Report
from crewroom.news.passages import prose
from crewroom.text import estimate_tokens, join_sentences, key_words

_MAX_OUTLETS = 4
_MIN_TOKENS_OF_AN_OUTLET = 60
_SHARE_OF_THE_FIRST = 0.45  # Of the budget, where there are other outlets.
_SHARE_OF_THE_LEAD = 2 / 3  # Of the first outlet's tokens. They go to its opening, in order.
_REPEAT = 0.65  # The share of a passage's key words that one chosen earlier has.
_SHORT_PASSAGE_PENALTY = 8
_MIN_KEY_WORDS = 4
_DECAY = 0.97  # Of a passage's score, for each one before it.
_SHARE_OF_THE_BEST = 0.5  # A passage with a lower score is not worth its tokens.
_MAX_PASSAGE_TOKENS = 90
# Such a sentence needs the one before it. In other languages sentences are taken one by one.
_LEANS_BACK = re.compile(
    r"(?i)^\W*(and|but|so|yet|however|because|that)\b|\b(he|she|they) (said|says|added|wrote|told)\b"
    r"|^\W*(\w+,? ){0,2}(he|she|they|it|his|her|their|its|this|these|those|both|such)\b"
)


def choose_passages(report: Report, tokens: int) -> list[Passage]:
    """The first outlet's lead and key passages, and then what each of the others adds."""
    others = _other_outlets(report)[: min(_MAX_OUTLETS, tokens // _MIN_TOKENS_OF_AN_OUTLET - 1) - 1]
    theme = _theme_of([report, *others])
    budget = tokens * _SHARE_OF_THE_FIRST if others else tokens

    own = texts_of(report)
    lead = _within([report.update] if report.update else [], own, budget * _SHARE_OF_THE_LEAD)
    texts = _with_the_best(lead, own, theme, budget, said=[]) or [report.text[: tokens // 2]]
    passages = [Passage(text=text, url=report.url) for text in sorted(texts, key=[report.update, *own, *texts].index)]

    for article in others:
        own = texts_of(article)
        said = [passage.text for passage in passages]
        texts = _with_the_best([], own, theme, (tokens - budget) / len(others), said)
        passages += [Passage(text=text, url=article.url) for text in sorted(texts, key=own.index)]
    return passages


def numbered(passages: list[Passage]) -> str:
    """The passages as a prompt shows them, with an empty line between outlets."""
    lines = {number: f"[{number}] {passage.text}" for number, passage in enumerate(passages, 1)}
    return "\n\n".join("\n".join(lines[number] for number in numbers) for numbers in numbers_by_outlet(passages))


def numbers_by_outlet(passages: list[Passage]) -> list[list[int]]:
    outlets = groupby(enumerate(passages, 1), lambda pair: pair[1].url)
    return [[number for number, _passage in pairs] for _url, pairs in outlets]


def texts_of(article: Article) -> list[str]:
    """The article in passages that stand alone: sentences, each with any after it that lean on it."""
    return list(_passages_from(tuple(prose(article))))


@lru_cache(maxsize=128)  # Each written sentence looks for its evidence in them.
def _passages_from(sentences: tuple[str, ...]) -> list[str]:
    texts: list[str] = []
    for sentence in map(without_citations, sentences):  # Its own footnotes would pass for our numbers.
        joined = join_sentences([*texts[-1:], sentence])
        if texts and _LEANS_BACK.search(sentence) and estimate_tokens(joined) <= _MAX_PASSAGE_TOKENS:
            texts[-1] = joined
        else:
            texts.append(sentence)
    return texts


def _other_outlets(report: Report) -> list[Article]:
    """One article of each further outlet. A column adds no facts to a report, and an agency's text counts once."""
    used: list[Article] = [report]
    for article in report.others:
        is_alike = article.genre == report.genre and language_code(article.text) == language_code(report.text)
        is_another_outlet = not article.outlet or article.outlet not in [other.outlet for other in used]
        if is_alike and is_another_outlet and not any(_is_a_copy(article, other) for other in used):
            used.append(article)
    return used[1:]


def _is_a_copy(article: Article, original: Article) -> bool:
    parts = prose(article)
    return sum(part in original.text for part in parts) > len(parts) / 2


def _theme_of(articles: list[Article]) -> Counter[str]:
    """A weight for each word: high for those of the titles, and those that the articles repeat."""
    weights = Counter(word for article in articles for part in prose(article) for word in key_words(part))
    top_weight = max(weights.values(), default=0)
    for word in key_words(" ".join(article.title for article in articles)):
        weights[word] += top_weight
    return weights


def _within(chosen: list[str], texts: list[str], budget: float) -> list[str]:
    """Add texts in their order while they fit."""
    for text in texts:
        if estimate_tokens(" ".join([*chosen, text])) > budget:
            break
        if text not in chosen:
            chosen = [*chosen, text]
    return chosen


def _with_the_best(
    chosen: list[str], texts: list[str], theme: Counter[str], budget: float, said: list[str]
) -> list[str]:
    """Add the texts that are closest to the theme and fit, but none that repeats what is chosen or `said`."""
    chosen = list(chosen)
    scores = {
        text: _score(text, theme) * _DECAY**position
        for position, text in enumerate(texts)
        if not _repeats(text, [*said, *chosen])
    }
    least = _SHARE_OF_THE_BEST * max(scores.values(), default=0)

    for text in sorted(scores, key=scores.__getitem__, reverse=True):
        fits = estimate_tokens(" ".join([*chosen, text])) <= budget
        if scores[text] > least and fits and not _repeats(text, chosen):
            chosen.append(text)
    return chosen


def _repeats(text: str, earlier: list[str]) -> bool:
    keys = key_words(text)
    return any(len(keys & key_words(other)) >= _REPEAT * len(keys) for other in earlier)


def _score(text: str, theme: Counter[str]) -> float:
    """How close a passage is to the theme. One that cannot stand alone gets nothing."""
    keys = key_words(text)
    if len(keys) < _MIN_KEY_WORDS or _LEANS_BACK.match(text):
        return 0
    return sum(theme[word] for word in keys) / (len(keys) + _SHORT_PASSAGE_PENALTY)
