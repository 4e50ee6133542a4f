"""A text's words without their inflections, in the text's own language."""

import re
from functools import lru_cache

import Stemmer
from stopwordsiso import stopwords

from crewroom.news.edition.languages import code_of
from crewroom.text import COMMON_WORDS, fold, is_english, is_unspaced, words


def language_code(text: str) -> str:
    """The code of a text's language. Most texts are plainly English, which spares loading the detector."""
    opening = text[:1000]
    return "en" if is_english(opening) else code_of(opening)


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
