"""What the rules object to in a text: facts that its source lacks, and doubts. No model is asked."""

import re
from collections.abc import Iterator

from crewroom.news.factcheck.causes import invented_causes
from crewroom.news.factcheck.changes import changes
from crewroom.news.factcheck.evidence import closest_sentences, is_copied
from crewroom.news.factcheck.figures import missing_dates, missing_figures
from crewroom.news.factcheck.foreign_names import (
    missing_foreign_names,
    missing_katakana,
    swapped_countries,
    swapped_weekdays,
)
from crewroom.news.factcheck.hedges import dropped_hedges
from crewroom.news.factcheck.language import languages_of
from crewroom.news.factcheck.names import missing_names
from crewroom.news.factcheck.quotations import missing_quotations
from crewroom.news.factcheck.roles import misplaced_names
from crewroom.text import join_sentences, sentences

_LINK = re.compile(
    r"(?:\b[a-z]{2,10}://|\bwww\.)[^\s<>\"')\]]+|\b[\w-]{2,63}\.(?:com|org|net|io|example)\b[^\s,)]*", re.I
)


def unsupported_facts(text: str, source: str, is_translated: bool = False) -> list[str]:
    """The facts that the text states and the source does not, each as a phrase such as "the number 12".

    Of a text in another language, only links, numbers, dates and some names can be compared. That is noticed without
    `is_translated` too, unless the text is very short.
    """
    links = [link.rstrip(".,;") for link in _LINK.findall(text)]
    if not links and is_copied(text, source):
        return []

    prose = _LINK.sub(" ", text)
    language, source_language = languages_of(prose, source)
    found = [f"the link {link}" for link in links if "/" in link or link.lower() not in source.lower()]
    found += [f"the number {figure}" for figure in missing_figures(prose, source)]
    found += [f"the date {date}" for date in missing_dates(prose, source)]
    if language != source_language:
        names = missing_foreign_names(prose, source, language, source_language)
        found += [f"the name {name}" for name, is_sure in names if is_sure]
    elif not is_translated:
        found += [f"the name {name}" for name in missing_names(prose, source)]
        found += [f"the name {word}" for word, is_a_person in missing_katakana(prose, source) if is_a_person]
        found += [f"the quotation “{quotation}”" for quotation in missing_quotations(prose, source)]
        if not found and (closest := closest_sentences(prose, source)):
            found += changes(prose, closest[0].text, source)
    return list(dict.fromkeys(found))


def doubts(text: str, source: str) -> list[str]:
    """Reasons to mark the text and have it rewritten, each as a phrase such as "it drops the hedge “allegedly”".

    They are less sure than `unsupported_facts`, and no reason to cut it.
    """
    own_sentences = [sentence for sentence in sentences(text) if not is_copied(sentence, source)]
    return list(dict.fromkeys(doubt for sentence in own_sentences for doubt in _doubts_about(sentence, source)))


def without_unsupported_facts(text: str, source: str) -> str:
    """The text without each sentence that has a fact which the source lacks."""
    return join_sentences(sentence for sentence in sentences(text) if not unsupported_facts(sentence, source))


def _doubts_about(sentence: str, source: str) -> Iterator[str]:
    language, source_language = languages_of(sentence, source)
    if language != source_language:
        names = missing_foreign_names(sentence, source, language, source_language)
        unfound = [name for name, is_sure in names if not is_sure]
        unfound += swapped_countries(sentence, source, language, source_language)
        unfound += swapped_weekdays(sentence, source, language, source_language)
    else:
        unfound = [word for word, is_a_person in missing_katakana(sentence, source) if not is_a_person]
        for hedge in dropped_hedges(sentence, source, language):
            yield f"it drops the hedge “{hedge}”"
        for cause in invented_causes(sentence, source, language):
            yield f"it gives a cause that the source does not: “{cause}”"
        for name in misplaced_names(sentence, source, language):
            yield f"it says of {name} what the source says of someone else"
    yield from (f"it names {name}, which the source does not seem to" for name in unfound)
