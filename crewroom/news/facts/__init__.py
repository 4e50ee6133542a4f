"""What code checks better than a model: that a text's numbers, dates, quotations, links and names are in its source."""

import re

from crewroom.news.facts.figures import missing_dates, missing_figures
from crewroom.news.facts.languages import is_in, language_of_claim
from crewroom.news.facts.names import missing_names, missing_quotations, unknown_words
from crewroom.text import sentences

_LINK = re.compile(
    r"(?:\b[a-z]{2,10}://|\bwww\.)[^\s<>\"')\]]+|\b[\w-]{2,63}\.(?:com|org|net|io|example)\b[^\s,)]*", re.I
)


def missing_facts(text: str, source: str, language: str = "", *, every_name: bool = False) -> list[str]:
    """The facts that the text states and the source does not, each as a phrase such as "the number 12".

    Of a translation, only links, numbers and dates are compared. Give its `language` if the text is too short to tell.
    `every_name` also objects to names of one word, for a text that no checker will read.
    """
    links = [link.rstrip(".,;") for link in _LINK.findall(text)]
    if not links and text in sentences(source):
        return []

    prose = _LINK.sub(" ", text)
    language = language or language_of_claim(prose, source)
    found = [f"the link {link}" for link in links if "/" in link or link.lower() not in source.lower()]
    found += [f"the number {figure}" for figure in missing_figures(prose, language, source)]
    found += [f"the date {date}" for date in missing_dates(prose, language, source)]
    if is_in(source, language):
        names = missing_names(prose, source)
        if every_name:
            names += [word for word in unknown_words(prose, source) if word not in " ".join(names)]
        found += [f"the name {name}" for name in names]
        found += [f"the quotation “{quotation}”" for quotation in missing_quotations(prose, source)]
    return list(dict.fromkeys(found))


def objections_to(texts: list[str], source: str, *, every_name: bool = False) -> list[str]:
    """An objection to each fact in the parts of one draft that the source lacks."""
    language = language_of_claim(" ".join(texts), source)
    parts = [sentence for text in texts for sentence in sentences(text)]
    facts = [fact for part in parts for fact in missing_facts(part, source, language, every_name=every_name)]
    return [f"Leave out {fact}, which the sources do not contain." for fact in dict.fromkeys(facts)]


def sound_sentences(text: str, source: str, *, every_name: bool = False) -> list[str]:
    """The text's sentences, but for those with a fact that the source lacks."""
    language = language_of_claim(text, source)
    return [part for part in sentences(text) if not missing_facts(part, source, language, every_name=every_name)]
