"""Mail addresses, as people write them."""

import re
import unicodedata

from crewroom.text import one_line

_MAILBOX = re.compile(r"[a-z0-9!#$%&'*+/=?^_`{|}~-]+(\.[a-z0-9!#$%&'*+/=?^_`{|}~-]+)*")
_DOMAIN = re.compile(r"([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]*[a-z0-9]")
_LONGEST = 254


def parse_address(text: str) -> tuple[str, str]:
    """The name and the address, in lower case, from `address` or `Name <address>`. A ValueError says what is wrong."""
    text = one_line(unicodedata.normalize("NFKC", text[:1000]))
    name, address = match.groups() if (match := re.fullmatch(r"([^<>]*)<([^<>]*)>", text)) else ("", text)
    mailbox, _, domain = address.strip(" \"'.,;").lower().removeprefix("mailto:").rpartition("@")
    try:
        domain = domain.encode("idna").decode()
    except UnicodeError:
        domain = ""
    if not (_MAILBOX.fullmatch(mailbox) and _DOMAIN.fullmatch(domain)) or "=?" in mailbox or len(address) > _LONGEST:
        problem = "is not an address" if mailbox.isascii() else "has letters before the @ that many servers refuse"
        raise ValueError(f"'{text[:80]}' {problem}")
    return name.strip(" \"'"), f"{mailbox}@{domain}"


def addresses_in(text: str) -> set[str]:
    return {found.lower().strip("'.") for found in re.findall(r"[\w.'+%=&-]{1,64}@[\w-]+(?:\.[\w-]+)+", text)}
