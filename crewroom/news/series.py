"""What a series has told, beside today's candidates. Code knows the same text; the editor, the same event."""

from crewroom.news.choose import Found
from crewroom.news.model import Skip, Told
from crewroom.news.passages import prose


def without_repeats(found: list[Found], told: list[Told]) -> tuple[list[Found], list[Skip]]:
    """The candidates but for the texts that were told already. One that has grown since says what was added."""
    known = [(story, set(prose(article))) for story in told for article in story.articles]
    kept = []
    repeats = []
    for one in found:
        own = prose(one.article)
        same = [(story, parts) for story, parts in known if len(parts.intersection(own)) > len(own) / 2]
        added = [part for part in own if not any(part in parts for _story, parts in same)]
        if not same or (one.picked_for and not one.is_named):
            kept.append(one)
        elif added:
            kept.append(one.model_copy(update={"added": added, "told_in": same[0][0].as_source}))
        else:
            repeats.append(Skip(url=one.article.url, reason=repeat_of(same[0][0])))
    return kept, repeats


def repeat_of(story: Told) -> str:
    return f"a repeat of “{story.headline}”, which this series has told"


def nearest_told(told: list[Told], found: list[Found], count: int) -> list[Told]:
    """So many of the told stories: those nearest to a candidate in meaning, or with no model for that the latest."""
    from crewroom.models.local.embeddings import embed  # noqa: PLC0415  numpy is slow to import.

    if len(told) <= count:
        return told
    earlier = embed([f"{story.headline}\n{story.summary}" for story in told])
    todays = embed([one.article.with_title for one in found])
    if earlier is None or todays is None:
        return told[:count]
    nearest = (-(earlier @ todays.T).max(axis=1)).argsort()[:count]
    return [told[place] for place in sorted(nearest)]
