"""What a writer is given, and how drafts become stories and an opening: no fact that the passages lack gets in."""

import re
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict

from crewroom.language import language_of
from crewroom.news.edition.languages import labels, name_of
from crewroom.news.edition.model import Edition, OpeningPart, Sentence, Story
from crewroom.news.facts import missing_facts
from crewroom.news.model import Passage, PlainLine, Report, Source
from crewroom.news.passages import (
    GAP,
    Cited,
    cited_sentences,
    closest,
    excerpt,
    numbered,
    pick_passages,
    within_limit,
    without_citations,
)
from crewroom.text import in_each_text, is_unspaced, join_sentences, sentences

Length = Annotated[Literal["short", "medium", "long"], BeforeValidator(lambda given: str(given).lower())]

_SIZES = {"short": "one sentence", "medium": "two or three sentences", "long": "four or five sentences"}
_PASSAGE_TOKENS = {"short": 400, "medium": 650, "long": 1000}
_MAX_HEADLINE_CHARACTERS = 200

_HEADLINES_IN_AN_INTRO = 3


class Voice(BaseModel):
    """How an edition is to be written. `language` is a code, and empty until it is asked for or worked out."""

    language: str
    length: Length = "medium"
    why_it_matters: bool = False
    brief: str = ""


class Assignment(BaseModel):
    """A story to write. A crew file's prompt names the fields from `listing` on."""

    report: Report
    voice: Voice
    passages: list[Passage]
    listing: str  # The passages, numbered from 1.
    language: str  # By name.
    size: str
    advice: str  # From the editor: the angle, and at the desk what to change.

    @classmethod
    def of(cls, report: Report, voice: Voice, advice: str = "") -> "Assignment":
        if report.style == "brief":
            voice = voice.model_copy(update={"length": "short", "why_it_matters": False})
        about = f"{report.title} {report.angle} {report.update} {advice}"
        # A column adds no facts to a report.
        articles = [article for article in report.articles if article.genre in (report.genre, "news")]
        passages = pick_passages(articles, about, _PASSAGE_TOKENS[voice.length])
        news = f"Readers know the story already, so open with what is new. {report.update}" if report.is_update else ""
        return cls(
            report=report,
            voice=voice,
            passages=passages,
            listing=numbered(passages, articles),
            language=name_of(voice.language),
            size=_SIZES[voice.length],
            advice=" ".join(filter(None, [report.angle, news, advice])),
        )


class Draft(BaseModel):
    """What a model wrote. A crew may ask for more fields."""

    model_config = ConfigDict(extra="allow")

    headline: PlainLine
    summary: PlainLine
    why_it_matters: PlainLine | None = None


def write_story(assignment: Assignment, draft: Draft | None, reason: str = "") -> Story:
    """The draft up to its first invention, or else an excerpt. `reason` says why there is no draft.

    All that the model wrote is doubtful until the checker has cleared it.
    """
    report = assignment.report
    language = assignment.voice.language
    source = without_numbers(assignment.listing)
    distinct = {cited.text: cited for cited in cited_sentences(draft.summary if draft else "")}
    texts = within_limit(list(distinct))[: 1 if report.style == "brief" else None]
    count = before_any_invention(texts, source, language)
    if not draft or not count:
        return excerpt_story(report, reason or "the article does not support the summary")

    story = story_of(report, [_with_evidence(distinct[text], assignment) for text in texts[:count]])
    if count < len(texts):  # A writer who invents is not trusted with the headline or the reason either.
        rest = f", and the {len(texts) - count - 1} after it" if len(texts) - count > 1 else ""
        story.note = f"Left out 1 sentence that the article does not support{rest}."
    else:
        if headline := sound_heading(draft.headline, source, language):
            story = story.with_headline(headline, is_doubtful=True)
        if assignment.voice.why_it_matters:
            story.why_it_matters = _why_it_matters(draft, assignment, story)
    if report.is_update:
        story.update = _what_is_new(story.sentences[0], language)

    own_fields = {name: value for name, value in (draft.model_extra or {}).items() if not hasattr(story, name)}
    return story.model_copy(update=in_each_text(own_fields, without_citations))


def excerpt_story(report: Report, reason: str) -> Story:
    texts = excerpt(report)[: 1 if report.style == "brief" else None]
    story = story_of(report, [Sentence(text=text, verdict="excerpt", evidence=text, url=report.url) for text in texts])
    story.note = f"An excerpt, because {reason}."
    return story


