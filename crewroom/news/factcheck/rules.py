"""What the rules object to in a text: facts that its source lacks, and doubts. No model is asked."""

import re

from crewroom.news.factcheck.changes import changes
from crewroom.news.factcheck.evidence import closest_sentences, is_copied
from crewroom.news.factcheck.figures import missing_figures
from crewroom.news.factcheck.hedges import dropped_hedges
from crewroom.news.factcheck.language import languages_of
from crewroom.news.factcheck.names import missing_names
from crewroom.news.factcheck.quotations import missing_quotations
from crewroom.text import join_sentences, sentences

_LINK = re.compile(
    r"(?:\b[a-z]{2,10}://|\bwww\.)[^\s<>\"')\]]+|\b[\w-]{2,63}\.(?:com|org|net|io|example)\b[^\s,)]*", re.I
)


def unsupported_facts(text: str, source: str, is_translated: bool = False) -> list[str]:
    """The facts that the text states and the source does not, each as a phrase such as "the number 12".

    Of a translation, only the links and numbers can be compared.
    """
    links = [link.rstrip(".,;") for link in _LINK.findall(text)]
    if not links and is_copied(text, source):
        return []

    prose = _LINK.sub(" ", text)
    found = [f"the link {link}" for link in links if "/" in link or link.lower() not in source.lower()]
    found += [f"the number {figure}" for figure in missing_figures(prose, source)]
    if not is_translated:
        found += [f"the name {name}" for name in missing_names(prose, source)]
        found += [f"the quotation “{quotation}”" for quotation in missing_quotations(prose, source)]
        if not found and (closest := closest_sentences(prose, source)):
            found += changes(prose, closest[0].text, source)
    return list(dict.fromkeys(found))


def doubts(text: str, source: str) -> list[str]:
    """Reasons to mark the text and have it rewritten, each as a phrase such as "it drops the hedge “allegedly”".

    They are less sure than `unsupported_facts`, and no reason to cut it.
    """
    found = []
    for sentence in sentences(text):
        language, source_language = languages_of(sentence, source)
        if language == source_language and not is_copied(sentence, source):
            found += [f"it drops the hedge “{hedge}”" for hedge in dropped_hedges(sentence, source, language)]
    return list(dict.fromkeys(found))


def without_unsupported_facts(text: str, source: str) -> str:
    """The text without each sentence that has a fact which the source lacks."""
    return join_sentences(sentence for sentence in sentences(text) if not unsupported_facts(sentence, source))
