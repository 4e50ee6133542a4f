"""Bytes to text, for pages and feeds that declare their encoding wrongly or not at all."""

import codecs
import re

import charset_normalizer

_DECLARED = re.compile(
    rb"""(?:<meta[^>]{0,200}charset|<\?xml[^>]{0,80}encoding)\s*=\s*["']?\s*([\w-]+)""", re.IGNORECASE
)
# Browsers read these labels as the larger encoding, and publishers rely on that.
_WIDER = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
}


def decode(data: bytes, charset: str | None = None) -> str:
    """`charset` is what the HTTP header said, if anything."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    # Text in another encoding is almost never valid UTF-8, so this outranks any label. A stray byte is forgiven.
    as_utf8 = data.decode("utf-8-sig", errors="replace")
    if _is_mostly_sound(as_utf8) and b"\x1b$B" not in data:
        return as_utf8
    declared = _DECLARED.search(data[:20_000])
    labels = [charset, declared and declared[1].decode()]
    if charset and charset.lower() == "iso-8859-1":
        labels.reverse()  # Servers send this one by default, whatever the page is in.
    for label in filter(None, labels):
        try:
            name = codecs.lookup(label).name
            text = data.decode(_WIDER.get(name, name), errors="replace")
        except (LookupError, ValueError):
            continue
        if not name.startswith("utf") and _is_mostly_sound(text):
            return text
    return _guess(data)


def _is_mostly_sound(text: str) -> bool:
    return text.count("\ufffd") <= (len(text) - len(text.encode("ascii", errors="ignore"))) / 5


def _guess(data: bytes) -> str:
    prose = b" ".join(part for part in re.split(rb"<[^<>]*>", data) if not part.isascii())
    guesses = charset_normalizer.from_bytes(prose)
    best = guesses.best()
    western = next((guess for guess in guesses if "cp1252" in guess.could_be_from_charset), None)
    # The Latin code pages are hard to tell apart, and this is by far the most used.
    if best is None or (western and western.chaos <= best.chaos + 0.02):
        return data.decode("cp1252", errors="replace")
    return data.decode(best.encoding, errors="replace")
