"""A whole page's summary: the parts that it is made from, and what the page supports of it."""

from collections import Counter

from crewroom.errors import RunError
from crewroom.news.facts import missing_facts, sound_sentences
from crewroom.news.model import Article
from crewroom.news.passages import excerpt
from crewroom.text import COMMON_WORDS, estimate_tokens, is_unspaced, join_sentences, one_line, stem, words

MAX_PARTS = 60  # The notes on all of them have to fit one prompt of the embedded model.
_MIN_TOPICS = 3
_MAX_TOPICS = 5


def split(text: str, tokens: int) -> list[str]:
    """Cut a text into parts of about so many tokens, at paragraphs or sentences where it can."""
    if estimate_tokens(text) <= tokens:
        return [text]
    from langchain_text_splitters import RecursiveCharacterTextSplitter  # noqa: PLC0415  LangChain is slow to import.

    size = int(tokens * len(text) / estimate_tokens(text))
    splitter = RecursiveCharacterTextSplitter(["\n", ". ", "。", " ", ""], "end", chunk_size=size, chunk_overlap=0)
    parts = splitter.split_text(text)
    if len(parts) > MAX_PARTS:
        raise RunError(f"The page has {len(text):,} characters. With this model the limit is about {size * 50:,}.")
    return parts


def supported(summary: str, article: Article) -> str:
    """The summary without each sentence that has a fact which the page lacks. If none is left, an excerpt."""
    return join_sentences(sound_sentences(summary, _source(article))) or f"Excerpt: {opening(article)}"


def opening(article: Article) -> str:
    return join_sentences(excerpt(article))


def topics(proposed: list[str], article: Article) -> list[str]:
    """The proposed topics that the page supports, and if they are too few, its most frequent words."""
    source = _source(article)
    by_stems = {}
    for topic in map(one_line, proposed):
        if topic and not missing_facts(topic, source, every_name=True):
            by_stems[" ".join(map(stem, words(topic)))] = topic

    for word in _frequent_words(article):
        if len(by_stems) >= _MIN_TOPICS:
            break
        by_stems.setdefault(stem(word), word)
    return list(by_stems.values())[:_MAX_TOPICS]


def _frequent_words(article: Article) -> list[str]:
    """The page's longer words, most frequent first. The title counts three times."""
    min_length = 2 if is_unspaced(article.text) else 5
    found = words(article.title) * 3 + words(article.text)
    counts = Counter(word for word in found if len(word) >= min_length and word not in COMMON_WORDS)
    return [word for word, _count in counts.most_common()]


def _source(article: Article) -> str:
    return f"{article.text}\n{article.title}\n{article.outlet}"
