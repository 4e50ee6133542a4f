"""What a list's columns say about who may be mailed. A column that is not known is asked about, whatever it holds."""

import re
import tomllib
from fnmatch import fnmatchcase
from pathlib import Path

from crewroom.text import fold

_KNOWN = tomllib.loads(Path(__file__).with_name("columns.toml").read_text(encoding="utf-8"))
_OF_SERVICES = [pattern for patterns in _KNOWN["exports"].values() for pattern in patterns]

_LEAVING = r"unsub\w*|opt(ed)? ?out|do not (e ?mail|mail|contact)|clean(ed)?|(hard )?bounced|blocklisted|abgemeldet"
_OPT_OUT_HEADING = re.compile(rf"(has |email )?({_LEAVING}|disabled)( of email)?( time| at)?")
_OPT_IN_HEADING = re.compile(r"subscribed( to emails)?|opt ?in|active|(accepts )?email marketing|status|state")
_YES = ("true", "yes", "y", "1", "x", "ja")
_NO = ("false", "no", "n", "0", "nein")
_ACTIVE = ("subscribed", "active", "confirmed")
_GONE = re.compile(rf"{_LEAVING}|(not|non) ?subscribed|inactive|cancell?ed|complained")
_DATE = re.compile(r"\d{1,4}[-./]\d\d?[-./]\d{1,4}\b.*")


def values_that_mean_no(heading: str, values: set[str], all_headings: list[str]) -> set[str] | None:
    """Which of a column's values say that a person is not to be mailed. None if only a person can tell."""
    name = plain(heading)
    if not any(values):
        return set()
    is_an_export = any(_is_among(plain(other), _OF_SERVICES) for other in all_headings)
    is_harmless = _is_among(name, _KNOWN["harmless"] + _OF_SERVICES) or (is_an_export and name in _KNOWN["free_text"])
    if is_harmless and not any(map(speaks_of_leaving, values)):
        return set()

    if _OPT_OUT_HEADING.fullmatch(name):
        gone = {value for value in values if _is_a_yes(value) or _GONE.fullmatch(plain(value))}
        stay = {value for value in values if not value or plain(value) in _NO}
    elif _OPT_IN_HEADING.fullmatch(name):
        gone = {value for value in values if plain(value) in _NO or _GONE.fullmatch(plain(value))}
        stay = {value for value in values if _is_a_yes(value) or plain(value) in _ACTIVE}
    else:
        return None
    return gone if gone | stay == values else None


def speaks_of_leaving(text: str) -> bool:
    """Whether text that is harmless as a rule, such as a name or a title, needs a question after all."""
    return bool(re.search(rf"\b({_GONE.pattern})\b", plain(text)))


def plain(text: str) -> str:
    """The words in lower case, without punctuation or accents. HasOptedOut is three."""
    return " ".join(re.findall(r"[^\W_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))))


def _is_a_yes(value: str) -> bool:
    return plain(value) in _YES or bool(_DATE.fullmatch(value))


def _is_among(heading: str, patterns: list[str]) -> bool:
    return any(fnmatchcase(heading, pattern) for pattern in patterns)
