"""An article as numbered passages: which bear on something, how a prompt shows them, and how a writer cites them."""

import math
import re
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import groupby
from textwrap import wrap
from typing import NamedTuple

from crewroom.news.links import outlet_of
from crewroom.news.model import Article, Passage
from crewroom.text import estimate_tokens, is_unspaced, join_sentences, key_words, one_line, paragraphs, sentences

MAX_WORDS = 150
MAX_UNSPACED_CHARACTERS = 250
_EXCERPT_SENTENCES = 3
_PASSAGE_TOKENS = 80
_MAX_PASSAGE_CHARACTERS = 700  # For a text that ends no sentence.
_MAX_OUTLETS = 4
_TOKENS_OF_AN_OUTLET = 150  # With less for each, fewer outlets are used.
_WEIGHT_ONCE_COVERED = 0.3
_SHARE_OF_THE_ONE_BEFORE = 0.15
_SHARE_OF_THE_ONE_AFTER = 0.1
GAP = " … "  # Between the passages of a sentence's evidence.
_PLACE = r"[A-Z]{3}[A-Z ./]{0,40}(?:,(?:(?! [a-z])[\w .,]){1,25})?"  # "NASA said the five —" is none.
_DATELINE = re.compile(rf"^(?:{_PLACE}(?:\([\w ]{{2,20}}\))?|\([\w ]{{2,20}}\)) ?(?:--|[—–]| - ) ?(?=[A-Z“\"])")
_LIST_MARK = re.compile(r"^[-*•] ")
_SENTENCE_END = re.compile(r"[.!?。！？।؟][\"”’'»」)）]*$")

_NUMBERS = r"\d\d?(?: ?(?:[,;，、–-]|and|&) ?\d\d?){0,9}"
_MARK = re.compile(rf"(?i) ?(?:[\[【［]\^?(?:passages? |sources? )?({_NUMBERS})[\]】］]|\(passages? ({_NUMBERS})\))")
_BETWEEN_MARKS = re.compile(r"(?<=\d\]), ?(?=\[\d)")
_RANGE = re.compile(r"(\d+) ?[–-] ?(\d+)")


def passages_of(article: Article) -> list[Passage]:
    """Its paragraphs, with long ones in parts. A list or a table stays with the line that introduces it."""
    texts: list[str] = []
    table_heading = ""
    for line in map(without_citations, paragraphs(article.text)):  # Its own footnotes would pass for our numbers.
        is_row = line.startswith("|")
        table_heading = (table_heading or line) if is_row else ""
        if not any(map(str.isalnum, line)):
            continue
        for index, part in enumerate([line] if is_row else sentences(line)):
            goes_on = bool(index or is_row or _LIST_MARK.match(line))
            if texts and goes_on and estimate_tokens(texts[-1] + part) <= _PASSAGE_TOKENS:
                texts[-1] = join_sentences([texts[-1], part])
            else:
                texts.append(f"{table_heading} {part}" if is_row and part != table_heading else part)
    return [Passage(text=part, url=article.url) for text in texts for part in _in_parts(text)]


def _in_parts(text: str) -> list[str]:
    return [text] if len(text) <= _MAX_PASSAGE_CHARACTERS else wrap(text, _MAX_PASSAGE_CHARACTERS)


def pick(texts: list[str], about: str, tokens: float, opening_tokens: float = 0) -> list[int]:
    """The places of the texts that bear most on something and fit, in their order.

    The opening comes first: it says who and what the rest is about. Then come the texts with the rarest words of
    `about`, and their neighbours, which say whom "he" or "the plan" means.
    """
    sizes = [estimate_tokens(text) for text in texts]
    wanted = key_words(about)
    shared = [key_words(text) & wanted for text in texts]
    frequencies = Counter(word for found in shared for word in found)
    weights = {word: math.log(1 + len(texts) / count) for word, count in frequencies.items()}
    as_neighbour: dict[int, float] = defaultdict(float)

    def worth(place: int) -> float:
        return sum(weights[word] for word in shared[place])

    chosen: list[int] = []
    used = 0
    left = list(range(len(texts)))
    while left:
        is_opening = not chosen or used < opening_tokens
        best = left[0] if is_opening else max(left, key=lambda place: worth(place) + as_neighbour[place])
        if chosen and used + sizes[best] > tokens:
            break  # What else would fit is mostly captions and other scraps.
        chosen.append(best)
        left.remove(best)
        used += sizes[best]
        as_neighbour[best - 1] += _SHARE_OF_THE_ONE_BEFORE * worth(best)
        as_neighbour[best + 1] += _SHARE_OF_THE_ONE_AFTER * worth(best)
        for word in shared[best]:
            weights[word] *= _WEIGHT_ONCE_COVERED
    return sorted(chosen)


