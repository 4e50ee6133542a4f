"""A saved mail (.eml) as candidates: its own text, and the articles that it links to."""

import re
from email import message_from_bytes, policy
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.parser import BytesHeaderParser
from email.utils import parseaddr
from itertools import takewhile
from textwrap import shorten

from crewroom.errors import FetchError
from crewroom.news.dates import parse_date
from crewroom.news.mailed_links import ADDRESS
from crewroom.news.model import MIN_ARTICLE_TOKENS, Article, Candidate
from crewroom.news.sources.blocks import Block, Link, blocks_in
from crewroom.news.sources.link_lists import links_in, without_links
from crewroom.news.sources.mail_body import MailBody
from crewroom.news.sources.mail_reader import Reader
from crewroom.text import decode, estimate_tokens, is_unspaced, one_line

_MAX_BODY_CHARACTERS = 1_000_000
_READER_HEADERS = ("To", "Cc", "Bcc", "Delivered-To", "X-Original-To", "Resent-From", "Resent-To")
_LIST_HEADERS = ("List-Unsubscribe", "List-Subscribe", "List-Help", "List-Archive", "List-Post", "Archived-At")
_HEADER_LINE = re.compile(r"[^\W\d][\w -]{0,15}[:：] ?(?!//)(\S.*)")
_FORWARD_PREFIX = re.compile(r"(?i)^(?:(?:fwd?|wg|tr|rv|enc|转发|转寄|転送) ?[:：]\s*)+")
_MAX_NOTE_BLOCKS = 10
_MAX_LABEL_LENGTH = 100
_BULLETS = ("- ", "* ", "• ")


def is_mail(data: bytes) -> bool:
    """Whether the file starts with a mail's headers."""
    headers = BytesHeaderParser().parsebytes(_tidied(data[:100_000]))
    return "From" in headers and any(name in headers for name in ("Subject", "MIME-Version", "Received"))


def candidates_in_mail(data: bytes, url: str) -> list[Candidate]:
    """The mail's text, then its links. A forwarded mail stands in for the one that carries it."""
    try:
        # The default policy raises all sorts of errors on headers that are not as they should be.
        outer = message_from_bytes(_tidied(data), policy=policy.compat32)
        attached = [part for part in outer.walk() if part.get_content_type() == "message/rfc822"]
        mails = [mail for part in attached for mail in part.get_payload() if isinstance(mail, Message)]
        readers = [_header(outer, name) for name in _READER_HEADERS]
        if mails:
            readers.append(_header(outer, "From"))

        candidates = []
        for number, mail in enumerate(mails or [outer]):
            candidates += _read_mail(mail, f"{url}#{number + 1}" if number else url, readers)
    except RecursionError:
        raise FetchError("the mail's parts are nested too deeply") from None
    if not candidates:
        raise FetchError("the mail has no text long enough for a story, and no link to an article")
    return candidates


def _read_mail(mail: Message, url: str, readers: list[str]) -> list[Candidate]:
    readers = readers + [_header(mail, name) for name in _READER_HEADERS]
    blocks = _blocks_of(mail)
    sender = _header(mail, "From")
    if quoted := _quoted_headers(blocks):
        lines = [block.text for block in blocks[quoted]]
        sender = re.split("[:：]", lines[0], maxsplit=1)[-1]
        readers += [
            _header(mail, "From"),
            *(re.split("[:：]", line, maxsplit=1)[-1] for line in lines[1:] if "@" in line),
        ]
        blocks = blocks[quoted.stop :]

    list_links = links_in(" ".join("".join(_header(mail, name).split()) for name in _LIST_HEADERS))
    reader = Reader(readers, sender)
    body = MailBody(blocks, list_links, reader)
    published = parse_date(_header(mail, "Date"))
    candidates = [
        Candidate(title=hit.title, url=hit.url, snippet=hit.snippet, published=published, is_mailed=True)
        for hit in body.articles()
    ]

    text = body.text()
    if estimate_tokens(text) < MIN_ARTICLE_TOKENS:
        return candidates
    subject = ADDRESS.sub("", _FORWARD_PREFIX.sub("", _header(mail, "Subject"))).strip(" ,:")
    subject = reader.taken_out_of(subject)
    title = subject or shorten(text[:200], 80, placeholder="…")
    article = Article(title=title, text=text, url=url, published=published, outlet=_outlet(sender))
    return [Candidate.of(article, is_named=True), *candidates]


