"""Quotations in a sentence that its source lacks, or gives only in the reporter's words."""

import re

from crewroom.text import words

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
