"""How a model's drafts become an edition: only what the sources support gets in."""

import re

from pydantic import AliasChoices, BaseModel, Field

from crewroom.news.articles import Line, Report, Source
from crewroom.news.edition.languages import labels
from crewroom.news.edition.model import Edition, Sentence, Story
from crewroom.news.factcheck.claims import Check, best_passage, check_sentence, inventions
from crewroom.news.passages import excerpt, within_limit
from crewroom.text import counted, join_sentences, sentences

_MAX_HEADLINE_CHARACTERS = 200


class Draft(BaseModel):
    """What a model wrote: a story's headline and summary, or an edition's title and intro."""

    heading: Line = Field(validation_alias=AliasChoices("headline", "title"))
    body: Line = Field(validation_alias=AliasChoices("summary", "intro"))


def objections(draft: Draft, articles: list[Report], topic: str = "") -> list[str]:
    """Why a draft should go back to its writer."""
    source = _source_text(articles, topic)
    parts = [draft.heading, *within_limit(sentences(draft.body))]
    lacking = [lack for part in parts for lack in inventions(part, source, _is_translated(articles))]
    found = [f"Leave out {lack}, which the sources do not contain." for lack in lacking]
    if len(parts) == 1:
        found.append("The text must be a few short, whole sentences.")
    return list(dict.fromkeys(found))


def write_story(article: Report, draft: Draft | None, reason: str = "") -> Story:
    """The draft less what the article lacks; an excerpt if nothing is left. `reason` says why there is no draft."""
    source = _source_text([article])
    checks = {
        part: _check(part, source, article.is_translated)
        for part in within_limit(sentences(draft.body if draft else ""))
    }
    kept = [
        Sentence(
            text=part, verdict="supported" if check.supported else "doubtful", evidence=check.evidence, url=article.url
        )
        for part, check in checks.items()
        if not check.lacking
    ]
    dropped = len(checks) - len(kept)
    note = f"Left out {counted(dropped, 'sentence')} that the article does not support." if dropped else ""
    if dropped and not article.is_translated and not any(sentence.verdict == "supported" for sentence in kept):
        kept = []
    if not kept:
        kept = [Sentence(text=part, verdict="excerpt", evidence=part, url=article.url) for part in excerpt(article)]
        note = f"An excerpt, because {reason or 'the article does not support the summary'}."
        draft = None
    return Story(
        headline=_sound_heading(draft, source, article.is_translated) or article.title or article.outlet,
        summary=join_sentences(sentence.text for sentence in kept),
        sources=[Source.of(article), *article.also],
        sentences=kept,
        note=note,
        update=_update(article, kept),
    )


def marked(story: Story, article: Report) -> Story:
    """With the entailment model's verdicts in place of those that words alone gave."""
    if story.is_excerpt or article.is_translated:
        return story
    verdicts = [check_sentence(sentence.text, _source_text([article])).supported for sentence in story.sentences]
    parts = [
        sentence.model_copy(update={"verdict": "supported" if is_supported else "doubtful"})
        for sentence, is_supported in zip(story.sentences, verdicts, strict=True)
    ]
    return story.model_copy(update={"sentences": parts})


def write_opening(topic: str, articles: list[Report], draft: Draft | None, code: str) -> tuple[str, str]:
    """The title and the intro, or plain ones wherever the draft has no sound one."""
    source, is_translated = _source_text(articles, topic), _is_translated(articles)
    parts = within_limit(sentences(draft.body if draft else ""))
    title = _sound_heading(draft, source, is_translated) or labels(code)["title"].format(topic=topic)
    intro = join_sentences(part for part in parts if not inventions(part, source, is_translated))
    return title, intro or labels(code)["intro"].format(topic=topic, count=len(articles))


def of_excerpts(articles: list[Report]) -> Edition:
    """Something to read before any model has answered."""
    stories = [write_story(article, None, "no summary was written yet") for article in articles]
    return Edition(title="The stories so far", intro="Each in its own opening words.", stories=stories, skipped=[])


def _check(sentence: str, source: str, is_translated: bool) -> Check:
    """Of a translation only the numbers can be checked, so it is never more than doubtful."""
    if is_translated:
        return Check(False, best_passage(sentence, source), 0, tuple(inventions(sentence, source, is_translated)))
    return check_sentence(sentence, source, by_words_alone=True)


def _update(article: Report, written: list[Sentence]) -> str:
    """A translated story's brief begins with the news, so its first sentence stands in for the article's own."""
    return written[0].text if article.update and article.is_translated and written else article.update


def _is_translated(articles: list[Report]) -> bool:
    return any(article.is_translated for article in articles)


def _sound_heading(draft: Draft | None, source: str, is_translated: bool) -> str:
    if not draft:
        return ""
    heading = re.sub(r"(?<=[a-z]{3})\.$", "", draft.heading)
    return "" if len(heading) > _MAX_HEADLINE_CHARACTERS or inventions(heading, source, is_translated) else heading


def _source_text(articles: list[Report], topic: str = "") -> str:
    """An intro may also name the topic, and count the stories."""
    texts = [f"{article.text}\n{article.title}\n{article.outlet}" for article in articles]
    return "\n".join([*texts, f"{topic}\n{len(articles)}"] if topic else texts)
