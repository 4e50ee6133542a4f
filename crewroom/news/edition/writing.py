"""How a model's drafts become an edition: only what the sources support gets in."""

import re
from typing import Annotated

from pydantic import AfterValidator, AliasChoices, BaseModel, Field

from crewroom.news.articles import Line, Report, Source
from crewroom.news.edition.languages import labels
from crewroom.news.edition.model import Sentence, Story
from crewroom.news.factcheck.claims import best_passage, check_sentence
from crewroom.news.factcheck.rules import unsupported_facts
from crewroom.news.passages import excerpt, within_limit
from crewroom.text import counted, join_sentences, sentences

_MAX_HEADLINE_CHARACTERS = 200
_BOLD = re.compile(r"(?<![A-Za-z0-9*])(\*{2,3})(?=[^\s*])(.+?)(?<=[^\s*])\1")
_HEADING_MARK = re.compile(r"^#{1,6} ")


def _without_markdown(text: str) -> str:
    """The text without a model's marks for bold and headings. Single asterisks stay: articles use those too."""
    return _BOLD.sub(r"\2", _HEADING_MARK.sub("", text))


PlainLine = Annotated[Line, AfterValidator(_without_markdown)]


class Draft(BaseModel):
    """What a model wrote: a story's headline and summary, or an edition's title and intro."""

    heading: PlainLine = Field(validation_alias=AliasChoices("headline", "title"))
    body: PlainLine = Field(validation_alias=AliasChoices("summary", "intro"))


def objections(draft: Draft, articles: list[Report], topic: str = "") -> list[str]:
    """Why a draft should go back to its writer."""
    body = _sentences_of(draft)
    found = objections_to([draft.heading, *body], _source_text(articles, topic), _is_translated(articles))
    if not body:
        found.append("The text must be a few short, whole sentences.")
    return found


def objections_to(parts: list[str], source: str, is_translated: bool = False) -> list[str]:
    """An objection to each fact in these sentences that the source lacks."""
    facts = [fact for part in parts for fact in unsupported_facts(part, source, is_translated)]
    return [f"Leave out {fact}, which the sources do not contain." for fact in dict.fromkeys(facts)]


def write_story(article: Report, draft: Draft | None, reason: str = "") -> Story:
    """The draft less what the article lacks; an excerpt if nothing is left. `reason` says why there is no draft."""
    drafted = list(dict.fromkeys(_sentences_of(draft)))
    kept = [sentence for text in drafted if (sentence := _checked(text, article))]
    dropped = len(drafted) - len(kept)

    # Doubtful sentences are not to be trusted alone when their writer has made up others. A translation has only those.
    only_doubtful = not article.is_translated and all(sentence.verdict == "doubtful" for sentence in kept)
    if not kept or (dropped and only_doubtful):
        return _excerpt_story(article, reason or "the article does not support the summary")

    headline = _supported_heading(draft, _source_text([article]), article.is_translated)
    note = f"Left out {counted(dropped, 'sentence')} that the article does not support." if dropped else ""
    return _story(article, headline, kept, note)


def write_opening(topic: str, articles: list[Report], draft: Draft | None, code: str) -> tuple[str, str]:
    """The title and the intro, or plain ones wherever the draft has none that the articles support."""
    source = _source_text(articles, topic)
    is_translated = _is_translated(articles)
    title = _supported_heading(draft, source, is_translated)
    intro = join_sentences(part for part in _sentences_of(draft) if not unsupported_facts(part, source, is_translated))

    variant = "" if topic else "_without_topic"
    plain_title = labels(code)[f"title{variant}"].format(topic=topic)
    plain_intro = labels(code)[f"intro{variant}"].format(topic=topic, count=len(articles))
    return title or plain_title, intro or plain_intro


def marked(story: Story, article: Report) -> Story:
    """The story with the entailment model's verdicts in place of those that words alone gave."""
    if story.is_excerpt or article.is_translated:
        return story

    source = _source_text([article])
    checked = []
    for sentence in story.sentences:
        verdict = "supported" if check_sentence(sentence.text, source).supported else "doubtful"
        checked.append(sentence.model_copy(update={"verdict": verdict}))
    return story.model_copy(update={"sentences": checked})


def _sentences_of(draft: Draft | None) -> list[str]:
    return within_limit(sentences(draft.body)) if draft else []


def _checked(text: str, article: Report) -> Sentence | None:
    """The sentence with its verdict and evidence, or None if it has a fact that the article lacks."""
    source = _source_text([article])
    if article.is_translated:  # Only its numbers can be checked, so it is never more than doubtful.
        if unsupported_facts(text, source, article.is_translated):
            return None
        return Sentence(text=text, verdict="doubtful", evidence=best_passage(text, source), url=article.url)

    check = check_sentence(text, source, by_words_alone=True)
    if check.lacking:
        return None
    return Sentence(
        text=text, verdict="supported" if check.supported else "doubtful", evidence=check.evidence, url=article.url
    )


def _excerpt_story(article: Report, reason: str) -> Story:
    opening = [Sentence(text=text, verdict="excerpt", evidence=text, url=article.url) for text in excerpt(article)]
    return _story(article, article.title, opening, f"An excerpt, because {reason}.")


def _story(article: Report, headline: str, body: list[Sentence], note: str) -> Story:
    update = article.update
    if update and article.is_translated and body:
        update = body[0].text  # The brief begins with the news, so this is its translation.
    return Story(
        headline=headline or article.title or article.outlet,
        summary=join_sentences(sentence.text for sentence in body),
        sources=[Source.of(article), *article.also],
        sentences=body,
        note=note,
        update=update,
        section=article.section,
        style=article.style,
        genre=article.genre,
        image=article.image,
        image_alt=article.image_alt,
        image_credit=article.outlet if article.image else "",
    )


def _supported_heading(draft: Draft | None, source: str, is_translated: bool) -> str:
    """The draft's heading without a full stop, or "" if it is too long or has a fact that the source lacks."""
    if not draft:
        return ""
    heading = re.sub(r"(?<=[a-z]{3})\.$", "", draft.heading)
    if len(heading) > _MAX_HEADLINE_CHARACTERS or unsupported_facts(heading, source, is_translated):
        return ""
    return heading


def _is_translated(articles: list[Report]) -> bool:
    return any(article.is_translated for article in articles)


def _source_text(articles: list[Report], topic: str = "") -> str:
    """All that a draft may draw on. An intro may also name the topic, and count the stories."""
    texts = [f"{article.text}\n{article.title}\n{article.outlet}" for article in articles]
    if topic:
        texts.append(f"{topic}\n{len(articles)}")
    return "\n".join(texts)
