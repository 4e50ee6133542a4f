"""A text's words without their inflections, in the text's own language."""

import re
from functools import lru_cache

import Stemmer
from stopwordsiso import stopwords

from crewroom.text import COMMON_WORDS, fold, is_unspaced, words


@lru_cache(maxsize=1024)
def stems(text: str, language: str) -> tuple[str, ...]:
    """The stems of the words that carry meaning, in order: выборы and выборах give the same."""
    if is_unspaced(text):
        return tuple(words(text))
    common = COMMON_WORDS if language == "en" else stopwords(language)
    telling = [word for word in re.findall(r"[^\W_]+", text.lower()) if word not in common]
    try:
        telling = Stemmer.Stemmer(language).stemWords(telling)
    except KeyError:  # Snowball has no rules for this language.
        telling = [word[:6] for word in telling]
    return tuple(map(fold, telling))
