"""The marks by which a writer cites passages: [3], [1, 4], [2-3] and their like."""

import re
from typing import NamedTuple

from crewroom.text import one_line, sentences

_NUMBERS = r"\d\d?(?: ?(?:[,;，、–-]|and|&) ?\d\d?){0,9}"
_MARK = re.compile(rf"(?i) ?(?:[\[【［]\^?(?:passages? |sources? )?({_NUMBERS})[\]】］]|\(passages? ({_NUMBERS})\))")
_BETWEEN_MARKS = re.compile(r"(?<=\d\]), ?(?=\[\d)")
_RANGE = re.compile(r"(\d+) ?[–-] ?(\d+)")


class Cited(NamedTuple):
    """A sentence without its marks, and the numbers that they had."""

    text: str
    numbers: list[int]


def without_citations(text: str) -> str:
    return one_line(_MARK.sub("", _BETWEEN_MARKS.sub("", text)))


def cited_sentences(text: str) -> list[Cited]:
    """A text's sentences. A mark belongs to the sentence that it follows, unless the text opens with one."""
    text = _BETWEEN_MARKS.sub("", one_line(text))
    marks_lead = bool(_MARK.match(text))
    plain = _MARK.sub("", text)

    cited = []
    starts = []
    end = 0
    for sentence in sentences(plain):
        start = max(plain.find(sentence, end), end)
        end = start + len(sentence)
        cited.append(Cited(sentence, []))
        starts.append(start)
    if not cited:
        return []

    removed = 0
    for mark in _MARK.finditer(text):
        position = mark.start() - removed
        removed += len(mark[0])
        reach = position + 1 if marks_lead else position - 1  # Over the space that follows a leading mark.
        index = max(sum(start <= reach for start in starts) - 1, 0)
        cited[index].numbers.extend(_numbers_in(mark[1] or mark[2]))
    return cited


def _numbers_in(listed: str) -> list[int]:
    numbers = {int(number) for number in re.findall(r"\d+", listed)}
    for first, last in _RANGE.findall(listed):
        numbers.update(range(int(first), int(last)))
    return sorted(numbers)
