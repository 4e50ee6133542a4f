"""How a model's draft becomes a story: only what the sources support gets in."""

import re
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, AliasChoices, BaseModel, ConfigDict, Field

from crewroom.news.edition.citations import Cited, cited_sentences, without_citations
from crewroom.news.edition.disagreement import disagreement
from crewroom.news.edition.model import Sentence, Story
from crewroom.news.edition.support import source_of, with_evidence
from crewroom.news.factcheck.rules import doubts, unsupported_facts
from crewroom.news.language import code_of
from crewroom.news.model import Line, Report, Source
from crewroom.news.passages import excerpt, within_limit
from crewroom.text import in_each_text, join_sentences

WHY_IT_MATTERS = "Why it matters:"  # How the writer sets that line off, in any language.
_MAX_HEADLINE_CHARACTERS = 200
_BOLD = re.compile(r"(?<![A-Za-z0-9*])(\*{2,3})(?=[^\s*])(.+?)(?<=[^\s*])\1")
_HEADING_MARK = re.compile(r"^#{1,6} ")
_WHY_LABEL = re.compile(r"(?i)why it matters ?[:：]")


def _without_markdown(text: str) -> str:
    """The text without a model's marks for bold and headings. Single asterisks stay: articles use those too."""
    return _BOLD.sub(r"\2", _HEADING_MARK.sub("", text))


PlainLine = Annotated[Line, AfterValidator(_without_markdown)]


class Draft(BaseModel):
    """What a model wrote: a story's headline and summary, or an edition's title and intro. A crew may ask for more."""

    model_config = ConfigDict(extra="allow")

    heading: PlainLine = Field(validation_alias=AliasChoices("headline", "title"))
    body: PlainLine = Field(validation_alias=AliasChoices("summary", "intro"))

    @property
    def plain_heading(self) -> str:
        """The heading without citations or a full stop, or "" if it is too long for one."""
        heading = re.sub(r"(?<=[a-z]{3})\.$", "", without_citations(self.heading))
        return heading if len(heading) <= _MAX_HEADLINE_CHARACTERS else ""


class _Parts(NamedTuple):
    summary: list[Cited]
    why_it_matters: Cited | None


def objections(draft: Draft, report: Report) -> list[str]:
    """Why a story's draft should go back to its writer. A faulty line on why it matters is only left out."""
    summary = _parts_of(draft, report).summary
    if not summary:
        return ["The text must be a few short, whole sentences."]

    texts = [draft.plain_heading, *(cited.text for cited in summary)]
    found = objections_to(texts, report.all_text, report.is_translated)
    if not found and not report.is_translated:
        findings = doubts(draft.plain_heading, report.all_text)
        for cited in summary:
            findings += doubts(cited.text, source_of(with_evidence(cited, report), report))
        found = [f"Keep to the passages: {finding}." for finding in dict.fromkeys(findings)]
    return found


def objections_to(parts: list[str], source: str, is_translated: bool = False) -> list[str]:
    """An objection to each fact in these sentences that the source lacks."""
    facts = [fact for part in parts for fact in unsupported_facts(part, source, is_translated)]
    return [f"Leave out {fact}, which the sources do not contain." for fact in dict.fromkeys(facts)]


def sound_heading(draft: Draft, source: str, is_translated: bool) -> str:
    """The draft's heading, or "" if the rules find fault with it."""
    heading = draft.plain_heading
    if unsupported_facts(heading, source, is_translated) or (not is_translated and doubts(heading, source)):
        return ""
    return heading


def before_any_invention(texts: list[str], source: str, is_translated: bool) -> int:
    """How many sentences come before the first with a fact that the source lacks. Later ones may lean on that one."""
    faulty = (index for index, text in enumerate(texts) if unsupported_facts(text, source, is_translated))
    return next(faulty, len(texts))


def write_story(report: Report, draft: Draft | None, reason: str = "") -> Story:
    """The draft up to its first invention, or else an excerpt. `reason` says why there is no draft."""
    if not draft:
        return _excerpt_story(report, reason)
    summary, why_it_matters = _parts_of(draft, report)
    count = before_any_invention([cited.text for cited in summary], report.all_text, report.is_translated)
    kept = [with_evidence(cited, report) for cited in summary[:count]]
    dropped = len(summary) - count

    # Doubtful sentences are not to be trusted alone when their writer has made up others.
    if not kept or (dropped and all(sentence.verdict == "doubtful" for sentence in kept)):
        return _excerpt_story(report, reason or "the article does not support the summary")

    story = _story(report, sound_heading(draft, report.all_text, report.is_translated), kept)
    if dropped:
        rest = f", and the {dropped - 1} after it" if dropped > 1 else ""
        story.note = f"Left out 1 sentence that the article does not support{rest}."
    elif why_it_matters:
        story.why_it_matters = _sound_sentence(why_it_matters, report, story)
    story.disagreement = disagreement(report, code_of(story.summary)) if report.others else ""

    own_fields = {name: value for name, value in (draft.model_extra or {}).items() if not hasattr(story, name)}
    return story.model_copy(update=in_each_text(own_fields, without_citations))


def _parts_of(draft: Draft, report: Report) -> _Parts:
    body = draft.body
    if body.startswith("["):  # Its marks lead their sentences, and one may stand before the label.
        body = re.sub(rf"(\[\d+\]) ({WHY_IT_MATTERS})", r"\2 \1", body)
    summary_text, *why_text = _WHY_LABEL.split(body, maxsplit=1)
    distinct = {cited.text: cited for cited in cited_sentences(summary_text)}
    texts = within_limit(list(distinct))
    summary = [distinct[text] for text in texts]
    if report.style == "brief":
        return _Parts(summary[:1], None)
    why_it_matters = cited_sentences("".join(why_text))
    return _Parts(summary, why_it_matters[0] if why_it_matters else None)


def _sound_sentence(cited: Cited, report: Report, story: Story) -> Sentence | None:
    """The sentence with its evidence, unless the rules find fault with it or the story has it already."""
    if cited.text in story.summary or unsupported_facts(cited.text, report.all_text, report.is_translated):
        return None
    sentence = with_evidence(cited, report)
    return sentence if sentence.verdict == "supported" else None


def _excerpt_story(report: Report, reason: str) -> Story:
    texts = excerpt(report)[:1] if report.style == "brief" else excerpt(report)
    opening = [Sentence(text=text, verdict="excerpt", evidence=text, url=report.url) for text in texts]
    story = _story(report, report.title, opening)
    story.note = f"An excerpt, because {reason or 'the article does not support the summary'}."
    return story


def _story(report: Report, headline: str, body: list[Sentence]) -> Story:
    update = report.update
    if update and report.is_translated and body:
        update = body[0].text  # The brief begins with the news, so this is its translation.
    return Story(
        headline=headline or report.title or report.outlet,
        summary=join_sentences(sentence.text for sentence in body),
        sources=[Source.of(report), *report.also],
        sentences=body,
        update=update,
        section=report.section,
        style=report.style,
        genre=report.genre,
        image=report.image,
        image_alt=report.image_alt,
        image_credit=report.outlet if report.image else "",
    )
