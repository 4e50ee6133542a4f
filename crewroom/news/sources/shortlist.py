"""Which entries of feeds, mails and folders are worth reading for a topic, where there are too many to read all."""

from datetime import UTC, datetime

from crewroom.news.model import Candidate

MAX_JUDGED = 400  # Each takes about 25 ms.
_SNIPPET_CHARACTERS = 400
_OLDEST = datetime.min.replace(tzinfo=UTC)


def shortlist(topic: str, entries: list[Candidate], room: int | None = None) -> list[Candidate]:
    """As many as there is `room` for, or else those on the topic. The nearest come first, or the newest."""
    entries = sorted(entries, key=lambda entry: entry.published or _OLDEST, reverse=True)
    if not topic or len(entries) <= (room or 0):
        return entries[:room]

    from crewroom.news.relevance import Fit, has_words_of, relevance  # noqa: PLC0415  numpy is slow to import.

    if len(entries) > MAX_JUDGED:
        entries = sorted(entries, key=lambda entry: not has_words_of(topic, _text_of(entry)))[:MAX_JUDGED]
    judgements = relevance(topic, [_text_of(entry) for entry in entries])
    ranked = sorted(zip(entries, judgements, strict=True), key=lambda pair: pair[1], reverse=True)
    return [entry for entry, judgement in ranked if room or judgement.fit == Fit.CLEAR][:room]


def _text_of(entry: Candidate) -> str:
    if entry.article:
        return entry.article.with_title
    return f"{entry.title}\n{entry.snippet[:_SNIPPET_CHARACTERS]}"
