"""GDELT's rules: which queries it accepts, and how often."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from crewroom.errors import FetchError
from crewroom.text import COMMON_WORDS
from crewroom.web import Unreachable

PAUSE_SECONDS = 5
_MAX_WAIT_SECONDS = 30
_MAX_TERMS = 8
_MIN_WORD_BYTES = 3
_MIN_QUOTED_BYTES = 4  # Its own example is "f-16".
_PHRASE_OR_WORD = re.compile(r'["“]([^"“”]+)["”]|(\S+)')
_PUNCTUATION = re.compile(r"[!\"#$%()*+,/:;<=>?@\[\\\]^_`{|}~¡¿«»“”„‘–—…、。，：；！？（）「」]|['’]s\b")
_NEEDS_QUOTES = re.compile(r"[-.&'’ ]")
_SPELLED_OUT = {
    "AI": "artificial intelligence",
    "EU": "European Union",
    "EV": "electric vehicle",
    "UK": "United Kingdom",
    "UN": "United Nations",
    "US": "United States",
    "VR": "virtual reality",
}


def gdelt_query(text: str) -> str:
    """The text in GDELT's syntax, which has no punctuation outside quotes, no short words, and brackets around OR."""
    groups: list[list[str]] = []
    follows_or = False
    for term in _terms(text):
        if term == "OR":
            follows_or = bool(groups)
            continue
        if not follows_or:
            groups.append([])
        groups[-1].append(f'"{term}"' if _NEEDS_QUOTES.search(term) else term)
        follows_or = False
    if not groups:
        raise FetchError("it cannot search for words that short or that common")

    query = " ".join(_any_of(group) for group in groups[:_MAX_TERMS])
    # Its index spans 65 languages, and it matches English words against translations of them.
    return f"{query} sourcelang:english" if query.isascii() else query


def _any_of(terms: list[str]) -> str:
    return terms[0] if len(terms) == 1 else f"({' OR '.join(terms)})"


def _terms(text: str) -> list[str]:
    """The words and phrases to search for, and each OR between them."""
    terms = []
    for phrase, chunk in _PHRASE_OR_WORD.findall(text):
        parts = [word for part in _PUNCTUATION.sub(" ", phrase or chunk).split() if (word := part.strip("-.&'’"))]
        if phrase and len(parts) > 1:
            terms.append(" ".join(parts))
        else:
            terms += [_spelled_out(word) for word in parts]

    meaningful = [term for term in terms if not _is_too_common(term)]
    return [term for term in _with_short_words_joined(meaningful) if term == "OR" or not _is_too_short(term)]


def _spelled_out(word: str) -> str:
    is_abbreviation = word.isupper() or word in ("ai", "uk")  # In lower case, "us", "un" and "eu" are ordinary words.
    if not is_abbreviation:
        return word
    return _SPELLED_OUT.get(word.upper().replace(".", ""), word)


def _with_short_words_joined(terms: list[str]) -> list[str]:
    """Join a short name to the word after it ("5G networks"), and a short number to the one before ("iPhone 17")."""
    joined: list[str] = []
    for index, term in enumerate(terms):
        looks_back = _is_too_short(term) and (term.isdigit() or index == len(terms) - 1)
        has_neighbour = bool(joined) and "OR" not in (joined[-1], term)
        if has_neighbour and (looks_back or _is_too_short(joined[-1])):
            joined[-1] += f" {term}"
        else:
            joined.append(term)
    return joined


def _is_too_common(term: str) -> bool:
    may_be_a_name = term == "New" or (term.isupper() and len(term) > 1)  # New York, WHO; and OR has to stay.
    is_a_particle = _is_too_short(term) and term.isalpha() and term.islower()  # As in "Tour de France".
    return (term.lower() in COMMON_WORDS or is_a_particle) and not may_be_a_name


def _is_too_short(term: str) -> bool:
    minimum = _MIN_QUOTED_BYTES if _NEEDS_QUOTES.search(term) else _MIN_WORD_BYTES
    return len(term.encode()) < minimum


@asynccontextmanager
async def pausing(home: Path) -> AsyncIterator[None]:
    """Wait until the pause after the last request is over. A file keeps it for all runs and processes."""
    stamp = home / "gdelt-last-request"
    give_up_at = time.monotonic() + _MAX_WAIT_SECONDS
    while seconds := _claim_turn(stamp):
        if time.monotonic() + seconds > give_up_at:
            raise FetchError(f"it takes one search every {PAUSE_SECONDS} s, and other runs were ahead")
        await asyncio.sleep(seconds)

    was_reached = True
    try:
        yield
    except Unreachable:
        was_reached = False
        raise
    finally:
        with _locked(stamp):
            # Counted again from now, because the request may have been slow to leave.
            stamp.write_text(str(time.time() if was_reached else 0))


def _claim_turn(stamp: Path) -> float:
    """The seconds still to wait. With none, the next pause starts."""
    with _locked(stamp):
        last_request = 0.0
        with suppress(FileNotFoundError, ValueError):
            last_request = float(stamp.read_text())
        passed = time.time() - last_request
        if 0 <= passed < PAUSE_SECONDS:  # It is negative if the clock was set back.
            return PAUSE_SECONDS - passed
        stamp.write_text(str(time.time()))
    return 0


@contextmanager
def _locked(stamp: Path) -> Iterator[None]:
    try:
        with FileLock(stamp.with_suffix(".lock")):
            yield
    except OSError as error:
        raise FetchError(f"{stamp} cannot be written: {error.strerror}") from None
