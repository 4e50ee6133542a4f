"""An edition's title and intro. They may say only what their writer was shown: the topic and the headlines."""

import re

from crewroom.news.edition.citations import without_citations
from crewroom.news.edition.languages import labels
from crewroom.news.edition.writing import Draft, before_any_invention, objections_to, sound_heading
from crewroom.news.factcheck.claims import check_sentence
from crewroom.news.factcheck.rules import doubts
from crewroom.news.model import Report
from crewroom.news.passages import excerpt, within_limit
from crewroom.text import join_sentences, key_words, sentences

_CLAUSE_BREAK = re.compile(r"(?:,? (?:while|whereas|während|tandis que|mientras)|, (?:and|but|und|et|y)|;) |[；，]")
_MAX_WORDS_OF_A_GREETING = 2  # Such as "Good morning", which claims nothing.


def opening_source(reports: list[Report], topic: str = "") -> str:
    """What a title and an intro are checked against: each story's headline and lead, the topic and the count."""
    lines = [line for report in reports for line in [report.title, *excerpt(report), report.outlet]]
    return "\n".join([*lines, f"newsletter {topic}", str(len(reports))])


def opening_objections(draft: Draft, reports: list[Report], topic: str) -> list[str]:
    """Why a draft should go back to its writer."""
    intro = _sentences_of(draft)
    if not intro:
        return ["The text must be a few short, whole sentences."]

    source = opening_source(reports, topic)
    texts = [draft.plain_heading, *intro]
    if _is_translated(reports):
        return objections_to(texts, source, is_translated=True)
    findings = [finding for text in texts for finding in doubts(text, source)]
    return objections_to(texts, source) or [f"Keep to the headlines: {finding}." for finding in findings]


def write_opening(topic: str, reports: list[Report], draft: Draft | None, code: str) -> tuple[str, str]:
    """The title and the intro, or plain ones wherever the draft has none that the articles support."""
    title = ""
    intro = []
    if draft:
        source = opening_source(reports, topic)
        title = sound_heading(draft, source, _is_translated(reports))
        intro = _sentences_of(draft)
        del intro[before_any_invention(intro, source, _is_translated(reports)) :]

    plain_title, plain_intro = plain_opening(topic, len(reports), code)
    return title or plain_title, join_sentences(intro) or plain_intro


def is_supported(text: str, reports: list[Report], topic: str) -> bool:
    """Whether each clause of a title or an intro is borne out by the one story that it is about.

    Against all stories at once, a clause would pass that joins the subject of one to the news of another.
    """
    sources = [opening_source([report], topic) for report in reports]
    in_headlines = key_words(" ".join(report.title for report in reports))
    for clause in (clause for sentence in sentences(text) for clause in _CLAUSE_BREAK.split(sentence)):
        keys = key_words(clause)
        shared = [len(keys & key_words(source)) for source in sources]
        if len(keys) <= _MAX_WORDS_OF_A_GREETING and not any(shared):
            continue
        source = sources[shared.index(max(shared))]
        is_mixed_up = bool((keys - key_words(source)) & in_headlines)
        if is_mixed_up or not check_sentence(clause, source).supported:
            return False
    return True


def plain_opening(topic: str, count: int, code: str) -> tuple[str, str]:
    """A title and an intro that claim nothing."""
    ending = "" if topic else "_without_topic"
    words = labels(code)
    return words[f"title{ending}"].format(topic=topic), words[f"intro{ending}"].format(topic=topic, count=count)


def _sentences_of(draft: Draft) -> list[str]:
    return within_limit(sentences(without_citations(draft.body)))


def _is_translated(reports: list[Report]) -> bool:
    return any(report.is_translated for report in reports)
