"""Names in a sentence that its source lacks."""

import re
from collections.abc import Container
from functools import cache, lru_cache
from itertools import groupby

from crewroom.text import COMMON_WORDS, UNSPACED, fold, is_english, is_german, stem

_TOKEN = re.compile(f"[^\\W\\d_{UNSPACED}]+")
_NOT_NAMES = frozenset({"i", "mr", "mrs", "ms", "dr", "inc", "ltd", "corp", "ceo", "tv", "ai"})
_GERMAN_MONTHS = re.findall(
    r"\w+", "Januar Februar März April Mai Juni Juli August September Oktober November Dezember"
)
_SYNONYMS = [{"us", "usa", "america", "american"}, {"uk", "britain", "british"}]
_SURNAMES = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭肖田董袁潘蒋蔡杜叶苏魏吕丁沈姚卢姜崔"
_CHINESE_PERSON = re.compile(f"[{_SURNAMES}][\u4e00-\u9fff]{{1,2}}?(?=说|表示|认为|指出|教授|博士|先生|女士)")
_ADVERB = re.compile(r"[A-Z][a-z]{3,}(al|ing|ed|ent|ant|ive|ous|ate|ab)ly")
_LONG_MONTH = re.compile(r"(jan|febr)uary|(septem|octo|novem|decem)ber|august|april|march")
_BEFORE_A_CAPITAL = ":.!?\"“‘'«—–-("  # After these marks, any word may have one.


def missing_names(claim: str, source: str) -> list[str]:
    """Each run of capitalised words in the claim that is a name, and that the source has in no form."""
    vocabulary = _vocabulary_of(source)
    tokens = list(_TOKEN.finditer(_without_dots(claim)))
    # In Title Case and in German, a capital says nothing about a word.
    all_capitalised = vocabulary.is_german or _is_title_case([token[0] for token in tokens], vocabulary.is_english)

    def is_unknown_capital(token: re.Match[str]) -> bool:
        return token[0] != token[0].lower() and len(token[0]) > 1 and not vocabulary.has(token[0])

    names = []
    for is_unknown, group in groupby(tokens, is_unknown_capital):
        run = list(group)
        if is_unknown and any(_is_name(token, len(run), all_capitalised, vocabulary.is_english) for token in run):
            names.append(" ".join(token[0] for token in run))
    return names + [name for name in _CHINESE_PERSON.findall(claim) if name not in source]


def _is_title_case(words: list[str], in_english: bool) -> bool:
    """Whether all the longer words have a capital. In a short English text, all words."""
    telling = [word for word in words if len(word) > 3 and word.lower() not in COMMON_WORDS]
    if in_english and len(telling) <= 2:
        telling = words
    return len(telling) > 2 and not any(word.islower() for word in telling)


def _is_name(token: re.Match[str], run_length: int, all_capitalised: bool, in_english: bool) -> bool:
    """Whether a word has its capital because it is a name, and not because of where it stands."""
    word = token[0]
    before = token.string[: token.start()].rstrip()
    opens_sentence = not before or before[-1] in _BEFORE_A_CAPITAL
    if not (opens_sentence or all_capitalised):
        return True
    if not in_english:
        return run_length > 1 or not word.istitle() or word in _GERMAN_MONTHS
    if _ADVERB.fullmatch(word):  # The dictionary lacks many of them.
        return False
    return word.lower() not in _english_words() or word.title() in _english_words()


class _Vocabulary:
    """The words of a source, in all the forms that a claim may give them."""

    def __init__(self, source: str) -> None:
        tokens = _TOKEN.findall(_without_dots(source))
        self.is_german = is_german(source)
        self.is_english = is_english(source)
        self._words = {fold(token) for token in tokens}
        self._stems = {stem(word) for word in self._words}
        self._prefixes = {word[:size] for word in self._words for size in range(5, len(word) + 1)}
        self._initials = "".join(map(_initial, tokens))

    def has(self, token: str) -> bool:
        word = fold(token)
        return (
            word in _NOT_NAMES
            or (word in COMMON_WORDS and word != "may")
            or stem(word) in self._stems
            or any(word in synonyms and synonyms & self._words for synonyms in _SYNONYMS)
            or (token.isupper() and token in self._initials)  # ESA, for European Space Agency.
            or self._has_other_form(word)
        )

    def _has_other_form(self, word: str) -> bool:
        """Whether it has Japan for Japanese, or Nov. for November. In other languages: the name in another case."""
        if not self.is_english:
            return word[: max(5, len(word) - 2)] in self._prefixes
        if _LONG_MONTH.fullmatch(word):
            return word[:3] in self._words or word[:4] in self._words
        root = re.sub(r"(ese|ian|ans?|ish|n|i)$", "", word)
        return root != word and root in self._prefixes


_vocabulary_of = lru_cache(maxsize=16)(_Vocabulary)


def _initial(token: str) -> str:
    """A capitalised word's first letter. An abbreviation skips a short word such as "of", and ends at a longer one."""
    if token[0].isupper():
        return token[0]
    return "" if len(token) < 4 else " "


def _without_dots(text: str) -> str:
    """The text with US for U.S."""
    return re.sub(r"\b([A-Z])\.(?=[A-Z]\b)", r"\1", text)


@cache
def _english_words() -> Container[str]:
    """A dictionary that has names with a capital, and ordinary words without."""
    from simplemma.strategies import DefaultDictionaryFactory  # noqa: PLC0415  simplemma is slow to import.

    return DefaultDictionaryFactory().get_dictionary("en")
