"""The candidates as the editor sees them, beside what the series has told, and the check of its answer."""

from collections import Counter

from pydantic import BaseModel, computed_field

from crewroom.news.model import Article, Line, Skip, Source, Style, Told
from crewroom.news.passages import origin, prose
from crewroom.text import counted, is_unspaced, join_sentences, one_line

_OPENING_CHARACTERS = 260
_LABEL_CHARACTERS = 80


class Slot(BaseModel):
    """Room for stories: a section, or with no title a whole edition."""

    title: str
    topic: str
    limit: int
    style: Style
    failure: str = ""  # Why it has no candidates.


class Found(BaseModel):
    """An article that may become a story."""

    article: Article
    sections: list[str]  # The titles of the slots that found it.
    picked_for: list[str] = []  # Of those for which the person named its link.
    is_entry: bool = False  # See Candidate.
    is_named: bool = False
    added: list[str] = []  # If the series has told this very text, the sentences that it has gained since.
    told_in: Source | None = None  # And the story in which it did.


class Candidates(BaseModel):
    """All that the editor chooses by. A crew file's prompt names `request`, `brief`, `taste` and the properties."""

    request: str  # In the person's words.
    topic: str
    brief: str  # With the series' standing rules.
    taste: str = ""  # The latest decisions at the desk.
    slots: list[Slot]
    found: list[Found]
    told: list[Told]
    skipped: list[Skip]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def room(self) -> str:
        """How many stories are wanted, and under which headings."""
        lines = []
        for slot in (slot for slot in self.slots if not slot.failure):
            count = f"up to {counted(slot.limit, 'story', 'stories')}"
            lines.append(f"the section “{slot.title}” ({slot.topic or 'any topic'}), {count}" if slot.title else count)
        return "; ".join(lines)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def earlier(self) -> str:
        """What the series has told."""
        lines = [
            f"\n{number}. {one.day or 'Earlier'}: {one.headline}. {one.summary}"
            for number, one in enumerate(self.told, 1)
        ]
        return "".join(lines) or "nothing"

    @computed_field  # type: ignore[prop-decorator]
    @property
    def listing(self) -> str:
        return "\n".join(_entry(number, found) for number, found in enumerate(self.found, 1))


class Pitch(BaseModel):
    """One story of the editor's choice."""

    articles: list[int]  # Numbers of candidates, the best report first.
    angle: Line = ""
    section: str | None = None
    updates: int | None = None  # The number of the earlier story that it moves on from.
    update: str = ""  # The sentence that is new. Only the keyless choice gives one.


class Choice(BaseModel):
    """The editor's answer: stories, best first."""

    stories: list[Pitch]
    note: Line | None = None  # Why there are few, or none.
    reasons: dict[int, str] = {}  # Why the keyless choice left out a candidate.
    is_keyless: bool = False


def objections(choice: Choice, candidates: Candidates) -> list[str]:
    """Object to a choice that names an unknown article or section, or one article twice."""
    numbers = [number for story in choice.stories for number in set(story.articles)]
    found = [f"There is no article {number}." for number in numbers if not 1 <= number <= len(candidates.found)]
    found += [f"Article {number} is in two stories." for number, count in Counter(numbers).items() if count > 1]
    if not all(story.articles for story in choice.stories):
        found.append("Each story needs an article.")
    if titles := [slot.title.casefold() for slot in candidates.slots if slot.title]:
        named = [story.section for story in choice.stories if story.section]
        found += [f"There is no section “{title}”." for title in named if title.casefold() not in titles]
    return found


def _entry(number: int, found: Found) -> str:
    article = found.article
    facts = [origin(article)]
    if article.labels:
        facts.append(f"labelled “{article.labels[:_LABEL_CHARACTERS]}”")
    if any(found.sections):
        facts.append(f"found for {', '.join(found.sections)}")
    if found.picked_for:
        facts.append("named by the publisher, so it will be told")
    if found.added:
        facts.append("told before, and this was added since")

    opening = one_line(join_sentences(found.added or prose(article)))
    length = _OPENING_CHARACTERS // 2 if is_unspaced(opening) else _OPENING_CHARACTERS
    cut = f"{opening[:length]}…" if len(opening) > length else opening
    return f"[{number}] {article.title or 'Untitled'}\nFrom {'; '.join(facts)}: {cut}"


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
