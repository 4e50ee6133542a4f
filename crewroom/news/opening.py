"""An edition's title and intro: a model's, as far as the stories have its facts, or else one that claims nothing."""

from pydantic import BaseModel

from crewroom.news.edition.languages import labels
from crewroom.news.edition.model import Edition, OpeningPart, Story
from crewroom.news.model import PlainLine
from crewroom.news.passages import within_limit, without_citations
from crewroom.news.write import before_any_invention, sound_heading
from crewroom.text import is_unspaced, join_sentences, sentences

_HEADLINES_IN_AN_INTRO = 3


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
