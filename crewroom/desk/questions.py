"""A question about an edition: the passages to answer it from, and the check of a model's answer."""

from dataclasses import dataclass

from crewroom.knowledge.ranking import rank
from crewroom.knowledge.reading import split_into_passages
from crewroom.news.edition.render import byline
from crewroom.news.factcheck.claims import check_claim
from crewroom.news.factcheck.rules import unsupported_facts
from crewroom.news.model import Article, Source
from crewroom.text import join_sentences, sentences


@dataclass(frozen=True)
class Answer:
    """What the editor posts."""

    text: str
    links: list[tuple[str, str]]  # Each is a title and a URL.
    note: str


def best_passages(question: str, articles: list[Article], limit: int) -> list[Article]:
    """The passages that bear on the question, best first. Each keeps its article's title and link."""
    passages = [
        Article(title=article.title, text=text, url=article.url, published=article.published, outlet=article.outlet)
        for article in articles
        for text in split_into_passages(article.text)
    ]
    texts = [f"{passage.title}. {passage.text}" for passage in passages]
    return [passages[index] for index in rank(question, texts, limit)]


def checked_answer(draft: str, question: str, passages: list[Article]) -> Answer:
    """The draft without its invented sentences, or the best passage if none is left."""
    source = "\n".join(f"{passage.text}\n{passage.title}\n{passage.outlet}" for passage in passages)
    known = f"{source}\n{question}"
    text = join_sentences(sentence for sentence in sentences(draft) if not unsupported_facts(sentence, known))

    check = check_claim(text, source)
    used = [passage for passage in passages if any(part in check.evidence for part in sentences(passage.text))]
    titles = {passage.url: byline(Source.of(passage)) for passage in used or passages[:1]}
    links = [(title, url) for url, title in titles.items()]

    if not text:
        return Answer(f"Excerpt: {passages[0].text}", links, note="")
    note = "" if check.supported else "The articles may not support this. Follow the link."
    return Answer(text, links, note)
