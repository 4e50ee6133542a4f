"""A whole page's summary: the parts that it is made from, and what the page supports of it."""

from collections import Counter

from crewroom.errors import RunError
from crewroom.news.articles import Article
from crewroom.news.factcheck.claims import inventions, without_inventions
from crewroom.news.passages import excerpt
from crewroom.text import COMMON_WORDS, estimate_tokens, is_unspaced, join_sentences, one_line, stem, words

MAX_PARTS = 60  # The notes on all of them have to fit one prompt of the embedded model.
_FEWEST_TOPICS, _MOST_TOPICS = 3, 5


def split(text: str, tokens: int) -> list[str]:
    """At paragraphs or sentences where it can."""
    if estimate_tokens(text) <= tokens:
        return [text]
    from langchain_text_splitters import RecursiveCharacterTextSplitter  # Slow to import.

    size = int(tokens * len(text) / estimate_tokens(text))
    splitter = RecursiveCharacterTextSplitter(["\n", ". ", "。", " ", ""], "end", chunk_size=size, chunk_overlap=0)
    parts = splitter.split_text(text)
    if len(parts) > MAX_PARTS:
        raise RunError(f"The page has {len(text):,} characters. With this model the limit is about {size * 50:,}.")
    return parts


def supported(summary: str, article: Article) -> str:
    return without_inventions(summary, _source(article)) or f"Excerpt: {join_sentences(excerpt(article))}"


def topics(proposed: list[str], article: Article) -> list[str]:
    """Those proposed, and if they are too few, the page's most frequent longer words."""
    sound = [topic for topic in map(one_line, proposed) if topic and not inventions(topic, _source(article))]
    chosen = {" ".join(map(stem, words(topic))): topic for topic in sound}
    shortest = 2 if is_unspaced(article.text) else 5
    found = words(f"{article.title} " * 3 + article.text)
    for word, _ in Counter(word for word in found if len(word) >= shortest and word not in COMMON_WORDS).most_common():
        if len(chosen) < _FEWEST_TOPICS:
            chosen.setdefault(stem(word), word)
    return list(chosen.values())[:_MOST_TOPICS]


def _source(article: Article) -> str:
    return f"{article.text}\n{article.title}\n{article.outlet}"
