"""Languages, by their codes, and an edition's fixed words in each."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Annotated

from babel import Locale, localedata
from pydantic import AfterValidator

from crewroom.errors import unknown
from crewroom.language import language_of
from crewroom.text import fold, is_unspaced


def code_of_topic(topic: str) -> str:
    """The code of a topic's language, or "". A few words show their language only by their script."""
    if re.search("[\u3040-\u30ff]", topic):
        return "ja"
    if re.search("[\u3400-\u9fff]", topic):
        return "zh"
    return language_of(topic) if is_unspaced(topic) else ""


def name_of(code: str) -> str:
    return str(Locale("en").languages.get(code, "the language of the text"))


def name_of_language_in(text: str) -> str:
    """The language's name in English. Told only to keep "the article's language", a small model translates."""
    return name_of(language_of(text))


def labels(code: str) -> dict[str, str]:
    """An edition's fixed words in a language, or else in English."""
    return _labels().get(code, _labels()["en"])


def _parse_language(given: str) -> str:
    """The code for a code such as zh-CN, or for a name in English or in the language itself."""
    if not given:
        return ""
    names = {code: name for code, name in Locale("en").languages.items() if len(code) == 2 and localedata.exists(code)}
    without_region = re.split("[-_]", given.lower())[0]
    if without_region in names:
        return without_region

    wanted = re.sub(r"^(simplified|mandarin) |^简体", "", fold(given))
    for code, name in names.items():
        if wanted == fold(name):
            return str(code)
    for code in names:  # Second, because it loads every locale.
        if wanted == fold(Locale(code).language_name or ""):
            return str(code)
    raise ValueError(unknown("language", given, names.values()))


Language = Annotated[str, AfterValidator(_parse_language)]


@cache
def _labels() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("labels.toml").read_text(encoding="utf-8"))
