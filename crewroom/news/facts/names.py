"""Names and quotations in a sentence that its source lacks. A name is known by its capitals."""

import re
from functools import lru_cache

from crewroom.language import language_of
from crewroom.news.facts.languages import words_of
from crewroom.text import COMMON_WORDS, UNSPACED, fold, sentences, stem, words

_WORD = re.compile(f"[^\\W\\d_{UNSPACED}]+")
_SAME_START = 4  # Letters.

_QUOTATION = re.compile(
    r"(?<![A-Za-z.!?])\"(?=\S)([^\"]+)\"|[“„]([^“”]+)[”“]|«([^»]+)»|「([^」]+)」|(?<!\w)['‘](\w(?:.{0,400}?\S)??)['’](?!\w)"
)
# A speech of several paragraphs is closed only in its last.
_SPEECHES = (
    re.compile(r"(?:[“„«»「]|``|''(?=\w)|(?<![A-Za-z.!?])\"(?=\S))(.+?)(?:[”“»«」\"]|''|$)", re.MULTILINE),
    re.compile(r"\"(.+?)\""),
    re.compile(r"(?<!\w)['‘`](\w.*?)(?:(?<!s)['’](?!\w)|$)", re.MULTILINE),
)
_MAX_TERM_WORDS = 4  # Up to so many words in quotes may be a term or a title, which nobody has to have said.
_OMISSION = re.compile(r"\.\.\.|…|\[.*?\]")


def missing_names(claim: str, source: str) -> list[str]:
    """Each name of several words of which the source has neither a word nor the initials."""
    runs = [run for sentence in _in_prose(claim) for run in _capitalised_runs(sentence)]
    return [" ".join(run) for run in runs if len(run) > 1 and not _has_a_word_of(run, source)]


def unknown_words(claim: str, source: str) -> list[str]:
    """Each capitalised word that the source lacks. It may be a sound other name, so ask this only with no checker."""
    if language_of(source) == "de":  # Every noun has a capital.
        return []
    found = []
    for sentence in _in_prose(claim):
        found += unknown_capitals(sentence, source)
    return found


def unknown_capitals(phrase: str, source: str) -> list[str]:
    """The words with a capital, after the first, that the source lacks."""
    named = [word for run in _capitalised_runs(phrase) for word in run]
    return [word for word in named if not phrase.startswith(word) and not _has_a_form_of(word, source)]


def _in_prose(text: str) -> list[str]:
    """The sentences that are not in Title Case, where a capital says nothing."""
    return [
        sentence
        for sentence in sentences(text)
        if any(word.islower() and len(word) > 3 and word not in COMMON_WORDS for word in _WORD.findall(sentence))
    ]


def _capitalised_runs(sentence: str) -> list[list[str]]:
    """The words with a capital that stand next to each other. An abbreviation is none."""
    runs: list[list[str]] = []
    end = None
    for token in _WORD.finditer(sentence):
        word = token[0]
        if word[0].isupper() and not word.isupper() and fold(word) not in COMMON_WORDS:
            if end is None or sentence[end : token.start()] != " ":
                runs.append([])
            runs[-1].append(word)
            end = token.end()
    return runs


def _has_a_word_of(name: list[str], source: str) -> bool:
    initials = "".join(word[0] for word in name)
    if len(initials) > 1 and re.search(rf"\b{initials}\b", source.replace(".", "")):
        return True
    return any(stem(fold(word)) in _forms_in(source) for word in name)


def _has_a_form_of(word: str, source: str) -> bool:
    """Whether the source has the word, or a name that begins like it: Fed and Federal, Japan and Japanese."""
    start = fold(word)[:_SAME_START]
    is_alike = any(name.startswith(start) or start.startswith(name) for name in _names_in(source))
    return is_alike or _has_a_word_of([word], source)


@lru_cache(maxsize=64)
def _forms_in(source: str) -> set[str]:
    return {stem(word) for word in words_of(source)}


@lru_cache(maxsize=64)
def _names_in(source: str) -> set[str]:
    return {fold(word) for word in _WORD.findall(source) if len(word) > 2 and not word.islower()} - COMMON_WORDS


def missing_quotations(claim: str, source: str) -> list[str]:
    """The claim's quotations that the source does not quote. A short term only has to be somewhere in it."""
    quotations = [next(filter(None, groups)) for groups in _QUOTATION.findall(claim)]
    if not quotations:
        return []

    written = _spaced(source)
    spoken = "".join(_spaced(" ".join(pattern.findall(source))) for pattern in _SPEECHES)

    def is_there(quotation: str) -> bool:
        is_term = len(words(quotation)) <= _MAX_TERM_WORDS or quotation.istitle()
        text = written if is_term else spoken
        parts = _OMISSION.split(quotation.removeprefix("The ") if is_term else quotation)
        return all(_spaced(part) in text for part in parts if words(part))

    return [quotation for quotation in quotations if not is_there(quotation)]


def _spaced(text: str) -> str:
    """The bare words with a space around each, so that `in` matches whole words only."""
    return f" {' '.join(words(text))} "
