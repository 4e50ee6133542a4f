"""A document's text, page by page, and its passages."""

import threading
from pathlib import PurePath

from crewroom.errors import InputError
from crewroom.text import decode, estimate_tokens, join_sentences, paragraphs, sentences

SUFFIXES = (".txt", ".md", ".markdown", ".html", ".htm", ".pdf")
MAX_BYTES = 20_000_000
MAX_CHARACTERS = 2_000_000
_PASSAGE_TOKENS = 130
_one_pdf = threading.Lock()  # PDFium is not safe from several threads.


def read_pages(name: str, content: bytes) -> list[str]:
    """Only a PDF has more than one. An InputError names the file and the cause."""
    suffix = PurePath(name).suffix.lower()
    try:
        if suffix not in SUFFIXES:
            raise ValueError("it is not text, Markdown, HTML or PDF")
        if len(content) > MAX_BYTES:
            raise ValueError(f"it is over the limit of {MAX_BYTES // 1_000_000} MB")
        pages = _pdf_pages(content) if suffix == ".pdf" else [_text(content, is_html=suffix.startswith(".htm"))]
        if sum(map(len, pages)) > MAX_CHARACTERS:
            raise ValueError(f"it is over the limit of {MAX_CHARACTERS:,} characters")
        pages = ["\n".join(paragraphs(page)) for page in pages]
        if not any(pages):
            raise ValueError("it has no text" + ". A scan needs OCR first" * (suffix == ".pdf"))
    except ValueError as error:
        raise InputError(f"{name[:200]} cannot be used: {error}.") from None
    return pages


def passages_of(name: str, pages: list[str]) -> list[tuple[str, str]]:
    """Each as its place and its text."""
    passages = []
    for number, page in enumerate(pages, 1):
        groups: list[list[str]] = [[]]
        for sentence in sentences(page):
            for start in range(0, len(sentence), 600):
                if estimate_tokens("".join(groups[-1])) > _PASSAGE_TOKENS:
                    groups.append([])
                groups[-1].append(sentence[start : start + 600])
        place = f"{name}, page {number}" if len(pages) > 1 else name
        passages += [(place, join_sentences(group)) for group in groups if group]
    return passages


def _text(content: bytes, is_html: bool) -> str:
    text = decode(content)
    if "\x00" in text or text.count("\ufffd") > len(text) / 20:
        raise ValueError("it is not a text file")
    if is_html:
        from trafilatura import html2txt  # Slow to import.

        return str(html2txt(text))
    return text


def _pdf_pages(content: bytes) -> list[str]:
    import pypdfium2

    pages: list[str] = []
    size = 0
    try:
        with _one_pdf, pypdfium2.PdfDocument(content) as document:
            for page in document:
                pages.append(" ".join(page.get_textpage().get_text_bounded().split()))
                if (size := size + len(pages[-1])) > MAX_CHARACTERS:
                    break
    except pypdfium2.PdfiumError:
        raise ValueError("it is damaged, locked with a password, or not a PDF") from None
    return pages
