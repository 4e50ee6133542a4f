"""Mail addresses, as people write them."""

import re
import unicodedata
from contextlib import suppress

from crewroom.text import one_line

_MAILBOX = re.compile(r"[a-z0-9!#$%&'*+/=?^_`{|}~-]+(\.[a-z0-9!#$%&'*+/=?^_`{|}~-]+)*")
_DOMAIN = re.compile(r"([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]*[a-z0-9]")
_WITH_NAME = re.compile(r"([^<>]*)<([^<>]*)>")
_IN_TEXT = re.compile(r"[\w.'+%=&-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_FROM_LINE = re.compile(r"(?i)\W*from:")
_LABELLED_ADDRESS = re.compile(r"\W*(?!mailto)\w+ ?:.*@")  # A header in any language.
_WORD = re.compile(r"(?<!\S)[^\s@]+(?!\S)")
_LONGEST_NAME = 4  # In words. A line with more is a sentence.
_MAX_LENGTH = 254


def parse_address(text: str) -> tuple[str, str]:
    """The name and the address, in lower case, from `address` or `Name <address>`. A ValueError says what is wrong."""
    text = one_line(unicodedata.normalize("NFKC", text[:1000]))
    with_name = _WITH_NAME.fullmatch(text)
    name, address = with_name.groups() if with_name else ("", text)

    bare = address.strip(" \"'.,;").lower().removeprefix("mailto:")
    mailbox, _, domain = bare.rpartition("@")
    domain = _in_ascii(domain)

    if not mailbox.isascii():
        raise ValueError(f"'{text[:80]}' has letters before the @ that many servers refuse")
    is_well_formed = _MAILBOX.fullmatch(mailbox) and _DOMAIN.fullmatch(domain)
    if not is_well_formed or "=?" in mailbox or len(address) > _MAX_LENGTH:  # =? starts an encoded header.
        raise ValueError(f"'{text[:80]}' is not an address")
    return name.strip(" \"'"), f"{mailbox}@{domain}"


def bare_address(text: str) -> str:
    """The address without any name."""
    _name, address = parse_address(text)
    return address


def addresses_in(text: str) -> set[str]:
    """Every address in a text, such as a pasted reply."""
    addresses = set()
    for found in _IN_TEXT.findall(unicodedata.normalize("NFKC", text)):
        with suppress(ValueError):
            addresses.add(bare_address(found))
    return addresses


def entries_in(text: str) -> list[str]:
    """Each address in a list of them, with its name if it has one."""
    if text.count("@") < 2:
        return [text]
    entries = re.findall(r"[^<>@]*<[^<>]*>|[^,; <>]+", text)
    return [entry.strip(" ,;") for entry in entries]


def senders_in(text: str) -> set[str]:
    """Who wrote these pasted replies, or who is on this plain list. A ValueError says that this cannot be told."""
    lines = [line for line in text.splitlines() if not line.lstrip().startswith(">")]
    if senders := addresses_in("\n".join(line for line in lines if _FROM_LINE.match(line))):
        return senders
    addresses = addresses_in("\n".join(lines))
    has_labels = any(_LABELLED_ADDRESS.match(line) for line in lines)
    if len(addresses) > 1 and (has_labels or any(len(_WORD.findall(line)) > _LONGEST_NAME for line in lines)):
        named = ", ".join(sorted(addresses)[:10])
        raise ValueError(f"it is not clear who of {named} wants no mail. Give only their addresses")
    return addresses


def _in_ascii(domain: str) -> str:
    """The domain as DNS has it, or nothing if it cannot be one."""
    try:
        return domain.encode("idna").decode()
    except UnicodeError:
        return ""
