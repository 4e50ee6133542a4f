"""A title and an intro that no model has written."""

from crewroom.news.edition.languages import labels
from crewroom.text import is_unspaced


def plain_opening(topic: str, count: int, code: str) -> tuple[str, str]:
    """A title and an intro that claim nothing."""
    ending = "" if topic else "_without_topic"
    words = labels(code)
    return words[f"title{ending}"].format(topic=topic), words[f"intro{ending}"].format(topic=topic, count=count)


def as_sentence(headline: str) -> str:
    if not headline or headline.rstrip("\"'”’」").endswith(tuple(".!?…。！？؟")):
        return headline
    return f"{headline}。" if is_unspaced(headline) else f"{headline}."