def _tidied(data: bytes) -> bytes:
    """The mail without what an editor or a mail server may have added: a start, other line ends, padding."""
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        data = decode(data).encode()
    lines = data.removeprefix(b"\xef\xbb\xbf").lstrip().splitlines()
    # Python would not see quoted-printable's line break in an "=" that has spaces after it.
    return b"\n".join(line.rstrip() if line.rstrip().endswith(b"=") else line for line in lines)


def _header(mail: Message, name: str) -> str:
    """A header's text, whether it is in encoded words or in raw bytes."""
    raw = ", ".join(value for key, value in mail.raw_items() if key.lower() == name.lower())[:5000]
    written = " ".join(decode(raw.encode(errors="surrogateescape"), mail.get_content_charset()).split())
    if not written.isascii():
        return one_line(written)
    try:
        parts = decode_header(written)
    except HeaderParseError:
        return one_line(written)
    return one_line("".join(part if isinstance(part, str) else decode(part, charset) for part, charset in parts))


def _outlet(sender: str) -> str:
    """The sender's name, or else the domain. Never an address."""
    name, address = parseaddr(sender)
    name = name or sender.partition("<")[0].strip(' "')
    return name if name and "@" not in name else address.rpartition("@")[2]


def _blocks_of(part: Message) -> list[Block]:
    """The body's blocks: of alternatives the last that has any, which is the richest, and otherwise all in turn."""
    if part.get_content_disposition() == "attachment" or part.get_content_type() == "message/rfc822":
        return []
    if part.is_multipart():
        each = [_blocks_of(inner) for inner in part.get_payload() if isinstance(inner, Message)]
        if part.get_content_subtype() == "alternative":
            each = [blocks for blocks in each if blocks][-1:]
        return [block for blocks in each for block in blocks]

    payload = part.get_payload(decode=True)
    if part.get_content_type() not in ("text/html", "text/plain") or not isinstance(payload, bytes):
        return []
    text = decode(payload, part.get_content_charset())[:_MAX_BODY_CHARACTERS]
    if part.get_content_subtype() == "html":
        return blocks_in(text)
    if str(part.get_param("delsp")).lower() == "yes":
        text = re.sub(r" \r?\n", "", text)
    return _plain_blocks(text)


def _plain_blocks(text: str) -> list[Block]:
    """The blocks of a text that is wrapped, and perhaps quoted. A few words before a link are its label."""
    blocks = []
    for paragraph in _plain_paragraphs(text):
        words = one_line(re.sub(r"[<(\[]\s*[>)\]]", "", without_links(paragraph))).strip("-*=_• ")
        urls = links_in(paragraph)
        is_a_label = len(urls) == 1 and len(words) < _MAX_LABEL_LENGTH and not words.endswith((".", "。"))
        links = [Link(url, words.rstrip(" :：") if is_a_label else "") for url in urls]
        if words or links:
            blocks.append(Block(words, links, is_item=paragraph.startswith(_BULLETS)))
    return blocks


def _plain_paragraphs(text: str) -> list[str]:
    """Lines joined again. An empty line, a rule, a bullet, a quoted header or a link at a line's end parts them."""
    paragraphs = [""]
    is_in_headers = False
    for written in text.splitlines():
        line = written.lstrip("> \t").rstrip()
        is_in_headers = bool(_HEADER_LINE.match(line)) and (is_in_headers or "@" in line)
        if is_in_headers or line.startswith(_BULLETS) or not any(map(str.isalnum, line)):
            paragraphs.append("")
        paragraphs[-1] += line if not paragraphs[-1] or is_unspaced(line) else f" {line}"

        last_word = line.rpartition(" ")[2]
        if is_in_headers or line.endswith(("--", "==")) or links_in(last_word):
            paragraphs.append("")
    return paragraphs


def _quoted_headers(blocks: list[Block]) -> slice | None:
    """Where a mail that was forwarded inline has its From, Date, Subject and To lines, in whatever language."""
    for start, block in enumerate(blocks[:_MAX_NOTE_BLOCKS]):
        lines = list(takewhile(lambda line: _HEADER_LINE.match(line.text), blocks[start : start + 6]))
        if len(lines) >= 3 and ADDRESS.search(block.text):
            return slice(start, start + len(lines))
    return None
