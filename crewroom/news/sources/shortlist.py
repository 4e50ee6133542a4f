"""Which entries of a feed, a mail or a folder are worth reading for a topic."""

from datetime import UTC, datetime

from crewroom.news.model import Candidate

MAX_JUDGED = 400  # Of one source's entries. Each takes about 25 ms.
_SNIPPET_CHARACTERS = 400
# With so many entries clearly on the topic, the whole source is, and its other entries get the benefit of the doubt.
_MIN_OF_A_SUBJECT = 3
_SHARE_OF_A_SUBJECT = 0.7
_OLDEST = datetime.min.replace(tzinfo=UTC)


def shortlist(topic: str, entries: list[Candidate]) -> list[Candidate]:
    """The entries on the topic, best first, and then those that their pages must settle. With no topic, the newest."""
    from crewroom.news.relevance import Fit, has_words_of, relevance  # noqa: PLC0415  numpy is slow to import.

    entries = sorted(entries, key=lambda entry: entry.published or _OLDEST, reverse=True)
    if not topic:
        return entries
    if len(entries) > MAX_JUDGED:
        entries = sorted(entries, key=lambda entry: not has_words_of(topic, _text_of(entry)))[:MAX_JUDGED]

    judgements = relevance(topic, [_text_of(entry) for entry in entries])
    clear = sum(judgement.fit == Fit.CLEAR for judgement in judgements)
    is_on_the_subject = clear >= max(_MIN_OF_A_SUBJECT, _SHARE_OF_A_SUBJECT * len(entries))
    enough = Fit.POSSIBLE if is_on_the_subject else Fit.CLEAR

    sure = []
    unsure = []
    for entry, (fit, _score) in sorted(zip(entries, judgements, strict=True), key=lambda pair: pair[1], reverse=True):
        if fit >= enough:
            sure.append(entry)
        elif not entry.article and (fit == Fit.POSSIBLE or not entry.snippet):
            unsure.append(entry.model_copy(update={"required_topic": topic}))
    return sure + unsure


def _text_of(entry: Candidate) -> str:
    if entry.article:
        return entry.article.with_title
    return f"{entry.title}\n{entry.snippet[:_SNIPPET_CHARACTERS]}"
