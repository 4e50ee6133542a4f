"""Languages, by their codes, and an edition's fixed words in each."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated

from babel import Locale, localedata
from pydantic import AfterValidator

from crewroom.errors import unknown
from crewroom.text import fold, is_unspaced


@lru_cache(maxsize=64)
def code_of(text: str) -> str:
    import py3langid  # With numpy, slow to import.

    return str(py3langid.classify(text[:2000])[0])


def code_of_topic(topic: str) -> str:
    """A few words show their language only by their script."""
    if re.search("[\u3040-\u30ff]", topic):
        return "ja"
    return "zh" if re.search("[\u3400-\u9fff]", topic) else code_of(topic) if is_unspaced(topic) else ""


def name_of(code: str) -> str:
    return str(Locale("en").languages.get(code, "the language of the text"))


def language_of(text: str) -> str:
    """The language's name in English. Told only to keep "the article's language", a small model translates."""
    return name_of(code_of(text))


def labels(code: str) -> dict[str, str]:
    return _labels().get(code, _labels()["en"])


def _parsed(given: str) -> str:
    """From a code such as zh-CN, or a name in English or in the language itself."""
    names = {code: name for code, name in Locale("en").languages.items() if len(code) == 2 and localedata.exists(code)}
    if not given or (code := re.split("[-_]", given.lower())[0]) in names:
        return given and code
    plain = re.sub(r"^(simplified|mandarin) |^简体", "", fold(given))
    for code, name in names.items():
        if plain == fold(name):
            return str(code)
    for code in names:
        if plain == fold(Locale(code).language_name or ""):
            return str(code)
    raise ValueError(unknown("language", given, names.values()))


Language = Annotated[str, AfterValidator(_parsed)]


@cache
def _labels() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("labels.toml").read_text(encoding="utf-8"))
