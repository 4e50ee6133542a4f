"""An edition, and how a model's drafts become one: only what the sources support gets in."""

import re
from typing import Any, Literal

from pydantic import AliasChoices, BaseModel, Field, ValidationError

from crewroom.news import sample
from crewroom.news.articles import Article, Line, Moment, Skip
from crewroom.news.claims import check_claim, inventions
from crewroom.news.passages import excerpt, within_limit
from crewroom.news.text import counted, join_sentences, sentences

_MAX_HEADLINE_CHARACTERS = 200


class Source(BaseModel):
    url: str
    title: str
    published: Moment | None
    outlet: str = ""


class Sentence(BaseModel):
    text: str
    verdict: Literal["supported", "doubtful", "excerpt", "edited"]
    evidence: str
    url: str


class Story(BaseModel):
    headline: str
    summary: str
    sources: list[Source]
    sentences: list[Sentence]
    note: str = ""  # For the editor: why this is an excerpt, or what was left out.

    @property
    def is_excerpt(self) -> bool:
        return all(sentence.verdict == "excerpt" for sentence in self.sentences)


class Edition(BaseModel):
    kind: Literal["edition"] = "edition"
    title: str
    intro: str
    stories: list[Story]
    skipped: list[Skip]

    @property
    def is_fiction(self) -> bool:
        return any(sample.is_sample(source.url) for story in self.stories for source in story.sources)


class Draft(BaseModel):
    """What a model wrote: a story's headline and summary, or an edition's title and intro."""

    heading: Line = Field(validation_alias=AliasChoices("headline", "title"))
    body: Line = Field(validation_alias=AliasChoices("summary", "intro"))


def as_edition(value: Any) -> Edition | None:
    """The edition in a stored result or message, if it is one."""
    try:
        return Edition.model_validate(value)
    except ValidationError:
        return None


def objections(draft: Draft, articles: list[Article], topic: str = "") -> list[str]:
    """Why a draft should go back to its writer."""
    source = _source_text(articles, topic)
    parts = [draft.heading, *within_limit(sentences(draft.body))]
    found = [
        f"Leave out {lack}, which the sources do not contain." for part in parts for lack in inventions(part, source)
    ]
    if len(parts) == 1:
        found.append("The text must be a few short, whole sentences.")
    return list(dict.fromkeys(found))


def write_story(article: Article, draft: Draft | None, reason: str = "") -> Story:
    """The draft less what the article lacks; an excerpt if nothing is left. `reason` says why there is no draft."""
    source = _source_text([article])
    checks = {part: check_claim(part, source) for part in within_limit(sentences(draft.body if draft else ""))}
    kept = [
        Sentence(
            text=part, verdict="supported" if check.supported else "doubtful", evidence=check.evidence, url=article.url
        )
        for part, check in checks.items()
        if not check.lacking
    ]
    dropped = len(checks) - len(kept)
    note = f"Left out {counted(dropped, 'sentence')} that the article does not support." if dropped else ""
    if dropped and not any(sentence.verdict == "supported" for sentence in kept):
        kept = []
    if not kept:
        kept = [Sentence(text=part, verdict="excerpt", evidence=part, url=article.url) for part in excerpt(article)]
        note = f"An excerpt, because {reason or 'the article does not support the summary'}."
        draft = None
    return Story(
        headline=_sound_heading(draft, source) or article.title or article.outlet,
        summary=join_sentences(sentence.text for sentence in kept),
        sources=[Source(url=article.url, title=article.title, published=article.published, outlet=article.outlet)],
        sentences=kept,
        note=note,
    )


def write_edition(
    topic: str, stories: list[Story], articles: list[Article], skipped: list[Skip], draft: Draft | None
) -> Edition:
    """The edition, with a plain title and intro wherever the draft has no sound one."""
    source = _source_text(articles, topic)
    parts = [part for part in within_limit(sentences(draft.body if draft else "")) if not inventions(part, source)]
    outlets = list(dict.fromkeys(article.outlet for article in articles if article.outlet))
    origin = f", from {', '.join(outlets)}" if 0 < len(outlets) <= 6 else ""
    return Edition(
        title=_sound_heading(draft, source) or f"In the news: {topic}",
        intro=join_sentences(parts) or f"{counted(len(stories), 'story', 'stories')} on {topic}{origin}.",
        stories=stories,
        skipped=skipped,
    )


def of_excerpts(articles: list[Article]) -> Edition:
    """Something to read before any model has answered."""
    stories = [write_story(article, None, "no summary was written yet") for article in articles]
    return Edition(title="The stories so far", intro="Each in its own opening words.", stories=stories, skipped=[])


def _sound_heading(draft: Draft | None, source: str) -> str:
    heading = re.sub(r"(?<=[a-z]{3})\.$", "", draft.heading) if draft else ""
    return "" if len(heading) > _MAX_HEADLINE_CHARACTERS or inventions(heading, source) else heading


def _source_text(articles: list[Article], topic: str = "") -> str:
    """An intro may also name the topic, and count the stories."""
    texts = [f"{article.text}\n{article.title}\n{article.outlet}" for article in articles]
    return "\n".join([*texts, f"{topic}\n{len(articles)}"] if topic else texts)
