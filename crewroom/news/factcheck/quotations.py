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
_LONGEST_TERM = 4  # Up to so many words in quotes may be a term or a title, which nobody has to have said.


def missing_quotations(claim: str, source: str) -> list[str]:
    quotations = [next(filter(None, groups)) for groups in _QUOTATION.findall(claim)]
    if not quotations:
        return []
    written = _spaced(source)
    spoken = "".join(_spaced(" ".join(pattern.findall(source))) for pattern in _SPEECHES)

    def is_there(quotation: str) -> bool:
        is_term = len(words(quotation)) <= _LONGEST_TERM or quotation.istitle()
        parts = [part for part in re.split(r"\.\.\.|…|\[.*?\]", quotation) if words(part)]
        return all(_spaced(part) in (written if is_term else spoken) for part in parts)

    return [quotation for quotation in quotations if not is_there(quotation)]


def _spaced(text: str) -> str:
    return f" {' '.join(words(text))} "
