"""Which entries of a feed, a mail or a folder are worth reading for a topic."""

from datetime import UTC, datetime

from crewroom.news.articles import Candidate

MAX_JUDGED = 400  # Of one source's entries. Each takes about 25 ms.
_SNIPPET_CHARACTERS = 400
_OLDEST = datetime.min.replace(tzinfo=UTC)


def shortlist(topic: str, entries: list[Candidate]) -> list[Candidate]:
    """The entries on the topic, best first, and then those that their pages must settle. With no topic, the newest."""
    from crewroom.news.stories.relevance import Fit, has_words_of, relevance  # noqa: PLC0415  numpy is slow to import.

    entries = sorted(entries, key=lambda entry: entry.published or _OLDEST, reverse=True)
    if not topic:
        return entries
    if len(entries) > MAX_JUDGED:
        entries = sorted(entries, key=lambda entry: not has_words_of(topic, _text_of(entry)))[:MAX_JUDGED]

    judged = zip(entries, relevance(topic, [_text_of(entry) for entry in entries]), strict=True)
    sure = []
    unsure = []
    for entry, (fit, _score) in sorted(judged, key=lambda pair: pair[1], reverse=True):
        if fit == Fit.CLEAR:
            sure.append(entry)
        elif not entry.article and (fit == Fit.POSSIBLE or not entry.snippet):
            unsure.append(entry.model_copy(update={"required_topic": topic}))
    return sure + unsure


def _text_of(entry: Candidate) -> str:
    if entry.article:
        return entry.article.with_title
    return f"{entry.title}\n{entry.snippet[:_SNIPPET_CHARACTERS]}"
