"""The person whom a saved mail went to, and who is to be in no edition."""

import re
from email.utils import getaddresses

from crewroom.news.mailed_links import ADDRESS
from crewroom.text import join_sentences, sentences


class Reader:
    """`headers` name the mail's recipients. A list may go by its `sender`'s name, which is no person's."""

    def __init__(self, headers: list[str], sender: str) -> None:
        self._addresses = {address.lower() for header in headers for address in ADDRESS.findall(header)}
        shown = {word for header in headers for name, _ in getaddresses([header]) for word in _words(name)}
        names = shown - _words(ADDRESS.sub("", sender))
        # An address may be news@, so its words count only where they are a greeting.
        in_addresses = {word for address in self._addresses for word in _words(address.partition("@")[0])}
        self._name = re.compile(_any_of(names))
        greeted = _any_of(names | in_addresses)
        self._greeting = re.compile(rf"^(?:\w+,? ){{0,2}}?(?:{greeted} ?)+[,，、:!–—] *|, (?:{greeted} ?)+(?=[.!?,]|$)")

    def has_address_in(self, text: str) -> bool:
        return "@" in text and any(address.lower() in self._addresses for address in ADDRESS.findall(text))

    def taken_out_of(self, text: str) -> str:
        """The text without greetings, and without the sentences that still name the reader."""
        if not (
            self.has_address_in(text) or self._name.search(text) or any(map(self._greeting.search, sentences(text)))
        ):
            return text
        ungreeted = [self._greeting.sub("", sentence) for sentence in sentences(text)]
        kept = [one for one in ungreeted if one and not self.has_address_in(one) and not self._name.search(one)]
        return join_sentences(one[0].upper() + one[1:] for one in kept)


def _words(text: str) -> set[str]:
    return {word.capitalize() for word in re.findall(r"[^\W\d_]{2,}", text)}


def _any_of(names: set[str]) -> str:
    """A pattern for these as whole words, also in capitals. With no names it matches nothing."""
    forms = "|".join(re.escape(form) for name in sorted(names) for form in (name, name.upper()))
    return rf"(?<![A-Za-z])(?:{forms})(?![A-Za-z])" if names else "(?!)"
