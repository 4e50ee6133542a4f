"""A question about an edition: the passages to answer it from, and the check of a model's answer."""

from dataclasses import dataclass

from crewroom.desk.newsroom import check
from crewroom.knowledge.ranking import rank
from crewroom.knowledge.reading import split_into_passages
from crewroom.news.edition.render import byline
from crewroom.news.facts import sound_sentences
from crewroom.news.model import Article, Passage, Source
from crewroom.news.passages import closest, numbered
from crewroom.news.verify import Claim, Proof
from crewroom.text import join_sentences, one_line
from crewroom.toolkit.context import Context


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


def checked_answer(ctx: Context, draft: str, question: str, passages: list[Article]) -> Answer:
    """The draft without its invented sentences, or the best passage if none is left."""
    source = "\n".join(f"{passage.text}\n{passage.title}\n{passage.outlet}" for passage in passages)
    kept = sound_sentences(draft, f"{source}\n{question}", every_name=not ctx.model_can_judge)
    texts = [passage.text for passage in passages]
    used = [passages[place] for sentence in kept for place in closest(sentence, texts)]
    titles = {passage.url: byline(Source.of(passage)) for passage in used or passages[:1]}
    links = [(title, url) for url, title in titles.items()]
    if not kept:
        return Answer(f"Excerpt: {passages[0].text}", links, note="")

    listing = numbered([Passage(text=one_line(passage.text), url=passage.url) for passage in passages], passages)
    findings = check(ctx, [Proof(key=question, listing=listing, claims=[Claim(text=sentence) for sentence in kept])])
    is_supported = all(findings.supports(question, sentence) for sentence in kept)
    note = "" if is_supported else "The articles may not support this. Follow the link."
    return Answer(join_sentences(kept), links, note)
