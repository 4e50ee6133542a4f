"""A document's text, page by page, and its passages."""

from pathlib import PurePath

from crewroom.errors import InputError
from crewroom.knowledge.pdf import NO_TEXT, open_pdf
from crewroom.text import decode, decode_page, estimate_tokens, join_sentences, paragraphs, sentences

SUFFIXES = (".txt", ".md", ".markdown", ".html", ".htm", ".pdf")
MAX_BYTES = 20_000_000
MAX_CHARACTERS = 2_000_000
_PASSAGE_TOKENS = 130
_MAX_SENTENCE_LENGTH = 600

Passage = tuple[str, str]  # Where it is from, and its text.


def read_pages(name: str, content: bytes) -> list[str]:
    """The text of each page. Only a PDF has more than one. An InputError names the file and the cause."""
    try:
        return _read_pages(PurePath(name).suffix.lower(), content)
    except ValueError as error:
        raise InputError(f"{name[:200]} cannot be used: {error}.") from None


def passages_of(name: str, pages: list[str]) -> list[Passage]:
    """A document's passages, each with its name, and with its page if it has several."""
    passages = []
    for source, page in zip(sources_of(name, pages), pages, strict=True):
        passages += [(source, text) for text in split_into_passages(page)]
    return passages


def sources_of(name: str, pages: list[str]) -> list[str]:
    """How each page of a document is cited."""
    return [f"{name}, page {number}" for number in range(1, len(pages) + 1)] if len(pages) > 1 else [name]


def split_into_passages(text: str) -> list[str]:
    """Groups of sentences, each of which ends once it is long enough. Only a very long sentence is cut."""
    pieces = [
        sentence[start : start + _MAX_SENTENCE_LENGTH]
        for sentence in sentences(text)
        for start in range(0, len(sentence), _MAX_SENTENCE_LENGTH)
    ]
    groups: list[list[str]] = []
    for piece in pieces:
        if not groups or estimate_tokens("".join(groups[-1])) > _PASSAGE_TOKENS:
            groups.append([])
        groups[-1].append(piece)
    return [join_sentences(group) for group in groups]


def _read_pages(suffix: str, content: bytes) -> list[str]:
    if suffix not in SUFFIXES:
        raise ValueError("it is not text, Markdown, HTML or PDF")
    if len(content) > MAX_BYTES:
        raise ValueError(f"it is over the limit of {MAX_BYTES // 1_000_000} MB")

    is_pdf = suffix == ".pdf"
    pages = _pdf_pages(content) if is_pdf else [_text(content, is_html=suffix.startswith(".htm"))]
    if sum(map(len, pages)) > MAX_CHARACTERS:
        raise ValueError(f"it is over the limit of {MAX_CHARACTERS:,} characters")

    pages = ["\n".join(paragraphs(page)) for page in pages]
    if not any(pages):
        raise ValueError(NO_TEXT if is_pdf else "it has no text")
    return pages


def _text(content: bytes, is_html: bool) -> str:
    text = decode_page(content) if is_html else decode(content)
    if "\x00" in text or text.count("\ufffd") > len(text) / 20:
        raise ValueError("it is not a text file")
    if not is_html:
        return text

    from trafilatura import html2txt  # noqa: PLC0415  trafilatura is slow to import.

    return str(html2txt(text))


def _pdf_pages(content: bytes) -> list[str]:
    """The text of a PDF's pages. It stops once they are over the limit."""
    pages = []
    length = 0
    with open_pdf(content) as document:
        for page in document:
            text = " ".join(page.get_textpage().get_text_bounded().split())
            pages.append(text)
            length += len(text)
            if length > MAX_CHARACTERS:
                break
    return pages