def story_of(report: Report, body: list[Sentence]) -> Story:
    """These sentences under the article's own headline."""
    return Story(
        headline=report.title or report.outlet,
        summary=join_sentences(sentence.text for sentence in body),
        sources=[Source.of(report), *report.also],
        sentences=body,
        update=report.update,
        earlier=report.earlier,
        section=report.section,
        style=report.style,
        genre=report.genre,
        image=report.image,
        image_alt=report.image_alt,
        image_credit=report.outlet if report.image else "",
    )


def sound_heading(written: str, source: str, language: str) -> str:
    """A headline or a title without citations or a full stop. Empty if it is too long, or has an invented fact."""
    heading = re.sub(r"(?<=[a-z]{3})\.$", "", without_citations(written))
    return "" if len(heading) > _MAX_HEADLINE_CHARACTERS or missing_facts(heading, source, language) else heading


def before_any_invention(texts: list[str], source: str, language: str) -> int:
    """How many sentences come before the first with a fact that the source lacks. Later ones may lean on that one."""
    faulty = (index for index, text in enumerate(texts) if missing_facts(text, source, language))
    return next(faulty, len(texts))


def without_numbers(listing: str) -> str:
    """Passages as a source of facts, in which their own numbers are none."""
    return "\n".join(map(without_citations, listing.split("\n")))


def _why_it_matters(draft: Draft, assignment: Assignment, story: Story) -> Sentence | None:
    """The line, unless it has an invented fact or only repeats the summary."""
    language = assignment.voice.language
    parts = cited_sentences((draft.why_it_matters or "").removeprefix(labels(language)["why_it_matters"]))
    if not parts or parts[0].text in story.summary:
        return None
    line = Cited(join_sentences(part.text for part in parts), [number for part in parts for number in part.numbers])
    if missing_facts(line.text, without_numbers(assignment.listing), language):
        return None
    return _with_evidence(line, assignment)


def _with_evidence(cited: Cited, assignment: Assignment) -> Sentence:
    """The sentence with the passages that it cites. If it cites none, those that share most with it stand in."""
    passages = assignment.passages
    numbers = [number for number in dict.fromkeys(cited.numbers) if 0 < number <= len(passages)]
    places = [number - 1 for number in numbers] or closest(cited.text, [passage.text for passage in passages]) or [0]
    urls = list(dict.fromkeys(passages[place].url for place in places))
    evidence = GAP.join(passages[place].text for place in places)
    return Sentence(
        text=cited.text, verdict="doubtful", evidence=evidence, url=urls[0], other_urls=urls[1:], cites=numbers
    )


def _what_is_new(first: Sentence, language: str) -> str:
    """The source's own words for an update, which opens with its news. A translation quotes none."""
    passage = first.evidence.partition(GAP)[0]
    return passage if language_of(passage, language) == language else ""


class Opening(BaseModel):
    """What a model wrote."""

    title: PlainLine
    intro: PlainLine


def with_opening(edition: Edition, draft: Opening | None, topic: str, source: str) -> Edition:
    """The edition under the draft, which is doubtful until it is checked. What is missing is made by code."""
    title = ""
    intro = []
    if draft:
        title = sound_heading(draft.title, source, edition.language)
        intro = within_limit(sentences(without_citations(draft.intro)))
        del intro[before_any_invention(intro, source, edition.language) :]

    written: dict[OpeningPart, str] = {"title": title, "intro": join_sentences(intro)}
    plain_title, plain_intro = plain_opening(topic, len(edition.stories), edition.language)
    # The articles' own headlines need no check. A model's may yet be marked.
    own = [as_sentence(_own_headline(story)) for story in edition.stories[:_HEADLINES_IN_AN_INTRO]]
    opening = {
        "title": title or plain_title,
        "intro": written["intro"] or join_sentences(filter(None, own)) or plain_intro,
    }
    return edition.model_copy(update=opening).with_doubts([part for part in written if written[part]])


def _own_headline(story: Story) -> str:
    """The article's headline, unless it gives a view or an advertiser's claim, which would pass for ours."""
    return story.sources[0].title if story.genre == "news" else ""


def plain_opening(topic: str, count: int, code: str) -> tuple[str, str]:
    """A title and an intro that claim nothing."""
    ending = "" if topic else "_without_topic"
    words = labels(code)
    return words[f"title{ending}"].format(topic=topic), words[f"intro{ending}"].format(topic=topic, count=count)


def as_sentence(headline: str) -> str:
    if not headline or headline.rstrip("\"'”’」").endswith(tuple(".!?…。！？؟")):
        return headline
    return f"{headline}。" if is_unspaced(headline) else f"{headline}."
