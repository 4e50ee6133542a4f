"""A PDF's bytes to its article."""

import re
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from itertools import dropwhile, islice, pairwise
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from crewroom.errors import FetchError
from crewroom.knowledge.pdf import NO_TEXT, open_pdf
from crewroom.news.dates import parse_date
from crewroom.news.links import outlet_of
from crewroom.news.model import MAX_ARTICLE_CHARACTERS, Article
from crewroom.text import is_unspaced, one_line, words

MAX_PAGES = 200
_BROKEN_WORD = "\x02\ufffe"  # What PDFium puts for a hyphen at the end of a line.
_SENTENCE_ENDS = tuple('.!?:。！？"”’')
_CONTENTS_LINE = re.compile(r"(\. ?){6}\d+$")
_MAX_TITLE_LENGTH = 200
_MAX_LABEL_LENGTH = 40
_HEAD_LINES = 8
_OTHER_SIZE = 1.15
_WIDE_GAP = 1.3
_SHORT_LINE = 0.7


class _Line(NamedTuple):
    text: str
    size: float
    height: float  # Above the foot of the page.


def pdf_article(content: bytes, url: str) -> Article:
    """The text of a PDF's first pages, in paragraphs. A FetchError says why there is none."""
    try:
        with open_pdf(content) as document:
            pages = _read_pages(document)
            metadata = {key: _metadata(document, key) for key in ("Title", "CreationDate")}
    except ValueError as error:
        raise FetchError(f"the PDF cannot be read: {error}") from None

    lines = _without_margins(pages)
    if not lines:
        raise FetchError(f"the PDF cannot be read: {NO_TEXT}")

    parts = _paragraphs(lines)
    title = _title(parts, metadata["Title"], url)
    return Article(
        title=title,
        text=_body(parts, title),
        url=url,
        published=_printed_date(lines) or _creation_date(metadata["CreationDate"]),
        outlet=outlet_of(url),
    )


def _metadata(document: Any, key: str) -> str:
    with suppress(UnicodeError):
        return one_line(document.get_metadata_value(key))
    return ""


def _read_pages(document: Any) -> list[list[_Line]]:
    pages = []
    length = 0
    for page in islice(document, MAX_PAGES):
        lines = _read_lines(page.get_textpage())
        pages.append(lines)
        length += sum(len(line.text) for line in lines)
        if length > MAX_ARTICLE_CHARACTERS:
            break
    return pages


def _read_lines(page: Any) -> list[_Line]:
    """A page's lines, each with the size and place of its middle character. A table of contents is left out."""
    lines = []
    start = 0
    for written in page.get_text_range()[:MAX_ARTICLE_CHARACTERS].split("\r\n"):
        # After a hyphen PDFium gives no line break, so the middle may be a line further down.
        text = one_line(written.translate(dict.fromkeys(map(ord, _BROKEN_WORD))))
        if text and not _CONTENTS_LINE.search(text):
            middle = len(written[: len(written) // 2 + 1].rstrip()) - 1
            index = min(start + max(middle, 0), page.count_chars() - 1)
            _left, bottom, _right, top = page.get_charbox(index, loose=True)
            lines.append(_Line(text, top - bottom, bottom))
        start += len(written) + len("\r\n")
    return lines


def _without_margins(pages: list[list[_Line]]) -> list[_Line]:
    """All lines but page numbers, and the headers and footers that most pages repeat."""

    def pattern(line: _Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), round(line.size)

    margins = [{*page[:2], *page[-2:]} for page in pages]
    counts = Counter(text for margin in margins for text in set(map(pattern, margin)))
    repeated = {text for text, count in counts.items() if count > max(1, len(pages) / 2)}
    return [
        line
        for page, margin in zip(pages, margins, strict=True)
        for line in page
        if line not in margin or not (line.text.isdigit() or pattern(line) in repeated)
    ]


def _paragraphs(lines: list[_Line]) -> list[_Line]:
    """Lines joined into paragraphs, each with the size of its first line."""
    gaps = sorted(abs(above.height - below.height) for above, below in pairwise(lines))
    usual_gap = gaps[len(gaps) // 4] if gaps else 0  # Up to half of the gaps may be between paragraphs.
    full_length = sorted(len(line.text) for line in lines)[len(lines) * 3 // 4]

    parts = [lines[0]]
    for above, line in pairwise(lines):
        if _ends_paragraph(above, line, usual_gap, full_length):
            parts.append(line)
        else:
            space = "" if is_unspaced(above.text) else " "
            parts[-1] = parts[-1]._replace(text=f"{parts[-1].text}{space}{line.text}")
    return parts


def _ends_paragraph(line: _Line, below: _Line, usual_gap: float, full_length: int) -> bool:
    if below.text[0].islower():
        return False
    if max(line.size, below.size) > _OTHER_SIZE * min(line.size, below.size):
        return True
    gap = line.height - below.height
    is_apart = gap < 0 or gap > _WIDE_GAP * max(usual_gap, line.size)  # Below zero, a page or column begins.
    if is_apart and line.text.endswith(_SENTENCE_ENDS):
        return True
    # Large type has few letters to a line, and goes on in the next.
    is_large = line.size > usual_gap > 0 and gap < _WIDE_GAP * line.size
    return len(line.text) < _SHORT_LINE * full_length and not is_large


def _title(parts: list[_Line], stated: str, url: str) -> str:
    """The stated title if the text has it too, since many are a file's or a template's name. Else the largest line."""
    head = parts[:_HEAD_LINES]
    opening = " ".join(words(" ".join(part.text for part in head)))
    if len(words(stated)) > 1 and " ".join(words(stated)) in opening:
        return stated

    largest = max(head, key=lambda part: round(part.size))
    if len(largest.text) <= _MAX_TITLE_LENGTH and not largest.text.endswith((".", "。")) and len(parts) > 1:
        return largest.text
    if len(words(stated)) > 1 and not re.search(r"\.\w{2,4}$", stated):
        return stated
    return unquote(PurePosixPath(urlsplit(url).path).stem)


def _body(parts: list[_Line], title: str) -> str:
    """The paragraphs, without the title and the short lines around it, such as a date or the authors."""
    head = [part for part in parts[:_HEAD_LINES] if words(part.text) != words(title)]
    opening = dropwhile(
        lambda part: len(part.text) <= _MAX_LABEL_LENGTH and not part.text.endswith(_SENTENCE_ENDS), head
    )
    return "\n".join(part.text for part in [*opening, *parts[_HEAD_LINES:]])


def _printed_date(lines: list[_Line]) -> datetime | None:
    """A date that stands on a line of its own at the top."""
    for line in lines[:_HEAD_LINES]:
        may_be_a_date = len(line.text) <= _MAX_LABEL_LENGTH and re.search(r"\d{4}", line.text)
        if may_be_a_date and (date := parse_date(line.text)):
            return date
    return None


def _creation_date(written: str) -> datetime | None:
    """The day in a PDF's own notation, such as D:20260304150000+01'00'."""
    with suppress(ValueError):
        return datetime.strptime(written.removeprefix("D:")[:8], "%Y%m%d").replace(tzinfo=UTC)
    return None
