"""The words in wordings.toml, as tables and as patterns."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

_ALPHABETIC = "[a-zA-ZÀ-ÖØ-öø-\u0dff\u1e00-\u1fff]"  # A letter of a script with spaces.
_EDGE = f"(?!(?<={_ALPHABETIC}){_ALPHABETIC})"


@cache
def table(name: str) -> dict[str, list[str]]:
    """One table of the file: the entries for each language, or for each other key."""
    return {key: [entry.strip() for entry in entries.split(",")] for key, entries in _file()[name].items()}


@cache
def meanings(name: str) -> dict[str, str]:
    """For each entry of a table, its key."""
    return {entry: key for key, entries in table(name).items() for entry in entries}


@cache
def pattern(language: str, *names: str) -> re.Pattern[str]:
    """Finds the words of these classes in a text of this language."""
    return re.compile(any_of(entry for name in names for entry in table(name).get(language, ())), re.IGNORECASE)


def any_of(entries: Iterable[str]) -> str:
    """A regular expression for any of the entries as whole words, the longest first."""
    ordered = sorted(set(entries), key=lambda entry: (-len(entry), entry))
    choices = "|".join(re.escape(entry).replace("\\*", r"\w{0,20}").replace("'", "['’]") for entry in ordered)
    return f"(?:{_EDGE}(?:{choices or '(?!)'}){_EDGE})"


@cache
def _file() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("wordings.toml").read_text(encoding="utf-8"))