def pick_passages(articles: list[Article], about: str, tokens: int, share_of_openings: float = 0.5) -> list[Passage]:
    """Passages of up to four articles. The first gets a double share, and none repeats an earlier one's words."""
    articles = articles[: min(_MAX_OUTLETS, max(1, tokens // _TOKENS_OF_AN_OUTLET))]
    chosen: list[Passage] = []
    for index, article in enumerate(articles):
        known = {passage.text for passage in chosen}
        own = [passage for passage in passages_of(article) if passage.text not in known]
        room = tokens - sum(estimate_tokens(passage.text) for passage in chosen)
        share = room / (len(articles) - index) if index else 2 * room / (len(articles) + 1)
        chosen += [
            own[place] for place in pick([passage.text for passage in own], about, share, share_of_openings * share)
        ]
    return chosen


def numbered(passages: list[Passage], articles: list[Article]) -> str:
    """The passages as a prompt shows them, under their outlets and dates."""
    by_link = {article.url: article for article in articles}
    blocks = []
    for url, pairs in groupby(enumerate(passages, 1), lambda pair: pair[1].url):
        lines = [f"[{number}] {passage.text}" for number, passage in pairs]
        blocks.append("\n".join([f"From {origin(by_link[url])}: {by_link[url].title}", *lines]))
    return "\n\n".join(blocks)


def origin(article: Article) -> str:
    """Its outlet, date and genre, and any correction, as a prompt gives them."""
    day = f"{article.published:%Y-%m-%d}" if article.published else "undated"
    note = f", with the publisher's later note, which outranks the text: “{article.note}”" if article.note else ""
    return f"{article.outlet or outlet_of(article.url) or 'a saved page'}, {day}, {article.genre}{note}"


def closest(claim: str, texts: list[str]) -> list[int]:
    """The places of a claim's evidence: the text with most of its key words, and a second if that adds two."""
    wanted = key_words(claim)
    keys = [key_words(text) for text in texts]
    chosen = []
    for least in (1, 2):
        ranks = [(len(wanted & own), -len(own)) for own in keys]
        if ranks and max(ranks)[0] >= least:
            chosen.append(ranks.index(max(ranks)))
            wanted -= keys[chosen[-1]]
    return chosen


def best_passage(claim: str, source: str) -> str:
    """The one or two sentences that share most with the claim, in their order."""
    texts = sentences(source)
    places = sorted(closest(claim, texts))
    are_apart = len(places) == 2 and places[1] - places[0] > 1
    return (GAP.join if are_apart else join_sentences)(texts[place] for place in places)


def within_limit(parts: list[str]) -> list[str]:
    """As many whole sentences, from the first, as a summary may hold."""
    kept: list[str] = []
    for part in parts:
        if _is_too_long(join_sentences([*kept, part])):
            break
        kept.append(part)
    return kept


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


class Cited(NamedTuple):
    """A sentence without its marks, and the numbers that they had."""

    text: str
    numbers: list[int]


def without_citations(text: str) -> str:
    return one_line(_MARK.sub("", _BETWEEN_MARKS.sub("", text)))


def cited_sentences(text: str) -> list[Cited]:
    """A text's sentences. A mark belongs to the sentence that it follows, unless the text opens with one."""
    text = _BETWEEN_MARKS.sub("", one_line(text))
    marks_lead = bool(_MARK.match(text))
    plain = _MARK.sub("", text)

    cited = []
    starts = []
    end = 0
    for sentence in sentences(plain):
        start = max(plain.find(sentence, end), end)
        end = start + len(sentence)
        cited.append(Cited(sentence, []))
        starts.append(start)
    if not cited:
        return []

    removed = 0
    for mark in _MARK.finditer(text):
        position = mark.start() - removed
        removed += len(mark[0])
        reach = position + 1 if marks_lead else position - 1  # Over the space that follows a leading mark.
        index = max(sum(start <= reach for start in starts) - 1, 0)
        cited[index].numbers.extend(_numbers_in(mark[1] or mark[2]))
    return cited


def _numbers_in(listed: str) -> list[int]:
    numbers = {int(number) for number in re.findall(r"\d+", listed)}
    for first, last in _RANGE.findall(listed):
        numbers.update(range(int(first), int(last)))
    return sorted(numbers)
