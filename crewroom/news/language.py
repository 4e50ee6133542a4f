"""Which language a text is in."""

from functools import lru_cache

from crewroom.text import is_english


@lru_cache(maxsize=64)
def code_of(text: str) -> str:
    """The code of the language that a text is in."""
    import py3langid  # noqa: PLC0415  numpy is slow to import.

    return str(py3langid.classify(text[:2000])[0])


def language_code(text: str) -> str:
    """As code_of, but quicker: most texts are plainly English, which spares loading the detector."""
    opening = text[:1000]
    return "en" if is_english(opening) else code_of(opening)
